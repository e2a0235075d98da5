#!/usr/bin/env bash
# Jobs as a whole: paths, globs, order, and what one failure costs.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

test_paths_are_relative_to_the_job_and_tasks_run_in_order() {
    mkdir 'a [1]'
    query 'a [1]/round [2].csv' 5
    printf '%s\n' tasks: \
        "- {puzzle: benevolent-josephus, input: 'round [2].csv', output: 'x/y/{stem}.txt'}" \
        "- {puzzle: benevolent-josephus, input: 'x/*/*.txt', output: z, columns: {players: payment}}" \
        >'a [1]/job.yaml'
    expect 0 puzzlebatch run 'a [1]/job.yaml'
    is 'a [1]/z' players,payment,error,payment_2,error_2 5,8,,9,
    is err
}

test_an_invalid_job_writes_nothing() {
    write_job
    query inbox/a.csv 5
    printf '  - puzzle: new21\n    inptu: b.csv\n' >>job.yaml
    expect 2 puzzlebatch run -q job.yaml
    is err "puzzlebatch: job.yaml:6:5: unknown key 'inptu'; did you mean input?"
    absent results
    expect 2 puzzlebatch run missing.yaml
    expect 2 puzzlebatch run inbox
    expect 2 puzzlebatch run /dev/zero
    has err '1 MiB'
}

test_the_job_to_copy_is_valid() {
    cp "$SOURCE/config/job.yaml" .
    mkdir inbox
    printf 'n,k,max_pts\n6,1,10\n' >inbox/a.csv
    expect 0 puzzlebatch run job.yaml
    has results/a.csv 0.6
}

test_one_failed_file_does_not_stop_the_others() {
    write_job
    echo junk >inbox/a.csv
    query inbox/b.csv 0
    query inbox/c.csv 5
    expect 3 puzzlebatch run job.yaml
    absent results/a.csv
    has results/b.csv 'out of range'
    pays results/c.csv 5 8
}

test_a_glob_passes_over_hidden_files_folders_and_pipes() {
    write_job
    query inbox/.a.csv 5
    mkdir inbox/b.csv
    mkfifo inbox/c.csv
    expect 3 puzzlebatch run job.yaml
    has err 'no file matches'
    expect 0 puzzlebatch run --update job.yaml
    rm -r inbox
    expect 3 puzzlebatch run --update job.yaml
    has err 'cannot read the folder inbox/'
}

test_files_that_would_share_a_result_fail() {
    write_job
    sed -i 's/\*.csv/*/' job.yaml
    query inbox/a.csv 5
    query inbox/b.csv 7
    gzip -k inbox/a.csv
    expect 3 puzzlebatch run job.yaml
    counts 2 err 'results/a.csv would also be the result of'
    absent results/a.csv
    pays results/b.csv 7 14
}

test_a_name_that_turns_up_cannot_take_another_file_s_place() {
    write_job
    echo '  - {puzzle: benevolent-josephus, input: own.csv, output: results/a.csv}' >>job.yaml
    mkdir results
    query own.csv 7
    query results/linked.csv 10
    ln -s ../results/linked.csv inbox/z.csv
    for name in a linked report; do query inbox/$name.csv 5; done
    expect 3 puzzlebatch run job.yaml --report results/report.csv
    has err 'inbox/a.csv: results/a.csv is the result of task 2'
    counts 2 err 'would overwrite an input, the job or the report'
    pays results/a.csv 7 14
    is results/linked.csv players 10
    lacks results/report.csv payment
}

test_the_job_is_neither_an_output_nor_the_report() {
    write_job
    expect 2 puzzlebatch run job.yaml --report job.yaml
    expect 2 puzzlebatch run job.yaml --report inbox/report.csv
    sed -i 's|results/.*|job.yaml|' job.yaml
    expect 2 puzzlebatch run job.yaml
    has err 'overwrite the job'
}

test_unreadable_inputs_and_unwritable_folders_fail_alone() {
    write_job
    for name in a b; do query inbox/$name.csv 5; done
    puzzlebatch run job.yaml
    for name in a b; do query inbox/$name.csv 7; done
    chmod 0 inbox/a.csv
    expect 3 unprivileged puzzlebatch run job.yaml
    has err 'inbox/a.csv: cannot read: Permission denied'
    pays results/a.csv 5 8
    pays results/b.csv 7 14

    query inbox/b.csv 10
    chmod a-w results
    expect 3 unprivileged puzzlebatch run job.yaml
    has err 'cannot write results/b.csv: Permission denied'
    pays results/b.csv 7 14
    no_temporaries

    chmod 0 inbox
    expect 3 unprivileged puzzlebatch run --update job.yaml
    has err 'cannot read a folder: Permission denied'
}

run_tests
