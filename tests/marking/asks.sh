#!/usr/bin/env bash
# Questions that say what they ask. Of 41 players by threes, seat 31 stays. With n = 21, k = 17 and
# max_pts = 10, the chance to win is 0.7327778.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

GAME=(new21 n=21 k=17 max_pts=10)

# replies CLAIM...: all to the id 1.
replies() {
    printf '%s\n' id,answer "${@/#/1,}" >in.csv
}

asked() {
    jq -r .asks q.jsonl >found
    is found "$@"
}

test_asks_comes_last_but_before_the_error() {
    expect 0 puzzlebatch solve "${GAME[@]}" --answers id,question,bust --digits 6
    has out n,k,max_pts,id,question,bust,asks,error
    has out ',bust digits=6,'
    expect 0 puzzlebatch solve "${GAME[@]}" --answers question,bust
    lacks out asks
}

test_it_decides_which_answer_is_graded_and_to_what_digits() {
    expect 0 puzzlebatch solve "${GAME[@]}" --answers id,question,bust --digits 6 -o q.jsonl
    replies 0.267222 0.732778 0.2672
    expect 1 puzzlebatch solve new21 in.csv --questions q.jsonl --digits 2 -o r.jsonl
    jq -r '"\(.bust_2) \(.verdict)"' r.jsonl >found
    is found '0.27 ok' '0.27 wrong' '0.27 wrong'
    expect 1 puzzlebatch solve new21 in.csv --questions q.jsonl --answers probability --correct-digits 4 -o r.jsonl
    jq -r '"\(.bust_2) \(.probability > 0.7) \(.verdict)"' r.jsonl >found
    is found 'null true ok' 'null true wrong' 'null true ok'
}

test_decimals_count_from_the_point_and_a_fraction_must_be_exact() {
    printf '%s\n' id,n,k,max_pts,asks '1,1,1,300,probability decimals=3' '2,1,1,300,probability digits=3' >q.csv
    printf '%s\n' id,answer 1,0.003 1,0.004 2,0.003 2,0.00333 >in.csv
    expect 1 puzzlebatch solve new21 in.csv --questions q.csv
    column_is verdict ok wrong wrong ok
    printf '%s\n' id,n,k,max_pts,asks 1,1,1,3,fraction >q.csv
    replies 1/3 0.333333 3333/10000
    expect 1 puzzlebatch solve new21 in.csv --questions q.csv
    column_is verdict ok wrong wrong
}

test_it_holds_the_arguments_that_no_column_shows() {
    printf '%s\n' size,k,base 41,2, 41,2,1 >sizes.csv
    expect 0 puzzlebatch solve josephus sizes.csv --columns players=size --columns interval=k+1 base=0 \
        --answers id,question -o q.jsonl
    asked 'survivor players=41 interval=3 base=0' 'survivor players=41 interval=3'
    printf '%s\n' id,answer 1,30 1,31 2,31 >in.csv
    expect 1 puzzlebatch solve josephus in.csv --questions q.jsonl -o r.jsonl
    jq -r .verdict r.jsonl >found
    is found ok wrong ok
}

test_the_task_s_defaults_do_not_change_what_was_asked() {
    expect 0 puzzlebatch solve josephus players=41 interval=3 --answers id,question -o q.jsonl
    asked survivor
    replies 31
    expect 0 puzzlebatch solve josephus in.csv --questions q.jsonl base=0
}

test_its_words_are_quoted_as_in_a_shell() {
    expect 0 puzzlebatch solve dice k=1 n=1 --defaults 'die=d{1, 2}' --answers id,question --digits 3 -o q.jsonl
    asked "probability digits=3 die='d{1, 2}'"
    replies 0.5
    expect 0 puzzlebatch solve dice in.csv --questions q.jsonl
}

test_questions_that_the_task_cannot_grade_fail_it() {
    replies 1
    printf '%s\n' id,n,k,max_pts,asks 1,1,1,3,bust 2,1,1,3,probability >q.csv
    expect 3 puzzlebatch solve new21 in.csv --questions q.csv
    has err 'q.csv:3: this question asks for probability, and an earlier one for bust'
    sed -i 3d q.csv
    expect 3 puzzlebatch solve new21 in.csv --questions q.csv --expect probability=answer
    has err 'they ask for bust, which expect leaves out'
    expect 3 puzzlebatch solve josephus in.csv --questions q.csv
    has err "asks: josephus has no answer 'bust'"
    local asks
    for asks in '' 'bust digits=0' 'bust colour=1' 'bust k' "bust k='1" 'bust max_pts=0'; do
        printf '%s\n' id,n,k,max_pts,asks "1,1,1,3,$asks" >q.csv
        expect 3 puzzlebatch solve new21 in.csv --questions q.csv
        has err 'q.csv:2: asks: '
    done
}

test_worded_questions_with_no_asks_need_to_be_told() {
    printf '%s\n' id,players,interval,question '1,41,3,Who stays?' >q.csv
    replies 31
    expect 3 puzzlebatch solve josephus in.csv --questions q.csv
    has err 'they have no column asks'
    expect 0 puzzlebatch solve josephus in.csv --questions q.csv --answers survivor
    expect 0 puzzlebatch solve josephus in.csv --questions q.csv --expect survivor=answer
}

test_a_bad_row_fails_a_file_of_questions() {
    solves 3 'players\n5\n0\n' --answers id,question -o q.csv
    absent q.csv
}

test_no_result_has_it_twice() {
    expect 0 puzzlebatch solve josephus players=41 interval=3 --defaults base=0 --answers id,question -o q.csv
    expect 0 puzzlebatch solve josephus q.csv base=0 --answers id,question
    lacks out asks_2
    expect 3 puzzlebatch solve josephus q.csv --answers id,question
    has err "the input says 'survivor base=0', but this task asks 'survivor'"
    printf '%s\n' id,answer,asks 1,30,survivor >in.csv
    expect 0 puzzlebatch solve josephus in.csv --questions q.csv --answers id,question
    lacks out asks_2
}

test_a_sheet_that_is_marked_by_itself_is_never_graded_for_something_else() {
    printf '%s\n' n,k,max_pts,answer,asks '21,17,10,0.7328,probability digits=4' '21,17,10,0.7328,bust digits=4' \
        '21,17,10,0.7328,probability k=16' >in.csv
    expect 1 puzzlebatch solve new21 in.csv --expect answer
    column_is verdict ok '' ''
    counts 2 err 'is not what this task grades'
}

run_tests
