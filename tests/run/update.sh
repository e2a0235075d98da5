#!/usr/bin/env bash
# What is current, and the other flags of run.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# passes STATUS...: one --update pass, whose report must have these statuses.
passes() {
    rm -f report.csv
    expect 0 puzzlebatch run --update --report report.csv job.yaml
    cut -d, -f4 report.csv >statuses
    is statuses status "$@"
}

set_up() {
    write_job
    query inbox/a.csv 5
    puzzlebatch run job.yaml
    passes skipped
}

write_chain() {
    write_job
    echo "  - {puzzle: benevolent-josephus, input: $1, output: 'again/{stem}.csv'}" >>job.yaml
}

test_an_input_of_the_same_size_and_date_is_answered_again() {
    set_up
    query other.csv 7
    touch -r inbox/a.csv other.csv
    cp -p other.csv inbox/a.csv
    passes 'done'
    pays results/a.csv 7 14
}

test_a_second_write_within_one_tick_of_the_clock_is_answered_again() {
    local players
    write_job
    for players in 5 7; do
        query inbox/a.csv $players
        FAULT_COARSE=1 puzzlebatch-faulty run --update job.yaml
    done
    pays results/a.csv 7 14
}

test_an_edited_or_deleted_result_is_made_again() {
    set_up
    cp -p results/a.csv kept.csv
    tr 8 9 <kept.csv >results/a.csv
    touch -r kept.csv results/a.csv
    passes 'done'
    rm results/a.csv
    passes 'done'
    pays results/a.csv 5 8
}

test_other_settings_make_it_again_and_a_comment_does_not() {
    set_up
    write_job '# a remark'
    passes skipped
    write_job 'answers: [rounds]'
    passes 'done'
}

test_a_record_that_is_not_ours_only_means_not_current() {
    local record=results/.puzzlebatch/a.csv.state spoil
    set_up
    has $record 'format 1'
    for spoil in "sed -i 1s/1/2/ $record" "sed -i 2s/$/x/ $record" "truncate -s 20 $record" \
        "seq 1000 >$record" "rm $record && mkdir $record" 'rm -r results/.puzzlebatch'; do
        sh -c "$spoil"
        passes 'done'
        passes skipped
    done
}

test_a_record_that_another_user_left_is_replaced() {
    local mode
    set_up
    for mode in 444 000; do
        query inbox/a.csv 7
        chmod $mode results/.puzzlebatch/a.csv.state
        expect 0 unprivileged puzzlebatch run --update job.yaml
        passes skipped
    done
}

test_a_skipped_result_adds_nothing_to_the_status() {
    write_job
    query inbox/a.csv 0
    expect 1 puzzlebatch run --update job.yaml
    expect 0 puzzlebatch run --update job.yaml
    is err
}

test_a_fresh_input_is_left_to_settle_and_what_it_feeds_waits() {
    write_chain results/a.csv
    query inbox/a.csv 5
    expect 0 puzzlebatch run -v --update --settle 1000 job.yaml
    has err 'still be arriving'
    has err 'yet to make it'
    absent results
    passes 'done' 'done'
    rm again/a.csv
    expect 0 puzzlebatch run --update --settle 1000 job.yaml
    has again/a.csv 5,8,,8,
}

test_a_dry_run_checks_headers_and_writes_nothing() {
    write_chain "'results/*.csv'"
    query inbox/a.csv 5
    echo junk >inbox/b.csv
    expect 3 puzzlebatch run --dry-run --report report.csv job.yaml
    is out 'inbox/a.csv -> results/a.csv' 'results/a.csv -> again/a.csv'
    has err 'inbox/b.csv: no header'
    absent results
    absent report.csv

    rm inbox/b.csv
    passes 'done' 'done'
    expect 0 puzzlebatch run --dry-run --update job.yaml
    is out
    query inbox/a.csv 7
    expect 0 puzzlebatch run --dry-run --update job.yaml
    is out 'inbox/a.csv -> results/a.csv' 'results/a.csv -> again/a.csv'
}

test_shards_cover_a_job_once_from_any_folder() {
    write_job
    for name in {a..l}; do query "inbox/$name.csv" 5; done
    puzzlebatch run --shard 0/3 --report first.csv job.yaml
    puzzlebatch run --shard 1/3 --report rest.csv "$PWD/job.yaml"
    (cd inbox && puzzlebatch run --shard 2/3 --report ../rest.csv ../job.yaml)
    cat first.csv rest.csv >all.csv
    counts 12 all.csv ,done,
    puzzlebatch run --update --dry-run job.yaml >left
    is left
    # Machines that run different releases must still agree on the shares.
    cut -d, -f3 first.csv | paste -sd' ' >share
    is share 'output results/a.csv results/c.csv results/i.csv'
}

test_a_job_whose_tasks_feed_one_another_cannot_be_sharded() {
    local input
    for input in results/a.csv "'results/*'" "'results/j*v'"; do
        write_chain "$input"
        expect 2 puzzlebatch run --shard 0/2 job.yaml
        has err "reads another's result"
    done
    write_chain "'results/*.tsv'"
    mkdir results
    expect 0 puzzlebatch run --update --shard 0/2 job.yaml
}

test_the_report_has_a_row_per_result() {
    write_job 'expect: claim'
    printf 'players,claim\n5,8\n5,9\n0,0\n' >'inbox/a,b.csv'
    echo junk >inbox/c.csv
    expect 3 puzzlebatch run --report logs/report.csv job.yaml
    sed -E 's/^[0-9-]{10}T[0-9:]{8}Z/T/; s/[0-9]+\.[0-9]{3}/S/' logs/report.csv >found
    is found time,input,output,status,rows,bad,wrong,seconds,memo_hits,memo_misses \
        'T,"inbox/a,b.csv","results/a,b.csv",done,3,1,1,S,0,0' \
        T,inbox/c.csv,results/c.csv,failed,0,0,0,S,0,0
    rm inbox/c.csv
    puzzlebatch run --update --report /dev/stdout job.yaml | cut -d, -f1 >piped
    counts 1 piped time
    expect 3 puzzlebatch run --report /dev/full job.yaml
    has err 'cannot write the report'
}

