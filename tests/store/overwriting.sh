#!/usr/bin/env bash
# Results that lie among the user's own files: a name alone never makes a file ours.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

pay() {
    expect "$1" puzzlebatch solve benevolent-josephus "${@:2}"
}

test_results_may_not_lie_among_the_inputs() {
    mkdir in
    query in/week.csv 5
    refuses 'could have the same name as in/**/*.csv' \
        solve benevolent-josephus 'in/**/*.csv' --split 100 -o 'in/{dir}/{stem}-{part}.csv'
    refuses 'be read as, the input in/**/*.csv' \
        solve benevolent-josephus 'in/**/*.csv' -o 'in/{dir}/{stem}.out.csv' --no-state
}

test_two_stars_do_not_enter_the_folder_of_the_results_or_notes() {
    query week.csv 5
    echo nothing >bad.csv
    local flags=('**/*.csv' -o 'results/{dir}/{stem}.csv' --failure-note 'notes/{dir}/{stem}.csv')
    pay 3 "${flags[@]}"
    rm -r results/.puzzlebatch notes/.puzzlebatch bad.csv
    pay 0 "${flags[@]}"
    is err
    pays results/week.csv 5 8
    absent results/results
    absent results/notes
}

test_a_result_does_not_replace_an_input_in_a_linked_folder() {
    mkdir -p in/a results
    ln -s ../results in/b
    query in/a/week.csv 5
    query results/a.csv 10
    pay 3 'in/*/*.csv' -o 'results/{dir}.csv'
    is results/a.csv players 10
}

test_scores_and_parts_do_not_replace_each_other() {
    local flags=('in/*.csv' --expect claim --split 9 -o 'results/{stem}_{part}.csv' --scores 'results/{stem}.csv')
    mkdir in
    printf 'players,claim\n5,8\n' | tee in/week.csv >in/week_1.csv
    pay 3 "${flags[@]}"
    has err 'results/week_1.csv would also be a result of in/week_1.csv'
    has results/week_1.csv score
    rm -r results
    mv in/week_1.csv later
    pay 0 "${flags[@]}"
    mv later in/week_1.csv
    pay 3 "${flags[@]}"
    has results/week_1.csv payment
    rm in/week.csv
    pay 3 "${flags[@]}"
    has results/week_1.csv payment
}

with_note=('in/*.csv' -o 'results/{stem}.csv' --failure-note 'in/{stem}.txt')

test_a_user_s_file_in_the_place_of_a_note_stays() {
    mkdir in
    echo 'week.csv: ask about this' >in/week.txt
    query in/week.csv 5
    pay 0 "${with_note[@]}"
    is err
    echo nothing >in/week.csv
    pay 3 "${with_note[@]}"
    has err 'no failure note is written, since in/week.txt is not one of ours'
    is in/week.txt 'week.csv: ask about this'
}

test_a_note_that_was_edited_stays_and_one_that_was_copied_goes() {
    mkdir in
    echo nothing | tee in/a.csv >in/b.csv
    pay 3 "${with_note[@]}"
    echo 'I have asked.' >>in/a.txt
    mv in first
    cp -r first in
    query in/a.csv 5
    query in/b.csv 5
    pay 0 "${with_note[@]}"
    has in/a.txt 'I have asked.'
    absent in/b.txt
}

test_another_task_s_result_is_no_note() {
    mkdir in
    query in/week.csv 5
    pay 0 in/week.csv -o in/week.txt
    pay 0 "${with_note[@]}"
    pays in/week.txt 5 8
}

test_a_failing_input_is_not_saved_over_a_case_or_the_solution() {
    echo 41 3 >a.in
    echo 'echo 99' >solution
    ln -s a.in link
    local path
    for path in a.in link solution; do
        refuses 'which the test needs' test josephus '*.in' --save $path -- sh solution
    done
    is a.in '41 3'
}

test_braces_give_alternatives() {
    mkdir -p in/a in/b in/c
    query in/a/one.csv 5
    echo '{"players":10}' >in/b/one.jsonl
    query in/c/one.csv 7
    pay 0 'in/{a,b}/*.{csv,{xlsx,jsonl}}' -o 'results/{dir}/{stem}.csv'
    pays results/a/one.csv 5 8
    pays results/b/one.csv 10 13
    absent results/c
    query '{a,b}.csv' 5
    pay 0 '{a,b}.csv'
    pays out 5 8
    refuses 'more than 1024 paths' solve josephus "$(printf '{a,b}%.0s' {1..11})"
}

