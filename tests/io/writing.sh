#!/usr/bin/env bash
# The form of a result, and where it goes.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

solve() {
    puzzlebatch solve benevolent-josephus "$@"
}

test_a_name_that_is_taken_gets_a_number() {
    expect 0 solve <<<$'players,Payment,payment_2,error\n5'
    is out players,Payment,payment_2,error,payment_3,error_2 5,,,,8,
}

test_each_dialect_has_its_marks() {
    printf 'a,n,k,max_pts\nx;y,6,1,10\n' >in.csv
    expect 0 puzzlebatch solve new21 in.csv --output-dialect tsv
    is out $'a\tn\tk\tmax_pts\tprobability\terror' $'x;y\t6\t1\t10\t0.6\t'
    expect 0 puzzlebatch solve new21 in.csv --output-dialect excel --decimals 3
    is out $'\xef\xbb\xbfa,n,k,max_pts,probability,error\r' $'x;y,6,1,10,0.600,\r'
    expect 0 puzzlebatch solve new21 in.csv --output-dialect excel-semicolon
    is out $'\xef\xbb\xbfa;n;k;max_pts;probability;error\r' $'"x;y";6;1;10;0,6;\r'
}

test_formulas_are_escaped_and_numbers_are_not() {
    printf '%s\n' @a,players +x,5 -1.5e3,5 -5%,5 -1+1,5 =,5 $'"\tx",5' '" x",5' >in.csv
    expect 0 solve in.csv
    is out "'@a,players,payment,error" "'+x,5,8," -1.5e3,5,8, -5%,5,8, "'-1+1,5,8," =,5,8, \
        $'\'\tx,5,8,' '" x",5,8,'
    expect 0 solve in.csv --escape-formulas false
    lacks out "'"
    expect 1 solve --columns players==a <<<$'=a\n0'
    has out "0,,\"'=a: 0 is out"
}

test_a_gz_name_is_compressed_the_same_on_any_threads() {
    solve --grid players=1..100000 >plain.csv
    solve --grid players=1..100000 -j1 -o one.csv.gz
    solve --grid players=1..100000 -j3 -o three.csv.gz
    gzip -d <one.csv.gz | cmp - plain.csv
    cmp one.csv.gz three.csv.gz
}

test_a_result_keeps_its_mode_and_its_link() {
    query in.csv 5
    mkdir real
    ln -s real/result.csv link.csv
    (umask 027 && solve in.csv -o link.csv)
    [[ $(stat -c %a real/result.csv) == 640 ]]
    chmod 604 real/result.csv
    solve in.csv -o link.csv
    [[ -L link.csv && $(stat -c %a real/result.csv) == 604 ]]
    pays real/result.csv 5 8
}

test_streams_are_written_and_not_replaced() {
    query in.csv 5
    echo earlier >appended
    solve in.csv -o /dev/stdout >>appended
    solve in.csv -o /dev/fd/7 7>>appended
    is appended earlier players,payment,error 5,8, players,payment,error 5,8,
    mkfifo pipe
    start solve in.csv -o pipe
    timeout 20 cat pipe >piped
    ends 0
    pays piped 5 8
}

test_an_input_is_never_its_own_output() {
    query in.csv 5
    ln -s in.csv soft.csv
    ln in.csv hard.csv
    expect 2 solve in.csv -o soft.csv
    expect 3 solve in.csv -o hard.csv
    expect 3 solve -o in.csv <hard.csv
    is in.csv players 5
}

test_stop_leaves_the_earlier_result() {
    query in.csv 5
    solve in.csv -o result.csv
    query in.csv $'7\n0\nx'
    expect 3 solve in.csv -o result.csv --on-error stop -q
    is err 'puzzlebatch: in.csv:3: players: 0 is out of range, 1 to 9223372036854775807'
    pays result.csv 5 8
    no_temporaries
}

test_a_closed_pipe_ends_it_quietly() {
    trap '' PIPE
    { solve --grid players=1..1e9 2>err || [[ $? == 141 ]]; } | head -2 >out
    pays out 1 2
    is err
}

test_closed_or_full_standard_streams_do_no_harm() {
    query in.csv x
    solve in.csv -o result.csv 2>&- || [[ $? == 1 ]]
    lacks result.csv puzzlebatch:
    lacks .puzzlebatch/result.csv.state puzzlebatch:
    expect 3 sh -c 'puzzlebatch solve benevolent-josephus in.csv >/dev/full'
    has err 'cannot write standard output: No space left'
    expect 3 sh -c 'puzzlebatch list >/dev/full'
}

test_the_longest_name_and_a_folder_as_the_output() {
    query in.csv 5
    solve in.csv -o "$(printf 'x%.0s' {1..255})"
    pays x* 5 8
    mkdir folder
    expect 3 solve in.csv -o folder
    has err 'not a regular file'
}

test_what_cannot_be_opened_fails_with_the_system_s_reason() {
    query in.csv 5
    expect 3 solve missing.csv -o result.csv
    has err 'missing.csv: cannot read: No such file'
    expect 3 solve . -o result.csv
    has err 'Is a directory'
    mkfifo -m 0 pipe
    expect 3 unprivileged puzzlebatch solve benevolent-josephus in.csv -o pipe
    has err 'cannot write pipe: Permission denied'
    mkdir -m 555 closed
    for output in closed/result.csv closed/deeper/result.csv; do
        expect 3 unprivileged puzzlebatch solve benevolent-josephus in.csv -o $output
        has err 'Permission denied'
    done
    absent result.csv
}

test_a_folder_that_may_be_written_but_not_read_takes_a_result() {
    query in.csv 5
    mkdir -m 333 box
    expect 0 unprivileged puzzlebatch solve benevolent-josephus in.csv -o box/result.csv
    pays box/result.csv 5 8
}

run_tests
