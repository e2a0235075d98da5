#!/usr/bin/env bash
# The whole order of removal, the least interval, and columns with an offset.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

test_the_order_follows_base_and_start() {
    printf 'players,interval,base,start\n5,2,,\n5,2,0,\n5,2,1,3\n' >in.csv
    expect 0 puzzlebatch solve josephus in.csv --answers order
    column_is order '2 4 1 5 3' '1 3 0 4 2' '4 1 3 2 5'
}

test_a_long_order_is_the_removed_seats_on_any_threads() {
    puzzlebatch solve josephus --grid turn=1..123456 --defaults players=123456 \
        --defaults interval=666667 --answers removed --format judge | paste -sd ' ' >wanted
    for threads in 1 3; do
        echo 123456 666667 3 1 123456 666667 |
            puzzlebatch solve josephus -j $threads --answers order --format judge >out
        cmp out <(cat wanted <(echo 1 2 3) wanted)
    done
}

test_an_order_is_graded_by_its_numbers() {
    printf '%s\n' players,interval,claim '5,2,"[2, 4, 1, 5, 3]"' '5,2,2 -> 4 -> 1 -> 5 -> 3' \
        '5,2,2 4 1 5' '5,2,2 4 1 3 5' >in.csv
    expect 1 puzzlebatch solve josephus in.csv --answers order --expect claim
    diff <(grep -oE 'ok|wrong' out) <(printf '%s\n' ok ok wrong wrong)
}

test_rows_past_a_limit_name_it() {
    expect 1 puzzlebatch solve josephus --grid players=10000001 --grid interval=2 --answers order
    has err 10,000,000
    for memo in --no-memo -v; do
        expect 1 puzzlebatch solve josephus $memo --grid players=16,5000 --grid seat=12 \
            --answers least_interval --max-steps 1000
        column_is least_interval 7 ''
        has err max_steps
    done
}

test_an_offset_is_added_unless_a_column_has_that_name() {
    printf 'n,k\n7,2\n' >in.csv
    expect 0 puzzlebatch solve josephus in.csv --columns interval=k+1 --answers order
    column_is order '3 6 2 7 5 1 4'
    printf 'n,k,k+1\n7,2,1\n' >in.csv
    expect 0 puzzlebatch solve josephus in.csv --columns interval=k+1
    column_is survivor 7
    printf 'N,step\n1,2\n6,2\n' >in.csv
    expect 1 puzzlebatch solve josephus in.csv --columns players=N-1
    column_is survivor '' 3
}

run_tests
