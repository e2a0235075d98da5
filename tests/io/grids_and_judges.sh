#!/usr/bin/env bash
# Rows that do not come from a table: grids, and the format of judges.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

test_a_grid_gives_what_its_rows_would_as_a_file() {
    local players interval
    echo players,Step >in.csv
    for players in 7 {100..4000..3} 1; do
        for interval in 1 {5..9} {20..25..10}; do echo "$players,$interval"; done
    done >>in.csv
    puzzlebatch solve josephus in.csv >expected
    expect 0 puzzlebatch solve josephus -j3 --grid players=7,100..4000:3,1 --grid Step=1,5..9,20..25:10
    cmp out expected
}

test_a_grid_reaches_the_largest_argument() {
    expect 0 puzzlebatch solve josephus --defaults interval=1 \
        --grid players=1..9223372036854775807:9223372036854775806
    is out players,survivor,error 1,1, 9223372036854775807,9223372036854775807,
}

test_a_bad_grid_row_is_reported_with_its_line_in_the_result() {
    expect 1 puzzlebatch solve benevolent-josephus --grid players=1..999,0
    has err '(grid):1001: players: 0 is out of range'
}

test_an_empty_sweep_is_invalid() {
    expect 2 puzzlebatch solve benevolent-josephus --grid players=2..1
    expect 2 puzzlebatch solve benevolent-josephus --grid players=
    expect 2 puzzlebatch solve mixed --grid players=1
    is out
}

test_a_judge_may_put_a_million_numbers_on_one_line() {
    seq 1000000 | sed 's/.*/10/' | tr '\n' ' ' >in.txt
    expect 0 puzzlebatch solve benevolent-josephus --format judge in.txt
    counts 1000000 out 13
}

test_a_judge_s_groups_follow_the_answers_and_the_defaults() {
    expect 0 puzzlebatch solve josephus --format judge --answers removed,survivor <<<$'41 3\n40 5 2 1'
    is out '16 31' '2 3'
    expect 0 puzzlebatch solve new21 --format judge --defaults k=1 --decimals 5 <<<'6 10'
    is out 0.60000
}

test_a_bad_or_partial_query_fails_a_judge_s_file() {
    expect 3 puzzlebatch solve josephus --format judge -o result <<<$'41 3\r\n\r\n5 x'
    has err "-:3: interval: 'x' is not a whole number"
    expect 3 puzzlebatch solve josephus --format judge -o result <<<'41 3 5'
    has err 'ends within a query'
    absent result
}

run_tests
