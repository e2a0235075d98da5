#!/usr/bin/env bash
# Making cases: grids with sums, samples, parts, judges and questions.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

queries() {
    expect 0 timeout 20 puzzlebatch solve josephus --answers none --format judge "$@"
}

write_sweep() {
    printf '%s\n' 'tasks:' '  - puzzle: benevolent-josephus' "    grid: {players: 1..$1}" \
        '    split: 2' "    output: 'parts/{part}.csv'" >job.yaml
}

test_values_are_sums_of_numbers_powers_and_earlier_keys() {
    queries --grid players=2^62-1 --grid 'interval=players-1..players+1:2'
    is out '4611686018427387903 4611686018427387902' '4611686018427387903 4611686018427387904'
    queries --grid players=1..3 --grid interval=2..players
    is out '2 2' '3 2' '3 3'
    refuses turn solve josephus --grid players=turn --grid interval=2 --grid turn=1
}

test_a_sample_begins_with_the_corners_and_never_repeats() {
    queries --grid players=1..1e18 --grid interval=1..1e18 --grid turn=1..players --sample 5000
    [[ $(sort -u out | wc -l) == 5000 && $(wc -l <out) == 5000 ]]
    head -6 out | sed 's/10\{18\}/E/g' >corners
    is corners '1 1 1' '1 E 1' 'E 1 1' 'E 1 E' 'E E 1' 'E E E'
    [[ $(awk '{ print length($1) }' out | sort -u | wc -l) == 19 ]]
    awk '$3 > $1 { exit 1 }' out
}

test_a_sample_of_a_small_grid_is_all_of_it() {
    queries --grid players=1..3 --grid interval=2 --sample 10
    sort out >sorted
    is sorted '1 2' '2 2' '3 2'
    queries --grid players=1..40 --grid interval=1..players --sample 820
    [[ $(sort -u out | wc -l) == 820 ]]
}

test_a_grid_that_is_nearly_empty_is_no_slower() {
    queries --grid players=1..1e18 --grid interval=1e18-1..players --sample 10
    [[ $(sort -u out | wc -l) == 3 ]]
    queries --grid players=1..1e18 --grid interval=players..2 --sample 10
    [[ $(sort -u out | wc -l) == 3 ]]
}

# These rows are a promise: they pin the generator, and no release may change them.
test_a_seed_fixes_the_rows() {
    local flags=(--grid players=1..1e18 --grid interval=1..1000 --grid turn=1..players)
    queries "${flags[@]}" --sample 9 --seed 7
    tail -3 out >last
    is last '900760680606883441 5 900760680588368779' '8394744213321201 12 43' \
        '155166121788578613 31 102070'
    for threads in 1 4; do
        queries "${flags[@]}" --sample 20000 -j $threads
        [[ $(cksum <out) == '3300425792 489032' ]]
    done
}

test_each_part_is_whole() {
    printf 'players\n5\n10\n7\n' >in.csv
    expect 0 puzzlebatch solve benevolent-josephus in.csv --split 2 -o 'p{part}.csv'
    is p1.csv players,payment,error 5,8, 10,13,
    pays p2.csv 7 14
    queries --grid players=1..19 --grid interval=2 --split 2 --layout counted -o '{part}.in'
    is 01.in 2 '1 2' '2 2'
    is 10.in 1 '19 2'
    refuses '{part}' solve benevolent-josephus in.csv --split 2 -o one.csv
}

test_a_part_s_number_has_at_least_the_digits_that_are_asked_for() {
    local grid=(puzzlebatch solve josephus interval=2 --split 1)
    expect 0 "${grid[@]}" players=1..100 -o 'grid/{part}'
    expect 0 "${grid[@]}" players=1..101 -o 'grid/{part:2}'
    diff <(ls grid) <(seq -f %02g 101 | sort)
    expect 0 "${grid[@]}" players=1..2 -o 'grid/{part:2}'
    diff <(ls grid) <(seq -f %02g 2)
    printf 'players\n5\n6\n' >a.csv
    expect 0 "${grid[@]}" a.csv -o '{stem}-{part}/{part:3}.csv'
    is a-2/002.csv players,survivor,error 6,5,
    is err
    refuses 'need each other' solve josephus a.csv interval=2 --split 1 -o '{part:x}'
    refuses 'put a sign' solve josephus a.csv interval=2 --split 1 -o '{part:2}1'
}

