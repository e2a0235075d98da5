#!/usr/bin/env bash
# status: how a job stands, from what is stored.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# stands STATUS ROW...
stands() {
    expect "$1" puzzlebatch status job.yaml
    is out input,output,state,rows,bad,wrong,reason "${@:2}"
    is err
}

is_failed() {
    puzzlebatch status job.yaml >now || true
    grep "^$1,.*,failed," now
}

snapshot() {
    find . ! -name out ! -name err ! -name '*.snapshot' ! -name . -printf '%p %s %T@ %C@\n' | sort
}

test_each_input_is_due_and_then_current() {
    write_job
    query inbox/a.csv 5
    printf '%s\n' players 5 7 10 >inbox/b.csv
    stands 0 inbox/a.csv,results/a.csv,due,,,, inbox/b.csv,results/b.csv,due,,,,
    absent results
    expect 0 puzzlebatch run job.yaml
    stands 0 inbox/a.csv,results/a.csv,current,1,0,0, inbox/b.csv,results/b.csv,current,3,0,0,
    query inbox/a.csv 10
    echo note >>results/b.csv
    stands 0 inbox/a.csv,results/a.csv,due,,,, inbox/b.csv,results/b.csv,due,,,,
}

test_the_reason_is_that_of_the_first_bad_row() {
    write_job 'expect: claim'
    printf '%s\n' players,claim 5,1 5,8 x,1 y,1 >inbox/a.csv
    printf '%s\n' players,claim 5,1 >inbox/b.csv
    expect 1 puzzlebatch run job.yaml
    expect 1 puzzlebatch status job.yaml
    has out "inbox/a.csv,results/a.csv,current,4,2,1,\"line 4: players: 'x' is not a"
    grep -x inbox/b.csv,results/b.csv,current,1,0,1, out
    printf '%s\n' players,claim 5,8 | tee inbox/a.csv >inbox/b.csv
    expect 0 puzzlebatch run --update job.yaml
    stands 0 inbox/a.csv,results/a.csv,current,1,0,0, inbox/b.csv,results/b.csv,current,1,0,0,
    absent results/.puzzlebatch/a.csv.faults
}

test_a_failure_stands_until_its_input_or_its_task_changes() {
    write_job
    query inbox/a.csv 5
    expect 0 puzzlebatch run job.yaml
    printf '%s\n' size 5 >inbox/a.csv
    expect 3 puzzlebatch run --update job.yaml
    expect 3 puzzlebatch status job.yaml
    has out 'inbox/a.csv,results/a.csv,failed,,,,"no header: wanted the columns players'
    write_job 'columns: {players: size}'
    stands 0 inbox/a.csv,results/a.csv,due,,,,
    write_job
    query inbox/a.csv 7
    stands 0 inbox/a.csv,results/a.csv,due,,,,
}

test_a_failure_is_forgotten_after_a_success_or_with_its_input() {
    write_job
    query inbox/a.csv 5
    echo nothing >inbox/b.csv
    mkdir -p results/.puzzlebatch
    expect 3 env FAULT_FULL=1 puzzlebatch-faulty run job.yaml
    is_failed inbox/a.csv
    rm inbox/b.csv
    expect 0 puzzlebatch run --update job.yaml
    [[ $(ls results/.puzzlebatch) == a.csv.state ]]
}

test_a_result_that_is_current_stays_so_when_a_rerun_fails() {
    write_job
    query inbox/a.csv 0
    expect 1 puzzlebatch run job.yaml
    expect 3 env FAULT_FULL=1 puzzlebatch-faulty run job.yaml
    expect 1 puzzlebatch status job.yaml
    has out ,current,1,1,0,
}

test_what_fails_untried_needs_no_run() {
    write_job
    sed -i "s|inbox/\*.csv|['inbox/*', 'lost/*', gone.csv]|" job.yaml
    query inbox/a.csv 5
    query inbox/a.txt 5
    expect 3 puzzlebatch status job.yaml
    counts 4 out ,failed,
    has out 'cannot read the folder lost/'
}

