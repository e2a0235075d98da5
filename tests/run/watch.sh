#!/usr/bin/env bash
# The daemon. Polling is off unless a test is about it, so only a hint can wake it.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

watch() {
    start "${program:-puzzlebatch}" watch --settle 0 --poll 1000 --report report.csv job.yaml "$@"
}

# Files appear whole, so that a pass never sees half of one.
drop() {
    query "${2:-inbox}/.new" 5
    mv "${2:-inbox}/.new" "${2:-inbox}/$1.csv"
}

# Once this returns, a whole pass has begun and ended since it was called.
synchronize() {
    for _ in 1 2; do
        drop "sync$((++synchronized))"
        eventually has report.csv "sync$synchronized.csv,done"
    done
}

stop() {
    kill -TERM "$pid"
    ends 0
}

test_it_answers_what_is_there_and_what_arrives() {
    write_job
    drop a
    watch
    eventually pays results/a.csv 5 8
    drop b
    eventually pays results/b.csv 5 8
    expect 0 puzzlebatch run --update job.yaml
    synchronize
    stop
    counts 1 log 'inbox/a.csv: 1 row'
    lacks report.csv skipped
    is inbox/a.csv players 5
}

test_it_wakes_by_itself_when_a_file_has_settled() {
    write_job
    watch --settle 0.3
    drop a
    eventually pays results/a.csv 5 8
    [[ $(($(date -r results/a.csv +%s%3N) - $(date -r inbox/a.csv +%s%3N))) -ge 280 ]]
    kill -INT "$pid"
    ends 0
}

test_it_stops_in_the_middle_of_a_slow_row() {
    needs_prompt_signals
    write_job 'max_steps: 9e18'
    printf 'players,interval\n9e18,9e18\n' >inbox/a.csv
    watch
    eventually test -e results/.puzzlebatch/a.csv.tmp
    expect 0 puzzlebatch run --update job.yaml
    stop
    no_temporaries
}

test_a_failure_is_logged_once_until_the_input_or_the_cause_changes() {
    write_job
    echo junk >inbox/bad.csv
    touch results
    watch
    eventually has log 'Not a directory'
    rm results
    synchronize
    counts 1 log 'bad.csv: cannot write'
    counts 1 log 'no header'
    echo more >>inbox/bad.csv
    eventually counts 2 log 'no header'
    stop
}

test_a_file_that_met_a_full_disk_is_tried_again() {
    write_job
    drop a
    touch full
    FAULT_FULL_WHILE=full program=puzzlebatch-faulty watch --poll 0.05
    eventually has log 'inbox/a.csv: cannot write'
    rm full
    eventually pays results/a.csv 5 8
    stop
    counts 1 log 'inbox/a.csv: cannot write'
}

test_it_follows_a_folder_that_is_deleted_and_made_again() {
    write_job
    watch
    synchronize
    rm -r inbox
    eventually has log 'cannot read the folder'
    mkdir inbox
    synchronize
    stop
}

test_it_follows_new_folders_under_a_glob() {
    write_job
    sed -i 's|inbox/|inbox/*/|' job.yaml
    watch
    mkdir inbox/one
    drop a inbox/one
    eventually pays results/a.csv 5 8
    drop b inbox/one
    eventually pays results/b.csv 5 8
    stop
}

test_polling_serves_where_events_are_lost_or_there_is_no_inotify() {
    local fault
    write_job
    for fault in deaf absent; do
        FAULT_INOTIFY=$fault program=puzzlebatch-faulty watch --poll 0.05
        synchronize
        stop
    done
}

test_a_hangup_reloads_the_job_unless_it_is_broken() {
    write_job
    drop a
    watch
    eventually pays results/a.csv 5 8
    echo 'tasks: [' >job.yaml
    kill -HUP "$pid"
    eventually has log 'keeping the job as it was'
    synchronize
    write_job 'answers: [rounds]'
    echo 'memo_limit: 1M' >>job.yaml
    kill -HUP "$pid"
    eventually is results/a.csv players,rounds,error 5,2,
    stop
}

test_it_keeps_no_descriptor_for_a_file() {
    write_job
    watch
    synchronize
    for name in {1..30}; do
        drop "$name"
        echo junk >"inbox/bad$name.csv"
    done
    synchronize
    [[ $(find "/proc/$pid/fd" -type l | wc -l) -lt 20 ]]
    stop
}

test_it_takes_only_regular_files() {
    write_job
    mkfifo pipe
    query in.csv 5
    printf '  - {puzzle: benevolent-josephus, input: %s, output: %s}\n' pipe a in.csv /dev/null >>job.yaml
    watch
    synchronize
    stop
    counts 2 log regular
    echo "  - {puzzle: new21, input: '-', output: b}" >>job.yaml
    expect 2 puzzlebatch watch job.yaml
}

run_tests