test_the_recipe_for_polygon_can_be_run_twice() {
    for _ in 1 2; do
        expect 0 puzzlebatch solve josephus players=1..3 interval=2 --split 1 --answers none --format judge \
            --no-state -o 'tests/{part:2}'
        is err
        expect 0 puzzlebatch solve josephus tests/*[0-9] --format judge --no-state -o 'tests/{stem}.a'
        is err
        diff <(ls -A tests) <(printf '%s\n' 0{1,2,3}{,.a})
    done
}

test_only_the_task_s_own_leftovers_are_removed() {
    write_sweep 20
    expect 0 puzzlebatch run job.yaml
    echo mine >parts/11.csv
    echo edited >parts/09.csv
    write_sweep 4
    expect 0 puzzlebatch run job.yaml
    ls parts >names
    is names 09.csv 1.csv 11.csv 2.csv
    seq 9 >in.csv
    expect 0 puzzlebatch solve benevolent-josephus in.csv --header false --split 2 -o 'p/{part}.csv'
    seq 3 >in.csv
    expect 0 puzzlebatch solve benevolent-josephus in.csv --header false --split 2 -o 'p/{part}.csv'
    ls p >names
    is names 1.csv 2.csv
}

test_a_file_that_fails_keeps_all_its_earlier_parts() {
    local flags=(benevolent-josephus in.csv --split 1 -o 'p/{part}.csv' --on-error stop)
    printf 'players\n5\n10\n' >in.csv
    expect 0 puzzlebatch solve "${flags[@]}"
    printf 'players\n7\n7\n0\n' >in.csv
    expect 3 puzzlebatch solve "${flags[@]}"
    pays p/1.csv 5 8
    pays p/2.csv 10 13
    no_temporaries
}

test_shards_share_a_sweep() {
    write_sweep 18
    for shard in 0 1 2; do
        expect 0 puzzlebatch run --shard $shard/3 --report report.csv job.yaml
        counts $((3 * shard + 3)) report.csv ,done,2,
    done
    mv parts sharded
    expect 0 puzzlebatch run job.yaml
    diff -r -x .puzzlebatch sharded parts
}

test_update_resumes_a_sweep_after_a_kill() {
    write_sweep 18
    # So few descriptors make batches of three.
    expect 137 bash -c 'ulimit -n 24; FAULT_KILL=25 puzzlebatch-faulty run --report first.csv job.yaml; exit'
    local made
    made=$(grep -c ,done, first.csv)
    ((made > 0 && made < 9))
    expect 0 puzzlebatch run --update --report second.csv job.yaml
    (($(grep -c ,skipped, second.csv) >= made))
    is parts/5.csv players,payment,error 9,12, 10,13,
    [[ $(cat parts/*.csv | wc -l) == 27 ]]
    no_temporaries
}

test_layouts_are_read_and_checked() {
    solves 0 '2\n5\n10\n' --format judge --layout counted --line 'Case {row}: {players} {payment}'
    is out 'Case 1: 5 8' 'Case 2: 10 13'
    solves 0 '5\r\n10\r\n0\r\n' --format judge --layout zero-ended
    is out 8 13
    solves 3 '3\n5\n10\n' --format judge --layout counted -o result
    solves 3 '1\n5\n10\n' --format judge --layout counted -o result
    solves 3 '5\n10\n' --format judge --layout zero-ended -o result
    solves 3 '3\nx\n10\n' --format judge --layout counted -o result
    has err in.csv:2:
    absent result
    refuses nothing solve benevolent-josephus --format judge --line '{nothing}' --grid players=5
}

test_tables_and_judges_convert() {
    solves 0 'id,players\n1,5\n2,10\n' --output-format judge --answers none --layout zero-ended
    is out '1 5' '2 10' '0 0'
    solves 0 '1 5 2 10' --input-format judge --header id,players
    is out id,players,payment,error 1,5,8, 2,10,13,
}

test_a_question_asks_for_the_first_other_answer() {
    local grid=(--grid players=41 --grid interval=3 --grid seat=16 --format judge)
    expect 0 puzzlebatch solve josephus "${grid[@]}" --answers question
    has out '41 players, in seats numbered 1 to 41'
    lacks out 31
    expect 0 puzzlebatch solve josephus "${grid[@]}" --answers question,removed_at
    grep -E 'seat 16 .*\? 40$' out
    expect 0 puzzlebatch solve dice --grid k=20 --grid die=pig --answers question,best_k
    has out bust
}

test_a_key_of_texts_may_give_a_number_too() {
    local flags=(--columns die=m --columns n=m --defaults k=3 --answers fraction)
    expect 0 puzzlebatch solve dice "${flags[@]}" --grid m=6,12
    column_is fraction 49/54 845/864
}

# asks PUZZLE ANSWER NAME=VALUE...: leaves the question in the file out.
asks() {
    local flags=() pair
    for pair in "${@:3}"; do flags+=(--defaults "$pair"); done
    expect 0 puzzlebatch solve "$1" --grid k=17 "${flags[@]}" --answers "question,$2" --format judge
}

test_a_question_about_new21_has_all_its_numbers() {
    asks new21 probability n=21 max_pts=10
    has out 'a whole number from 1 to 10, all equally likely'
    has out 'draws while the total is below 17'
    has out 'A final total above 21 is a loss'
    has out 'probability that the game is won? Give the answer as a decimal, rounded to 15 significant'
}

test_a_question_about_cards_tells_of_the_deck_and_the_hand() {
    asks cards bust deck=standard decks=2 n=21 'hand=ace 6' soft_k=18
    has out 'without replacement, from a deck of 8 cards marked ace, 8 cards worth each value from 2 to 9, 32 cards worth 10.'
    has out 'holds just an ace and one 6 (taken out of that deck, and not counted among the draws)'
    has out 'while an ace counts 11, the player draws if and only if the total is below 18'
    has out 'probability that the game is lost?'
}

test_a_question_tells_of_a_die_in_one_way_only() {
    asks dice expected_total die=2d6+1
    has out 'is the sum of 2 independent rolls of a fair die with the faces 1 to 6, plus 1.'
    asks dice expected_total die=d6-d4+5
    has out 'faces 1 to 6, minus one roll of a fair die with the faces 1 to 4, plus 5.'
    asks dice expected_total 'die=d{0,1,1,3}'
    has out '(1 side showing 0, 2 sides showing 1, 1 side showing 3)'
    expect 1 puzzlebatch solve dice --grid k=17 --grid die=d6 --answers question,exactly
    has err 'n: is needed, since the question is about ending on exactly n'
}

test_conditions_reach_back_through_a_chain_of_keys() {
    local players turn interval
    expect 0 puzzlebatch solve josephus --grid 'players=1..10^18' --grid 'turn=players..players+players' \
        --grid 'interval=turn+1..5' --answers none --format judge --header players,turn,interval
    for players in {1..5}; do
        for ((turn = players; turn <= 2 * players; turn++)); do
            for ((interval = turn + 1; interval <= 5; interval++)); do echo "$players $turn $interval"; done
        done
    done | diff - out
}

test_the_parts_of_a_shaped_grid_are_its_rows_in_any_shard() {
    local shard grid=(--grid 'players=2..40,50..52' --grid 'turn=players-1..players' --grid 'interval=turn..players,7'
        --answers none --format judge --header 'players,interval,turn')
    puzzlebatch solve josephus "${grid[@]}" >whole
    echo "tasks: [{puzzle: josephus, answers: [], format: judge, split: 4, output: 'parts/{part}.in',
        header: [players, interval, turn],
        grid: {players: [2..40, 50..52], turn: players-1..players, interval: [turn..players, 7]}}]" >job.yaml
    for shard in 0 1 2; do puzzlebatch run job.yaml --shard $shard/3; done
    cat parts/*.in | cmp - whole
}

test_ids_count_on_through_the_parts_on_any_number_of_threads() {
    seq 0 39999 | sed 's/.*/7/; 1i players' >in.csv
    expect 0 puzzlebatch solve benevolent-josephus in.csv -j4 --answers id,payment
    cut -d, -f2 out | cmp - <(echo id && seq 40000)
    expect 0 puzzlebatch solve benevolent-josephus in.csv -j4 --answers id --split 30000 -o '{part}.csv'
    cut -d, -f2 2.csv | cmp - <(echo id && seq 30001 40000)
    expect 0 puzzlebatch solve benevolent-josephus --grid players=5..7 --answers id --split 2 -o 'g{part}.csv'
    is g2.csv players,id,error 7,3,
}