test_a_file_that_no_task_reads_is_unread() {
    mkdir -p inbox/deep
    printf '%s\n' 'tasks:' '  - {puzzle: benevolent-josephus, input: inbox/*.csv, output: "inbox/{stem}.out"}' \
        '  - {puzzle: benevolent-josephus, input: ./inbox/*.tsv, output: "b/{stem}.csv"}' >job.yaml
    query inbox/a.csv 5
    query inbox/b.tsv 5
    touch inbox/{=c.xls,.hidden,d.csv.part,a.out.~1~,deep/e.txt}
    mkfifo inbox/pipe.csv
    expect 0 puzzlebatch run job.yaml
    stands 0 inbox/a.csv,inbox/a.out,current,1,0,0, ./inbox/b.tsv,b/b.csv,current,1,0,0, \
        inbox/=c.xls,,unread,,,, inbox/pipe.csv,,unread,,,,
}

test_names_stay_text() {
    echo "tasks: [{puzzle: benevolent-josephus, input: '*.csv', output: 'r/{stem}.csv'}]" >job.yaml
    touch $'=1\e.txt'
    expect 0 puzzlebatch status job.yaml
    has out "'=1\\x1b.txt,,unread"
    lacks out job.yaml
}

test_parts_tables_grids_and_later_tasks_have_their_rows() {
    write_job 'expect: claim' 'split: 1' 'scores: scores.csv'
    sed -i 's/{stem}/{stem}-{part}/' job.yaml
    echo "  - {puzzle: benevolent-josephus, grid: {players: 1..3}, split: 2, output: 'g/{part}.csv'}
  - {puzzle: benevolent-josephus, input: g/1.csv, output: again.csv}" >>job.yaml
    printf '%s\n' players,claim 5,8 5,1 >inbox/a.csv
    expect 0 puzzlebatch status job.yaml
    column_is state due due due due due
    expect 1 puzzlebatch run job.yaml
    stands 1 'inbox/a.csv,results/a-{part}.csv,current,2,0,1,' 'inbox/*.csv,scores.csv,current,1,0,0,' \
        ,g/1.csv,current,2,0,0, ,g/2.csv,current,1,0,0, g/1.csv,again.csv,current,2,0,0,
}

test_it_writes_nothing_and_reads_no_stream() {
    write_job 'failure_note: notes/{stem}.txt'
    echo "  - {puzzle: benevolent-josephus, input: '-', output: '-'}" >>job.yaml
    echo nothing >inbox/a.csv
    expect 3 puzzlebatch run job.yaml
    query inbox/b.csv 5
    touch results/.puzzlebatch/left.tmp
    snapshot >before.snapshot
    printf 'players\n5\n' | { expect 3 puzzlebatch status job.yaml && cat >rest.snapshot; }
    snapshot | diff before.snapshot -
    is rest.snapshot players 5
}

test_after_a_kill_it_calls_current_just_what_an_update_skips() {
    local point status=137
    write_job
    for ((point = 1; status == 137; point++)); do
        query inbox/a.csv 5
        expect 0 puzzlebatch run job.yaml
        printf '%s\n' players 0 7 >inbox/a.csv
        status=0
        FAULT_KILL=$point puzzlebatch-faulty run job.yaml || status=$?
        puzzlebatch status job.yaml >before || true
        puzzlebatch run --update -v job.yaml 2>log || true
        if grep -q skipped log; then has before ,current,2,1,0,; else has before ,due,,,,; fi
    done
    ((point > 5))
}

test_it_runs_beside_a_daemon_that_holds_a_lock() {
    write_job
    query inbox/a.csv 5
    start env FAULT_PAUSE=paused puzzlebatch-faulty watch --settle 0 job.yaml
    eventually test -e paused
    has log 'job.yaml: started watching'
    stands 0 inbox/a.csv,results/a.csv,due,,,,
    rm paused
    echo nothing >inbox/b.csv
    eventually is_failed inbox/b.csv
    has now inbox/a.csv,results/a.csv,current,1,0,0,
}

