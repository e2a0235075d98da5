#!/usr/bin/env bash
# The answers themselves, against values that were computed apart from the project.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

reference=$SOURCE/tests/data/reference

# reproduces FILE QUERY-FIELDS RESULT-FIELDS SOLVE-ARGUMENTS...
reproduces() {
    local setting
    cut -d, -f "$2" "$1" >queries.csv
    tail -n +2 "$1" | cut -d, -f "$3" | sed 's/$/,/' >expected
    for setting in --threads=1 --threads=2 --no-memo --memo-limit=64K; do
        expect 0 puzzlebatch solve "${@:4}" queries.csv "$setting"
        tail -n +2 out | diff - expected
    done
}

test_new21_matches_the_reference() {
    reproduces "$reference/new21.csv" 1-3 1-4 new21
    reproduces "$reference/new21.csv" 1-3 1-8 new21 \
        --answers probability,bust,exactly,expected_draws,expected_total
    reproduces "$reference/new21.csv" 1-3 1-3,9 new21 --digits 40
}

test_fractions_match_the_reference() {
    grep -v ',$' "$reference/new21.csv" >given.csv
    reproduces given.csv 1-3 1-3,10 new21 --answers fraction
}

test_josephus_matches_the_reference() {
    reproduces "$reference/josephus.csv" 1-3 1-5 josephus --answers survivor,removed
    awk -F, -v OFS=, '{ print $1, $2, $5, $3 }' "$reference/josephus.csv" >seats.csv
    reproduces seats.csv 1-3 1-4 josephus --answers removed_at --columns seat=removed
}

test_benevolent_josephus_matches_the_reference() {
    reproduces "$reference/benevolent-josephus.csv" 1-2 1-3 benevolent-josephus
    reproduces "$reference/benevolent-josephus.csv" 1-2 1-5 benevolent-josephus \
        --answers payment,rounds,finalists
}

test_dice_and_cards_match_the_reference() {
    local all=probability,bust,exactly,expected_draws,expected_total,expected_score
    reproduces "$reference/dice.csv" 1-5 1-11 dice --answers $all
    reproduces "$reference/dice.csv" 1-5 1-5,12 dice --digits 40
    reproduces "$reference/cards.csv" 1-6 1-12 cards --answers $all
    reproduces "$reference/cards.csv" 1-6 1-6,13 cards --digits 40
}



test_base_renames_the_seats_and_start_turns_the_circle() {
    printf '%s\n' players,interval,base,start,turn,seat 5,2,0,,1,0 5,2,,3,2,4 5,2,0,4,5,4 \
        9223372036854775807,1,1,9223372036854775807,2,1 >in.csv
    expect 0 puzzlebatch solve josephus in.csv --answers survivor,removed,removed_at
    cut -d, -f7-9 out >answers
    is answers survivor,removed,removed_at 2,1,3 5,1,1 1,1,3 9223372036854775806,1,2
}

test_a_turn_or_seat_outside_the_circle_is_a_bad_row() {
    printf '%s\n' players,interval,start,Turn,seat 5,2,6,1,1 5,2,,6,1 5,2,,1,0 >in.csv
    expect 1 puzzlebatch solve josephus in.csv --answers removed,removed_at
    has err 'in.csv:2: start: 6 is out of range, 1 to 5'
    has err 'in.csv:3: Turn: 6 is out of range, 1 to 5'
    has err 'in.csv:4: seat: 0 is out of range, 1 to 5'
    expect 1 puzzlebatch solve josephus in.csv --defaults start=9
    has err '3 rows, 3 bad'
}

test_a_parameter_that_no_answer_uses_is_not_read() {
    expect 0 puzzlebatch solve josephus <<<$'players,interval,turn\n41,3,junk'
    has out 41,3,junk,31,
}

test_a_row_that_is_too_dear_names_its_limit_and_gets_no_answer() {
    expect 1 puzzlebatch solve josephus --answers removed,survivor <<<$'n,step,turn\n1e18,1e18,1'
    has out '1e18,1e18,1,,,"needs about 999999999999999999 steps, and max_steps is 1000000000"'
    expect 0 puzzlebatch solve josephus --answers removed <<<$'n,step,turn\n1e18,1e18,3'
    has out 1e18,1e18,3,3,
    expect 1 puzzlebatch solve benevolent-josephus --max-steps 10 <<<$'n,step\n41,50'
    has out max_steps
    expect 1 puzzlebatch solve new21 --answers bust,fraction <<<$'n,k,max_pts\n1e6,1e6,6'
    has out '1e6,1e6,6,,,"max_pts^k is past the fraction limit'
}

test_mixed_rows_fail_alone() {
    printf '%s\n' Kind,n,k,max_pts,total_players new21,6,1,10, 'Benevolent Josephus,,,,5' \
        josephus,,,,5 chess,1,1,1,1 >in.csv
    expect 1 puzzlebatch solve mixed in.csv --columns puzzle=kind
    is out Kind,n,k,max_pts,total_players,answer,error new21,6,1,10,,0.6, \
        'Benevolent Josephus,,,,5,8,' 'josephus,,,,5,,there is no column interval' \
        "chess,1,1,1,1,,\"Kind: 'chess' is not one of new21, josephus, benevolent-josephus, dice, cards\""
}

test_the_memo_lasts_across_tasks() {
    printf 'players,interval\n1e15,7\n' >in.csv
    printf 'tasks:\n' >job.yaml
    printf -- '- {puzzle: josephus, input: in.csv, output: %s}\n' a b >>job.yaml
    expect 0 puzzlebatch run -v job.yaml
    has err 'memo 0 hits, 1 miss -> a'
    has err 'memo 1 hit, 0 misses -> b'
    expect 0 puzzlebatch run -v --no-memo job.yaml
    counts 2 err 'memo 0 hits'
}

run_tests
