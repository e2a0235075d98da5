#!/usr/bin/env bash
# Inboxes: deep globs, failure notes, time limits, and a daemon that is good company.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

write_deep_job() {
    mkdir -p inbox
    echo "tasks: [{puzzle: benevolent-josephus, input: 'inbox/**/*.csv', output: '$1/{dir}/{stem}.csv'}]" >job.yaml
}

watch() {
    start "${program:-puzzlebatch}" watch --settle 0 --poll 1000 "$@" job.yaml
}

drop() {
    query .new "$2"
    mv .new "$1"
}

# Each row takes some milliseconds, and all of them far longer than any test waits.
drop_slow() {
    { echo players,interval && seq 100000 | sed 's/.*/9e18,2&/'; } >.new
    mv .new "$1"
}

test_two_stars_match_any_depth_but_no_link_and_no_result() {
    write_deep_job inbox/done
    mkdir -p inbox/a/b elsewhere
    ln -s ../elsewhere inbox/link
    query inbox/top.csv 5
    query inbox/a/b/deep.csv 10
    query elsewhere/other.csv 7
    for _ in 1 2; do expect 0 puzzlebatch run job.yaml; done
    find inbox/done -name '*.csv' | sort >found
    is found inbox/done/a/b/deep.csv inbox/done/top.csv
    pays inbox/done/a/b/deep.csv 10 13
}

test_dir_tells_files_of_one_name_apart() {
    mkdir -p teams/red teams/blue
    query teams/red/q.csv 5
    query teams/blue/q.csv 10
    expect 0 puzzlebatch solve benevolent-josephus 'teams/*/q.csv' -o 'results/{dir}.csv'
    pays results/red.csv 5 8
    pays results/blue.csv 10 13
}

test_an_input_may_be_a_list_and_is_never_split_at_commas() {
    query a,b.csv 5
    query c.csv 10
    expect 0 puzzlebatch solve benevolent-josephus a,b.csv c.csv -o 'one/{stem}.csv'
    echo "tasks: [{puzzle: benevolent-josephus, input: ['a,b.csv', 'c*', c.csv], output: 'two/{stem}.csv'}]" >job.yaml
    expect 0 puzzlebatch run job.yaml
    pays one/a,b.csv 5 8
    diff -r -x .puzzlebatch one two
}

test_a_failure_is_noted_and_printed_once() {
    write_job "failure_note: 'results/{stem}.failed.txt'"
    echo nothing >inbox/a.csv
    expect 3 puzzlebatch run --update job.yaml
    has err players
    has results/a.failed.txt players
    expect 3 puzzlebatch run --update job.yaml
    is err
    expect 3 puzzlebatch run job.yaml
    has err players
    query inbox/a.csv 5
    expect 0 puzzlebatch run --update job.yaml
    absent results/a.failed.txt
}

test_a_file_past_its_time_limit_fails_alone() {
    write_job 'time_limit: 1'
    drop_slow inbox/a.csv
    query inbox/b.csv 5
    expect 3 timeout 60 puzzlebatch run job.yaml
    has err time_limit
    absent results/a.csv
    pays results/b.csv 5 8
}

test_a_brief_report_leaves_out_what_is_skipped() {
    write_job
    query inbox/a.csv 5
    for _ in 1 2; do expect 0 puzzlebatch run --update --report report.csv --brief-report job.yaml; done
    cut -d, -f4 report.csv >found
    is found status 'done'
}

test_the_daemon_follows_new_folders() {
    write_deep_job results
    watch
    drop inbox/a.csv 5
    eventually pays results/a.csv 5 8
    mkdir -p inbox/x/y
    drop inbox/x/y/b.csv 10
    eventually pays results/x/y/b.csv 10 13
    drop inbox/x/y/c.csv 7
    eventually pays results/x/y/c.csv 7 14
}

test_the_daemon_takes_the_smallest_first() {
    write_job
    query inbox/a.csv "$(seq 100)"
    query inbox/b.csv 5
    query inbox/c.csv "$(seq 10)"
    watch
    eventually has log inbox/a.csv:
    grep -o 'inbox/..csv' log >order
    is order inbox/b.csv inbox/c.csv inbox/a.csv
}

test_the_daemon_gives_up_on_an_input_that_goes_or_is_replaced() {
    write_job
    drop inbox/a.csv 5
    watch
    eventually pays results/a.csv 5 8
    drop_slow inbox/a.csv
    eventually counts 1 log 'started'
    rm inbox/a.csv
    drop inbox/b.csv 10
    eventually pays results/b.csv 10 13
    pays results/a.csv 5 8
    drop_slow inbox/b.csv
    eventually counts 2 log 'started'
    drop inbox/b.csv 7
    eventually pays results/b.csv 7 14
}

test_polling_takes_over_when_the_watches_run_out() {
    write_job
    FAULT_INOTIFY=full program=puzzlebatch-faulty watch
    eventually has log inotify
    drop inbox/a.csv 5
    eventually pays results/a.csv 5 8
}

test_systemd_hears_of_readiness_only_for_a_valid_job() {
    grep -q 'define HAVE_SYSTEMD' "$BUILD/config.h" || exit $SKIPPED
    start "${PYTHON:-/usr/bin/python3}" -uc 'import socket
server = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
server.bind("socket")
while True: print(server.recv(999).decode())'
    eventually test -S socket
    export NOTIFY_SOCKET=$PWD/socket
    echo 'tasks: 1' >job.yaml
    expect 2 puzzlebatch watch job.yaml
    expect 2 puzzlebatch watch --check job.yaml
    write_job
    expect 0 puzzlebatch watch --check job.yaml
    watch
    eventually counts 1 log READY=1
    kill -HUP "$pid"
    eventually counts 2 log READY=1
}

run_tests
