#!/usr/bin/env bash
# What a person wrote is kept when a result takes its place, and nothing else is.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

no_backups() {
    [[ ! $(find . -name '*~') ]] || fail "there is a backup: $(find . -name '*~')"
}

make_tests() {
    expect "$1" puzzlebatch solve josephus "players=1..$2" interval=2 --format judge --answers none \
        --split 1 "${@:3}"
}

test_each_edit_of_a_result_is_kept_under_the_next_number() {
    write_job
    query inbox/a.csv 5
    expect 0 puzzlebatch run job.yaml
    echo 'a remark' >>results/a.csv
    expect 0 puzzlebatch run --update job.yaml
    has err 'results/a.csv was not as puzzlebatch left it, so it is kept as results/a.csv.~1~'
    pays results/a.csv 5 8
    mv results/a.csv.~1~ results/a.csv.~7~
    sed -i s/8/9/ results/a.csv
    expect 0 puzzlebatch run job.yaml
    has results/a.csv.~7~ 'a remark'
    pays results/a.csv.~8~ 5 9
}

test_a_row_that_was_added_to_a_table_of_scores_is_kept() {
    write_job 'expect: claim' 'scores: scores.csv'
    printf 'players,claim\n5,8\n' >inbox/a.csv
    expect 0 puzzlebatch run job.yaml
    echo late,1 >>scores.csv
    expect 0 puzzlebatch run job.yaml
    has scores.csv.~1~ late,1
    lacks scores.csv late
}

test_a_file_that_was_made_by_hand_is_kept_when_a_part_takes_its_name() {
    mkdir t
    echo 41 3 | tee t/1.in >t/a.in
    make_tests 0 2 -o 't/{part}.in'
    is t/1.in.~1~ '41 3'
    query in.csv 5
    echo mine >t/1.csv
    expect 0 puzzlebatch solve benevolent-josephus in.csv --split 1 -o 't/{part}.csv'
    is t/1.csv.~1~ mine
}

test_our_own_or_empty_or_equal_files_get_no_backup() {
    write_job
    query inbox/a.csv 5
    mkdir results
    touch results/a.csv
    expect 0 puzzlebatch run job.yaml
    chmod g+w results/a.csv
    cp -al results linked
    query inbox/a.csv 10
    expect 0 puzzlebatch run job.yaml
    rm -r results/.puzzlebatch
    expect 0 puzzlebatch run job.yaml
    is err
    no_backups
}

test_a_kill_leaves_no_result_looking_like_a_stranger_s() {
    local step
    write_job
    for step in {1..10}; do
        query inbox/a.csv 5
        FAULT_KILL=$step puzzlebatch-faulty run job.yaml || true
        query inbox/a.csv 10
        expect 0 puzzlebatch run job.yaml
        no_backups
    done
}

test_a_kill_loses_no_edit() {
    local step
    write_job
    query inbox/a.csv 5
    expect 0 puzzlebatch run job.yaml
    for step in {1..10}; do
        echo "remark $step" >>results/a.csv
        FAULT_KILL=$step puzzlebatch-faulty run job.yaml || true
        expect 0 puzzlebatch run job.yaml
        grep -qx "remark $step" results/a.csv.~*~
    done
}

test_one_plain_path_or_no_state_replaces_as_a_shell_does() {
    write_job
    query inbox/a.csv 5
    echo mine | tee a.csv >b.csv
    expect 0 puzzlebatch solve benevolent-josephus inbox/a.csv -o a.csv
    expect 0 puzzlebatch solve benevolent-josephus inbox/a.csv -o '{stem}.csv' --no-state
    expect 0 puzzlebatch solve benevolent-josephus inbox/a.csv -o b.csv --no-state
    no_backups
    echo 'a remark' >>a.csv
    expect 0 puzzlebatch solve benevolent-josephus inbox/a.csv -o a.csv
    has a.csv.~1~ 'a remark'
}

test_a_file_with_no_write_bit_is_not_replaced() {
    write_job
    query inbox/a.csv 5
    expect 0 puzzlebatch run job.yaml
    chmod a-w results/a.csv
    query inbox/a.csv 10
    expect 3 puzzlebatch run --no-state job.yaml
    has err 'results/a.csv, which is read-only'
    expect 3 puzzlebatch run --dry-run job.yaml
    pays results/a.csv 5 8
}

test_leftover_parts_go_however_their_path_is_spelled() {
    make_tests 0 12 -o 'a/{part}.in'
    make_tests 0 3 -o './a/{part}.in'
    (cd a && make_tests 0 2 -o '{part}.in' && rm out err)
    [[ $(echo a/*) == 'a/1.in a/2.in' ]]
    make_tests 0 3 -o 'b/{part}/x.in'
    make_tests 0 1 -o 'b/{part}//./x.in'
    [[ $(echo b/*/*) == b/1/x.in ]]
}

test_leftover_parts_that_no_stamp_vouches_for_stay_and_are_named() {
    make_tests 0 3 -o 'a/{part}.in' --no-state
    touch a/1a.in
    make_tests 0 1 -o 'a/{part}.in'
    has err 'left in place: a/2.in, a/3.in'
    lacks err 1a.in
    mkdir inbox
    printf '%s\n' players 5 7 10 >inbox/a.csv
    local command=(puzzlebatch solve benevolent-josephus 'inbox/*.csv' --split 1 -o 'b/{stem}-{part}.csv')
    expect 0 "${command[@]}"
    echo 'a remark' >>b/a-2.csv
    query inbox/a.csv 5
    expect 0 "${command[@]}"
    has err 'left in place: b/a-2.csv'
    absent b/a-3.csv
}

run_tests
