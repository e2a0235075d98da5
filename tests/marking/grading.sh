#!/usr/bin/env bash
# What the verdicts on claims do to rows, messages and the status.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# verdicts PUZZLE HEADER QUERY 'CLAIM...' 'VERDICT...' [FLAGS]
verdicts() {
    local claim
    echo "$2;claim" >in.csv
    for claim in $4; do echo "$3;$claim"; done >>in.csv
    expect 1 puzzlebatch solve "$1" in.csv --expect claim --output-dialect tsv "${@:6}"
    awk -F'\t' 'NR > 1 { print $(NF - 1) }' out | paste -sd' ' >found
    is found "$5"
}

test_an_empty_claim_is_wrong_and_a_bad_row_has_no_verdict() {
    expect 1 puzzlebatch solve benevolent-josephus --expect c <<<$'players;c\n5\n0;1\n1000;1.063'
    has out 5,,8,wrong,
    has out '0,1,,,"players'
    has out '1000,1.063,,,"c: 1.063 is ambiguous'
}

test_wrong_rows_do_not_stop_a_file() {
    verdicts josephus 'players;interval' '41;3' '1 31' 'wrong ok' --on-error stop
    expect 0 puzzlebatch solve josephus --expect c <<<$'n,step,c\n41,3,31'
    expect 3 puzzlebatch solve josephus --expect c <<<$'n,step\n41,3'
}

test_seats_that_are_all_off_by_the_same_one_suggest_base() {
    verdicts josephus 'players;interval' '41;3' '30 31 30' 'wrong ok wrong'
    has err 'every wrong claim is 1 too low'
    has err base
    verdicts josephus 'players;interval' '41;3' '30 32' 'wrong wrong'
    lacks err base
}

test_the_message_has_enough_digits_to_show_why() {
    verdicts new21 'n;k;max_pts' '21;17;10' '0,7 0.73278' 'wrong wrong' --digits 1 --decimal-mark ,
    has err "'0,7' is wrong; probability is 0.732777787068608"
    has err "'0.73278' is no number under this decimal_mark"
}

test_wrong_claims_are_told_of_and_summed_up() {
    verdicts new21 'n;k;max_pts' '6;1;10' '0.6 60% nan' 'ok ok wrong'
    has err "in.csv:4: claim: 'nan' is wrong; probability is 0.6"
    has err '3 rows, 1 wrong, score 2/3'
    lacks err base
}

test_the_task_s_rule_decides_whatever_is_printed() {
    verdicts new21 'n;k;max_pts' '6;2;10' '0.55001 0.6' 'ok wrong' --digits 1
    verdicts new21 'n;k;max_pts' '6;2;10' '0.56 0.57' 'ok wrong' --tolerance 1%
    verdicts new21 'n;k;max_pts' '21;17;10' '0.733 0.73' 'ok wrong' --correct-digits 3
    refuses tolerance solve new21 --expect claim --correct-digits 3 --tolerance 1
}

run_tests