test_the_reasons_of_a_private_input_are_private() {
    write_job
    query inbox/a.csv secret
    echo secret >inbox/b.csv
    chmod 600 inbox/*
    expect 3 puzzlebatch run job.yaml
    grep -rl secret results >holders
    [[ $(wc -l <holders) == 3 && $(xargs stat -c %a <holders | sort -u) == 600 ]]
    chmod 0 results/.puzzlebatch/*.fa*
    expect 3 unprivileged puzzlebatch status job.yaml
    has out 'a.csv,current,1,,,"some rows are bad or wrong, but cannot read'
    has out 'b.csv,failed,,,,"cannot read results/.puzzlebatch/b.csv.failure'
}

test_the_reasons_of_private_questions_are_private() {
    write_job 'questions: q.csv' 'scores: s.csv'
    printf '%s\n' id,answer 1,8 >inbox/a.csv
    printf '%s\n' id,players 1,5 >q.csv
    chmod 600 q.csv
    expect 0 puzzlebatch run job.yaml
    printf '%s\n' id,players secret,5 secret,7 >q.csv
    expect 3 puzzlebatch run --update job.yaml
    grep -rl secret .puzzlebatch results >holders
    [[ $(wc -l <holders) == 2 && $(xargs stat -c %a <holders | sort -u) == 600 ]]
}

test_a_state_that_cannot_be_read_is_not_called_due() {
    write_job
    query inbox/a.csv 5
    expect 0 puzzlebatch run job.yaml
    chmod 0 results/.puzzlebatch
    expect 3 unprivileged puzzlebatch status job.yaml
    has out 'which tells how it stands: Permission denied'
}

test_an_input_whose_folder_is_closed_is_due_with_that_reason() {
    write_job
    query inbox/a.csv 5
    mkdir -m 555 results
    expect 3 unprivileged puzzlebatch run job.yaml
    expect 0 unprivileged puzzlebatch status job.yaml
    has out 'due,,,,cannot write results/a.csv: Permission denied'
}

test_new_questions_or_more_time_make_a_failed_input_due() {
    local keys=('questions: q.csv' 'failure_note: notes/{stem}.txt')
    write_job "${keys[@]}" 'time_limit: 100'
    printf '%s\n' id,answer 1,8 >inbox/a.csv
    echo nothing >q.csv
    expect 3 puzzlebatch run job.yaml
    is_failed inbox/a.csv
    write_job "${keys[@]}" 'time_limit: 200'
    stands 0 inbox/a.csv,results/a.csv,due,,,,
    write_job "${keys[@]}" 'time_limit: 100'
    printf '%s\n' id,players 1,5 >q.csv
    stands 0 inbox/a.csv,results/a.csv,due,,,,
}

test_a_torn_record_is_not_believed() {
    write_job
    query inbox/a.csv 0
    echo nothing >inbox/b.csv
    expect 3 puzzlebatch run job.yaml
    truncate -s -3 results/.puzzlebatch/*.fa*
    expect 1 puzzlebatch status job.yaml
    column_is state current due
    column_is bad '' ''
}

test_of_release_1_3_a_result_is_due_and_a_noted_failure_stands() {
    cp -R --no-preserve=mode "$SOURCE"/tests/data/release-1.3/. .
    mv sheets/state sheets/.puzzlebatch
    mv marked/state marked/.puzzlebatch
    "${PYTHON:-/usr/bin/python3}" -B "$SOURCE/tests/support/restamp.py" sheets marked c.txt=inbox/c.csv
    expect 3 puzzlebatch status job.yaml
    column_is state due due due due due failed due
    has out 'failed,,,,"c.csv: no header'
}

run_tests
