#!/usr/bin/env bash
# Whatever happens, a result is the earlier one or the whole new one.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# An earlier result, and an input of several blocks whose result is in the file new.
set_up() {
    write_job
    query inbox/a.csv 5
    puzzlebatch run job.yaml
    cp results/a.csv old
    query inbox/a.csv "$(seq 200)"
    puzzlebatch solve benevolent-josephus inbox/a.csv >new
}

is_old_or_new() {
    cmp -s results/a.csv old || cmp results/a.csv new
}

# Starts a run, and returns once it is stopped in the middle of its result.
start_paused() {
    start env FAULT_PAUSE=paused puzzlebatch-faulty run "$@" job.yaml
    eventually test -e paused
}

test_a_kill_at_any_step_loses_nothing_and_running_again_recovers() {
    local step status=137
    for ((step = 1; status == 137; step++)); do
        set_up
        FAULT_KILL=$step puzzlebatch-faulty run -j1 --update job.yaml && status=0 || status=$?
        is_old_or_new
        puzzlebatch run --update job.yaml
        cmp results/a.csv new
        no_temporaries
    done
    [[ $status == 0 && $step -gt 6 ]]
}

test_what_a_kill_left_goes_even_if_its_input_has_gone() {
    write_job
    query inbox/a.csv 5
    mkdir results
    expect 137 env FAULT_KILL=1 puzzlebatch-faulty run job.yaml
    [[ -e results/.puzzlebatch/a.csv.tmp ]]
    rm inbox/a.csv
    puzzlebatch run --update job.yaml
    rmdir results/.puzzlebatch
}

test_a_full_disk_at_any_step_is_reported_and_loses_nothing() {
    local step status
    for ((step = 1; ; step++)); do
        set_up
        FAULT_FULL=$step puzzlebatch-faulty run -j1 job.yaml 2>err && status=0 || status=$?
        [[ -s err ]] || break
        has err 'No space left on device'
        if grep -q 'cannot write' err; then cmp results/a.csv old; else cmp results/a.csv new; fi
        grep -q warning err || [[ $status == 3 ]]
        no_temporaries
    done
    [[ $status == 0 && $step -gt 6 ]]
}

test_a_file_size_limit_is_a_failure_and_not_a_death() {
    local output
    for output in result.csv result.csv.gz; do
        echo earlier >$output
        expect 3 bash -c "ulimit -f 8; puzzlebatch solve benevolent-josephus --grid n=1..1e5 -o $output"
        has err 'File too large'
        is $output earlier
        no_temporaries
    done
}

test_a_signal_ends_a_slow_row_and_leaves_no_temporary_file() {
    local signal
    needs_prompt_signals
    for signal in TERM INT; do
        echo earlier >result.csv
        # Centuries of work.
        start puzzlebatch solve josephus --grid n=9e18 --grid step=9e18 --max-steps 9e18 -o result.csv
        eventually test -e .puzzlebatch/result.csv.tmp
        kill -$signal "$pid"
        ends $((128 + $(kill -l $signal)))
        is result.csv earlier
        no_temporaries
    done
}

test_a_result_is_on_disk_before_its_name_is_and_new_folders_are_too() {
    query in.csv 5
    FAULT_TRACE=trace puzzlebatch-faulty solve benevolent-josephus in.csv -o a/b/r.csv
    sed "s|$(pwd -P)|.|" trace | uniq >steps
    is steps 'fsync .' 'fsync ./a' 'write ./a/b/.puzzlebatch/r.csv.tmp' \
        'fsync ./a/b/.puzzlebatch/r.csv.tmp' \
        'write ./a/b/.puzzlebatch/r.csv.state' 'rename a/b/.puzzlebatch/r.csv.tmp a/b/r.csv' 'fsync ./a/b' \
        'write ./a/b/.puzzlebatch/r.csv.state'
}

test_the_report_is_locked_while_a_row_is_added() {
    set_up
    exec 7>>report.csv
    flock 7
    start puzzlebatch run --report report.csv job.yaml 7>&-
    eventually is_waiting_for_a_lock "$pid"
    is report.csv
    flock -u 7
    ends 0
    counts 1 report.csv ,done,
}

test_half_a_row_of_the_report_is_taken_back() {
    write_job
    query inbox/a.csv 5
    { echo time,input,output,status,rows,bad,wrong,seconds,memo_hits,memo_misses && seq 260; } | tee earlier >report.csv
    expect 3 bash -c 'ulimit -f 1; puzzlebatch run --report report.csv job.yaml'
    has err 'cannot write the report'
    cmp report.csv earlier
}