test_an_id_is_neither_asked_for_nor_graded() {
    expect 0 puzzlebatch solve josephus n=5 step=2 turn=1 --answers question,removed \
        --instruction 'Box it.' --format judge --line '{question}'
    mv out plain
    expect 0 puzzlebatch solve josephus n=5 step=2 turn=1 --answers id,question,removed \
        --instruction 'Box it.' --format judge --line '{id} {question}'
    is out "1 $(<plain)"
    [[ $(<plain) == *'? Box it.' || $(<plain) == *'. Box it.' ]]
    solves 0 'players,claim\n5,8\n' --answers id,payment --expect claim
    is out players,claim,id,payment,verdict,error 5,8,1,8,ok,
    refuses 'id cannot be graded' solve josephus in.csv --expect id=claim --expect survivor=claim
}

test_an_id_in_a_line_is_still_the_input_s_column() {
    solves 0 'id,players\nx,5\n' --output-format judge --line '{id}: {payment}'
    is out 'x: 8'
}

# shellcheck disable=SC2016 # the dollar is for the inner shell
test_operands_are_the_keys_of_a_grid_in_the_order_typed() {
    expect 0 puzzlebatch solve josephus n=4..5 --grid turn=n-1 Step=turn --answers none
    is out n,turn,Step 4,3,3 5,4,4
    expect 0 puzzlebatch test josephus players=41 interval=3 -- sh -c 'read -r n k; echo $((n - 7 - k))' x=1
}