test_inputs_of_one_stem_are_told_apart_by_their_extensions() {
    mkdir in
    query in/monday.csv 5
    echo '{"players":10}' >in/monday.jsonl
    pay 3 'in/*' -o 'results/{stem}.csv'
    has err 'as {ext} may give'
    pay 0 'in/*' -o 'results/{stem}-{ext}.csv'
    pays results/monday-jsonl.csv 10 13
    pay 0 'in/*' -o 'results/{stem}.{ext}'
    pays results/monday.csv 5 8
    is results/monday.jsonl '{"players":10,"payment":13,"error":null}'
}

test_braces_name_files_as_a_shell_would_unless_a_folder_has_them() {
    mkdir a b 'x{a,b}'
    query a/one.csv 5
    query 'x{a,b}/one.csv' 10
    pay 3 '{a,b}/one.csv' -o 'results/{dir}/{stem}.csv'
    has err 'b/one.csv: cannot read'
    pays results/a/one.csv 5 8
    pay 0 'x{a,b}/*.csv'
    pays out 10 13
    echo 41 3 >a/one.in
    expect 0 puzzlebatch test josephus 'a/*.{txt,in,dat}' -- echo 31
    expect 3 puzzlebatch test josephus 'a/*.{txt,dat}' -- echo 31
}

test_no_state_leaves_only_the_results() {
    expect 0 puzzlebatch solve josephus players=1..4 interval=2 --format judge --answers none --split 2 \
        -o 'data/{part}.in' --no-state
    expect 0 puzzlebatch solve josephus 'data/*.in' --format judge --split 1 -o 'data/{stem}/{part}.ans' --no-state
    is data/2/1.ans 3
    mkdir inbox
    printf 'players,claim\n5,8\n' >inbox/a.csv
    echo nothing >inbox/b.csv
    write_job 'expect: claim' 'scores: scores.csv' 'failure_note: results/{stem}.txt'
    expect 3 puzzlebatch run --no-state job.yaml
    has results/a.csv 5,8,8,ok
    has results/b.txt b.csv
    has scores.csv 1,1
    expect 1 puzzlebatch test josephus players=2 interval=2 --save data/least.in -- echo 9
    [[ ! $(find . -name '.puzzlebatch*') ]]
    refuses 'does not go with --update' run --no-state --update job.yaml
}

test_without_state_a_table_of_scores_waits_for_all_its_inputs() {
    mkdir inbox
    printf 'players,claim\n5,8\n' | tee inbox/a.csv >inbox/b.csv
    write_job 'expect: claim' 'scores: scores.csv' "scores_by: ['{stem}']"
    expect 0 puzzlebatch run --no-state job.yaml
    cp scores.csv before.csv
    touch -d '1 hour ago' inbox/a.csv
    expect 0 puzzlebatch run --no-state --settle 600 job.yaml
    has err 'scores.csv is not written'
    cmp scores.csv before.csv
    has scores.csv b,1,1
}

test_dir_is_said_to_be_empty_for_files_that_are_named() {
    mkdir red blue
    printf 'players,claim\n5,8\n' | tee red/a.csv >blue/b.csv
    local flags=(--expect claim -o 'marked/{stem}.csv' --scores - --scores-by '{dir}')
    expect 0 puzzlebatch solve benevolent-josephus red/a.csv blue/b.csv "${flags[@]}"
    has err '{dir} is empty'
    expect 0 puzzlebatch solve benevolent-josephus '{red,blue}/*.csv' "${flags[@]}"
    lacks err '{dir}'
    has out blue,1,1
}

test_a_result_without_state_is_whole_and_is_not_taken_for_current() {
    write_job
    query inbox/a.csv 5
    expect 0 puzzlebatch run job.yaml
    query other.csv 10
    expect 0 puzzlebatch solve benevolent-josephus other.csv -o results/a.csv --no-state
    expect 3 puzzlebatch solve benevolent-josephus players=9,0 --on-error stop -o results/a.csv --no-state
    pays results/a.csv 10 13
    no_temporaries
    expect 0 puzzlebatch run --update job.yaml
    pays results/a.csv 5 8
}

run_tests