test_an_input_that_becomes_a_pipe_fails_and_is_not_waited_for() {
    set_up
    start_paused
    mkfifo pipe
    mv pipe inbox/a.csv
    rm paused
    ends 3
    has log 'no longer a regular file'
    cmp results/a.csv old
}

test_update_skips_a_result_in_the_making_and_a_plain_run_waits() {
    set_up
    start_paused --update
    local first=$pid
    expect 0 puzzlebatch run -v --update job.yaml
    has err 'another process is answering it'
    start puzzlebatch run job.yaml
    eventually is_waiting_for_a_lock "$pid"
    cmp results/a.csv old
    rm paused
    ends 0 "$first"
    ends 0
    cmp results/a.csv new
}

test_overlapping_runs_make_each_result_once() {
    local processes=()
    write_job
    for name in {1..40}; do query "inbox/$name.csv" 5; done
    for _ in 1 2 3; do
        start puzzlebatch run --update --report report.csv job.yaml
        processes+=("$pid")
    done
    for pid in "${processes[@]}"; do ends 0; done
    counts 40 report.csv ,done,
    counts 1 report.csv status
}

test_an_input_that_changes_while_it_is_read_is_read_again() {
    set_up
    start_paused --update
    query inbox/a.csv 7
    rm paused
    ends 0
    pays results/a.csv 7 14
}

test_an_input_that_changes_and_is_then_moved_away_is_not_answered() {
    set_up
    start_paused
    query inbox/a.csv 7
    mv inbox/a.csv moved.csv
    rm paused
    ends 3
    cmp results/a.csv old
}

test_an_input_that_keeps_growing_is_never_current() {
    set_up
    expect 3 env FAULT_GROW=inbox/a.csv puzzlebatch-faulty run job.yaml
    has err 'changed while it was read'
    expect 0 env FAULT_GROW=inbox/a.csv puzzlebatch-faulty run --update job.yaml
    cmp results/a.csv old
    puzzlebatch run --update job.yaml
    puzzlebatch solve benevolent-josephus inbox/a.csv | cmp - results/a.csv
}

test_deleting_the_state_during_a_run_costs_only_a_rerun() {
    set_up
    start_paused
    rm -r results/.puzzlebatch
    mkdir results/.puzzlebatch
    echo "another process's half" >results/.puzzlebatch/a.csv.tmp
    rm paused
    ends 0
    cmp results/a.csv new
}

test_a_stream_cannot_be_taken_back_so_a_changed_input_fails() {
    query in.csv 5
    expect 3 env FAULT_GROW=in.csv puzzlebatch-faulty solve benevolent-josephus in.csv -o /dev/null
    has err 'changed while it was read'
}

test_a_rerun_with_fewer_parts_removes_what_a_kill_left() {
    local output flags
    for output in 'r/{part}.csv' 'r/{part}/a.csv'; do
        for flags in --no-state -q; do
            printf '%s\n' players 5 7 10 >in.csv
            FAULT_KILL=9 puzzlebatch-faulty solve benevolent-josephus in.csv --split 1 -o "$output" $flags || true
            [[ $(find . -name '*.tmp') ]]
            touch 'r/.puzzlebatch.{part}-0123.3.tmp'
            query in.csv 5
            expect 0 puzzlebatch solve benevolent-josephus in.csv --split 1 -o "$output" $flags
            no_temporaries
            rm -r r
        done
    done
}

test_a_run_spares_the_temporary_file_of_another_that_has_no_state() {
    query in.csv 5
    FAULT_PAUSE=paused start puzzlebatch-faulty solve benevolent-josephus in.csv -o a.csv --no-state
    eventually test -e paused
    expect 0 puzzlebatch solve benevolent-josephus in.csv -o b.csv
    rm paused
    ends 0
    pays a.csv 5 8
}

test_a_result_is_written_where_no_mode_can_be_set() {
    query in.csv 5
    FAULT_CHMOD=1 expect 0 puzzlebatch-faulty solve benevolent-josephus in.csv -o a.csv
    query in.csv 10
    FAULT_CHMOD=1 expect 0 puzzlebatch-faulty solve benevolent-josephus in.csv -o a.csv
    pays a.csv 10 13
}

run_tests