test_beside_an_input_operands_are_defaults() {
    printf 'players,interval\n41,\n5,2\n' >teams.csv
    expect 0 puzzlebatch solve josephus interval=3 teams.csv
    column_is survivor 31 3
    expect 0 puzzlebatch solve josephus - interval=3 <teams.csv
    column_is survivor 31 3
    printf 'puzzle,players\njosephus,41\n' >mixed.csv
    expect 0 puzzlebatch solve mixed mixed.csv interval=3
    column_is answer 31
    expect 0 puzzlebatch solve mixed mixed.csv interval=3 --answers id,answer
    is out puzzle,players,id,answer,error josephus,41,1,31,
    refuses 'given twice' solve josephus teams.csv interval=3 --defaults interval=4
}

test_a_file_wins_over_a_parameter_of_its_name() {
    printf 'players,interval\n41,3\n' >players=5
    expect 0 puzzlebatch solve josephus players=5
    column_is survivor 31
    expect 0 puzzlebatch solve josephus 'players=*'
    column_is survivor 31
    mkdir n=41
    expect 0 puzzlebatch solve josephus n=41 step=3
    expect 3 puzzlebatch solve josephus week=5.csv
    refuses "unknown parameter 'dye'; did you mean die?" solve dice dye=d6 k=5
}

