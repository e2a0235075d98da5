#!/usr/bin/env bash
# Many results share one wait for the disk, and none is less safe or much later for that.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# write_jobs COUNT PLAYERS: as many results each from inputs, from parts of one, and from a grid.
write_jobs() {
    local i
    mkdir -p inbox/{a,b}
    for ((i = 1; i <= $1; i++)); do query "inbox/$([[ $i == *[13579] ]] && echo a || echo b)/$i.csv" "$2"; done
    query long.csv "$(seq "$2" $(($2 + $1 - 1)))"
    printf '%s\n' 'tasks:' \
        "- {puzzle: benevolent-josephus, input: 'inbox/*/*.csv', output: 'made/{dir}/{stem}.csv'}" \
        "- {puzzle: benevolent-josephus, input: long.csv, split: 1, output: 'made/parts/{part}.csv'}" \
        "- {puzzle: benevolent-josephus, grid: {n: $2..$(($2 + $1 - 1))}, split: 1, output: 'made/grid/{part}.csv'}" \
        >job.yaml
}

# Reads a trace. Parts of an input share the stamp that makes them current.
check_order() {
    sed "s|$(pwd -P)/||" "$1" | awk '
        function folder(path) { sub("/[^/]*$", "", path); return path }
        function fault(text) { print text; is_faulty = 1 }
        $1 == "write" && $2 ~ /tmp$/ { is_synced[$2] = 0 }
        $1 == "fsync" { is_synced[$2] = 1; for (path in unsynced) if (folder(path) == $2) delete unsynced[path] }
        $1 == "rename" {
            if (!is_synced[$2]) fault($3 " is renamed before it is on disk")
            stamp = $2
            sub("([.][0-9]+)?[.]tmp$", ".state", stamp)
            unsynced[$3] = unstamped[$3] = stamp
            renames++
        }
        $1 == "write" && $2 ~ /state$/ {
            for (path in unsynced) if (unsynced[path] == $2) fault(path " is stamped before its folder is on disk")
            for (path in unstamped) if (unstamped[path] == $2) delete unstamped[path]
        }
        END { for (path in unstamped) fault(path " has no stamp"); print renames " renames"; exit is_faulty }'
}

test_each_file_is_on_disk_before_its_rename_and_its_folder_before_its_stamp() {
    write_jobs 150 5
    FAULT_TRACE=trace puzzlebatch-faulty run job.yaml
    expect 0 check_order trace
    is out '450 renames'
    counts 1 <(grep 'fsync .*/made/parts$' trace) fsync
    (($(grep -cE 'fsync .*/made/(a|b|grid)$' trace) < 300))
}

test_the_check_of_that_order_can_fail() {
    printf '%s\n' 'write o/.p/a.tmp' 'rename o/.p/a.tmp o/a' 'write o/.p/a.state' >trace
    expect 1 check_order trace
    has out 'renamed before'
    has out 'stamped before'
}

# Makes the folders old and new of all results, and leaves the old ones in place.
make_old_and_new() {
    write_jobs 3 7
    puzzlebatch run --no-state job.yaml
    mv made new
    write_jobs 3 5
    puzzlebatch run job.yaml
    cp -a made old
    write_jobs 3 7
}

each_is_old_or_new() {
    local path
    for path in $(cd new && find . -type f); do
        cmp -s "made/$path" "old/$path" || cmp "made/$path" "new/$path"
    done
}

# With no backup of a result of our own, and no temporary file.
recovers() {
    puzzlebatch run --update job.yaml 2>messages
    is messages
    diff -r -x .puzzlebatch made new
    no_temporaries
}

test_a_kill_at_any_step_tears_nothing() {
    local step status=137
    make_old_and_new
    for ((step = 1; status == 137; step++)); do
        rm -r made && cp -a old made
        FAULT_KILL=$step puzzlebatch-faulty run -j1 --update job.yaml && status=0 || status=$?
        each_is_old_or_new
        recovers
    done
    [[ $status == 0 && $step -gt 45 ]]
}

test_a_full_disk_at_any_step_fails_only_the_results_that_it_meets() {
    local step
    make_old_and_new
    for ((step = 1; ; step++)); do
        rm -r made && cp -a old made
        FAULT_FULL=$step puzzlebatch-faulty run -j1 job.yaml 2>told || true
        [[ -s told ]] || break
        has told 'No space left on device'
        each_is_old_or_new
        no_temporaries
        if grep -q 'inbox/.*cannot write' told; then counts 1 <(diff -rq -x .puzzlebatch made new) differ; fi
        recovers
    done
    ((step > 45))
}

# a.csv is quick, and has a bad row. b.csv takes centuries.
write_quick_and_slow() {
    mkdir inbox
    printf '%s\n' n,step 41,3 x,1 >inbox/a.csv
    printf '%s\n' n,step 9000000000000000000,9000000000000000000 >inbox/b.csv
    echo "tasks: [{puzzle: josephus, input: 'inbox/*.csv', output: 'results/{stem}.csv', max_steps: 9e18}]" >job.yaml
}

test_a_slow_row_holds_back_no_earlier_result_or_message() {
    needs_prompt_signals
    write_quick_and_slow
    start puzzlebatch run --report report.csv job.yaml
    eventually has log 'a.csv:3'
    has results/a.csv 41,3,31,
    has report.csv a.csv,done
    kill "$pid"
    ends 143
    no_temporaries
}

test_the_daemon_renames_a_result_before_it_begins_the_next() {
    write_job
    for name in {1..5}; do query "inbox/$name.csv" 5; done
    FAULT_TRACE=trace start puzzlebatch-faulty watch --settle 0 job.yaml
    eventually counts 5 log '1 row'
    awk '$1 == "rename" || $1 == "write" && $2 ~ /tmp$/ { print $1 }' trace | uniq | paste -s >steps
    is steps "$(printf 'write\nrename\n%.0s' {1..5} | paste -s)"
}

test_a_result_that_another_process_has_locked_holds_back_no_earlier_one() {
    write_job
    query inbox/a.csv 5
    query inbox/b.csv 7
    mkdir -p results/.puzzlebatch
    exec 7>results/.puzzlebatch/b.csv.state
    flock 7
    start puzzlebatch run job.yaml 7>&-
    eventually is_waiting_for_a_lock "$pid"
    pays results/a.csv 5 8
    flock -n results/.puzzlebatch/a.csv.state true
    flock -u 7
    ends 0
    pays results/b.csv 7 14
}

test_messages_and_the_report_keep_the_order_of_the_inputs() {
    write_job 'failure_note: failed/{stem}.txt'
    for name in {100..399}; do
        case $((name % 3)) in
        0) query "inbox/$name.csv" x ;;
        1) echo 'no header' >"inbox/$name.csv" ;;
        2) query "inbox/$name.csv" 5 ;;
        esac
    done
    expect 3 puzzlebatch run -v --report report.csv job.yaml
    diff <(grep -o 'inbox/[0-9]*' err | uniq) <(printf 'inbox/%s\n' {100..399})
    diff <(grep -o 'inbox/[0-9]*' report.csv) <(printf 'inbox/%s\n' {100..399})
}

test_a_batch_fits_into_few_descriptors() {
    write_jobs 60 5
    expect 0 bash -c 'ulimit -n 20; puzzlebatch run job.yaml'
    [[ $(find made -name '*.csv' | wc -l) == 180 ]]
}

run_tests
