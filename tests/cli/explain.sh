#!/usr/bin/env bash
# One query, for a person.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

most=9223372036854775807

# fits STATUS ARGUMENTS...: within 80 columns and about a screen, and in ASCII.
fits() {
    expect "$1" puzzlebatch explain "${@:2}"
    [[ $(wc -L <out) -le 80 && $(wc -l <out) -le 30 && ! $(tr -d '\n -~' <out) ]] || fail "$(cat out)"
}

test_the_chart_marks_n_at_any_size() {
    fits 0 new21 n=$most k=$most max_pts=$most
    has out 'in buckets of'
    has out '< n'
    has out 'fraction limit'
    fits 0 new21 n=1000 k=990 max_pts=50 --digits 100
    fits 0 new21 n=0 k=0 max_pts=1
    has out '100.00% < n'
    fits 0 new21 n=1 k=5 max_pts=1
    has out 'n is below'
    fits 0 new21 n=99 k=5 max_pts=6
    has out 'n is above'
}

test_the_removal_order_leaves_out_its_middle() {
    fits 0 josephus players=41 interval=3 seat=16
    has out 'removed_at      40'
    has out '  from turn  31:   17   29   38   11   25    2   22    4   35   16'
    fits 0 josephus players=$most interval=3 start=$most turn=$most seat=$most base=1
    has out 'more turns'
    fits 1 josephus players=$most interval=$most
    has out max_steps
}

test_the_ledger_adds_up() {
    fits 0 benevolent-josephus players=10
    tail -5 out | tr -s ' ' >ledger
    is ledger ' 1 10 5 5' ' 2 5 3 2' ' 3 3 3 0' 'Coins: 7 to those who left' \
        ' + 2 each to 3 finalists = 13'
    fits 0 benevolent-josephus players=$most interval=3
    has out 'more rounds'
    fits 0 benevolent-josephus players=$most
    fits 1 benevolent-josephus players=$most interval=$most
}

test_a_wrong_query_is_an_invalid_command_line() {
    expect 2 puzzlebatch explain new21 n=1 k=1
    has err 'needs max_pts=VALUE'
    expect 2 puzzlebatch explain josephus players=5 interval=2 turn=6
    has err 'turn: 6 is out of range, 1 to 5'
    expect 2 puzzlebatch explain josephus 5
    expect 2 puzzlebatch explain mixed
    is out
}

run_tests