test_a_judge_s_queries_have_the_puzzle_s_order_unless_one_is_stated() {
    local grid=(new21 k=17 max_pts=10 n=k+4) queries=(--answers none --format judge)
    refuses 'as in --header n,k,max_pts' solve "${grid[@]}" "${queries[@]}" -o a.in
    refuses 'as in --header n,k,max_pts' test "${grid[@]}" -- cat
    refuses 'name each key once' solve "${grid[@]}" "${queries[@]}" --header n,k
    expect 0 puzzlebatch solve "${grid[@]}" "${queries[@]}" --header n,k,max_pts -o a.in
    is a.in '21 17 10'
    expect 0 puzzlebatch solve new21 a.in --format judge --digits 6
    is out 0.732778
    expect 0 puzzlebatch solve "${grid[@]}" "${queries[@]}" --header k,max_pts,n
    is out '17 10 21'
    expect 0 puzzlebatch solve dice die=2d6 k=3 --answers none --header k,die
    is out k,die 3,2d6

    printf '%s\n' k,max_pts,n 17,10,21 >in.csv
    expect 3 puzzlebatch solve new21 in.csv --answers none --output-format judge
    has err "as in --line '{n} {k} {max_pts}'"
    expect 0 puzzlebatch solve new21 in.csv --answers none --line '{n} {k} {max_pts}'
    is out '21 17 10'
}

test_a_query_that_straddles_lines_fails_a_judge_s_file() {
    expect 3 puzzlebatch solve josephus --format judge <<<$'41 3 5\n7 2 1'
    has err ':1: a query of 2 numbers begins in the middle of this line'
    local text
    for text in '41 3 7 2' $'41\n3\n7\n2' $'41 3\r\n\r\n  7\r\n2'; do
        expect 0 puzzlebatch solve josephus --format judge <<<"$text"
        is out 31 7
    done
    { printf '41 3 ' && sleep 0.2 && printf '7\n2\n'; } | expect 3 puzzlebatch solve josephus --format judge
    { printf '41 3\n' && sleep 0.2 && printf '7\n2\n'; } | expect 0 puzzlebatch solve josephus --format judge
}

# sweep STATUS PLAYERS
sweep() {
    printf '%s\n' tasks: '  - puzzle: josephus # é' '    output: "-"' '    grid:' '      interval: 3' "      players: $2" >job.yaml
    expect "$1" puzzlebatch run job.yaml
}

test_a_comma_that_may_group_digits_is_refused_in_a_list() {
    local list
    for list in '[800, 1,600, 2,400]' '800, 1,600' '[1,000]' '[5, 1..1,500]' '1,050'; do
        sweep 2 "$list"
        has err 'a comma separates values here'
    done
    sweep 0 '[800,1,600]'
    column_is players 800 1 600
    sweep 0 '[800, 1, 600]'
    sweep 0 $'\n        - 007\n        - 020'
    column_is players 7 20
    is err
    refuses 'a comma separates' solve dice k=1 'die=d{1:1,000}'
    expect 1 puzzlebatch solve dice <<<$'k,die\n1,"d{1:1,500, 2}"\n1,"d{1,500}"'
    column_is k 1 1
    has err '2 rows, 1 bad'
}

test_a_comment_that_cuts_an_instruction_or_a_line_is_refused() {
    local task=(tasks: '  - puzzle: josephus' '    grid: {players: 7, interval: 3}' '    output: "-"') text
    for text in 'instruction: End with #### and the seat.' 'instruction: Put a # first.' 'line: Case #{row}'; do
        printf '%s\n' "${task[@]}" "    $text" >job.yaml
        refuses 'a # began a comment, and cut the' run job.yaml
    done
    for text in "'End with ####.'" 'Be brief. # for models' 'Be brief  # for models'; do
        printf '%s\n' "${task[@]}" '    answers: [question]' "    instruction: $text" >job.yaml
        expect 0 puzzlebatch run job.yaml
        is err
    done
}

run_tests