test_a_dry_run_leaves_pipes_and_streams_alone() {
    mkfifo pipe
    echo "tasks: [{puzzle: new21, input: pipe, output: '-'}]" >job.yaml
    expect 0 timeout 20 puzzlebatch run --dry-run job.yaml
    is out 'pipe -> -'
}

test_what_release_1_0_stored_still_opens() {
    local stored=$SOURCE/tests/data/format-1
    cp -R --no-preserve=mode "$stored"/. .
    mv state results/.puzzlebatch
    expect 1 puzzlebatch run --update --brief-report --report runs.csv job.yaml
    cmp results/a.csv "$stored/results/a.csv"
    tr '\t' , <results/sweep.tsv | cmp - "$stored/results/sweep.tsv"
    expect 0 puzzlebatch run --update --report runs.csv job.yaml
    head -3 runs.csv | cmp - "$stored/runs.csv"
    tail -n +4 runs.csv | cut -d, -f4 >statuses
    is statuses 'done' 'done' skipped skipped
}

restore_release_1_3() {
    cp -R --no-preserve=mode "$SOURCE"/tests/data/release-1.3/. .
    mv sheets/state sheets/.puzzlebatch
    mv marked/state marked/.puzzlebatch
    "${PYTHON:-/usr/bin/python3}" -B "$SOURCE/tests/support/restamp.py" sheets marked
}

test_what_release_1_3_stored_is_known_as_ours() {
    restore_release_1_3
    sed -i 's/5, 10, 7/100/; s|sheets/|./&|' job.yaml
    printf '%s\n' players,claim 7,1 >inbox/a.csv
    echo nothing >inbox/b.csv
    rm sheets/*.csv
    printf '%s\n' players,claim 5,8 >inbox/c.csv
    expect 3 puzzlebatch run --update job.yaml
    lacks err warning
    [[ $(echo sheets/* marked/*) == "sheets/1.csv $(echo marked/{a-1.csv,b-1.csv,b.txt,c-1.csv,scores.csv})" ]]
    is marked/scores.csv stem,rows,ok,wrong,bad,score a,1,0,1,0,0 b,1,1,0,0,1 c,1,1,0,0,1
}

test_the_handouts_of_release_1_3_gain_asks_but_keep_their_questions() {
    restore_release_1_3
    expect 0 puzzlebatch solve benevolent-josephus --grid players=5,10,7 --split 1 --handout true -o 'sheets/{part}.csv'
    has sheets/2.csv ,answer,asks
    lacks err warning
}

test_the_handouts_of_release_1_3_are_marked() {
    restore_release_1_3
    printf '%s\n' set,id,answer 1,1,8 3,1,14 >replies.csv
    expect 0 puzzlebatch solve benevolent-josephus replies.csv --questions 'sheets/*.csv' -o r.csv --scores - \
        --answers payment
    is out rows,ok,wrong,bad,missing,score 2,2,0,0,0,1
}

test_a_split_input_is_current_until_it_or_a_part_changes() {
    local command=(puzzlebatch run --update job.yaml)
    echo "tasks: [{puzzle: benevolent-josephus, input: in.csv, split: 1, output: 'parts/{part}.csv'}]" >job.yaml
    printf '%s\n' players 5 10 7 >in.csv
    expect 0 "${command[@]}"
    stat -c %i parts/*.csv >made
    expect 0 "${command[@]}"
    stat -c %i parts/*.csv | cmp - made
    rm parts/2.csv
    expect 0 "${command[@]}"
    pays parts/2.csv 10 13
    echo spoilt >parts/3.csv
    expect 0 "${command[@]}"
    pays parts/3.csv 7 14
    query in.csv 10
    expect 0 "${command[@]}"
    pays parts/1.csv 10 13
    [[ $(echo parts/*) == 'parts/1.csv parts/3.csv.~1~' ]]
}

test_an_input_settles_by_the_clock_that_dates_it() {
    write_job
    query inbox/a.csv 5
    FAULT_CLOCK=-3600 expect 0 puzzlebatch-faulty run --settle 600 job.yaml
    absent results/a.csv
    FAULT_CLOCK=3600 eventually sh -c 'puzzlebatch-faulty run --settle 0.1 job.yaml && test -e results/a.csv'
    no_temporaries
}

test_a_report_is_added_only_to_a_report() {
    write_job
    query inbox/a.csv 5
    echo name,grade >grades.csv
    refuses 'grades.csv, which is no report' run --report grades.csv job.yaml
    is grades.csv name,grade
    printf '\357\273\277"time","input",output,status,rows,bad,wrong,seconds,memo_hits,memo_misses\r\n' >saved.csv
    expect 0 puzzlebatch run --report saved.csv job.yaml
    has saved.csv inbox/a.csv
}

test_a_dry_run_sees_a_folder_that_cannot_be_written() {
    write_job
    query inbox/a.csv 5
    mkdir -m 555 results
    expect 3 unprivileged puzzlebatch run --dry-run job.yaml
    has err 'cannot write results/a.csv: Permission denied'
    sed -i 's|results/|results/new/|' job.yaml
    expect 3 unprivileged puzzlebatch run --dry-run job.yaml
    chmod 755 results
    expect 0 unprivileged puzzlebatch run --dry-run job.yaml
}

run_tests
