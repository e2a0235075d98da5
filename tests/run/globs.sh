#!/usr/bin/env bash
# Which files a wildcard takes.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

test_an_extension_matches_in_any_letter_case() {
    write_job
    query inbox/MONDAY.CSV 5
    expect 0 puzzlebatch run --update job.yaml
    pays results/MONDAY.csv 5 8
    start puzzlebatch watch job.yaml
    query arriving 10
    mv arriving inbox/Tuesday.Csv
    eventually pays results/Tuesday.csv 10 13
}

test_brackets_are_text_where_a_name_has_them() {
    mkdir -p 'Class [2027]' 'all/Set [a]' all/b
    query 'Class [2027]/a.csv' 5
    query 'all/Set [a]/x[1].csv' 10
    query all/b/y.csv 7
    expect 0 puzzlebatch solve benevolent-josephus 'Class [2027]/*.csv'
    pays out 5 8
    expect 0 puzzlebatch solve benevolent-josephus 'a*/Set [a]/*[1].csv'
    pays out 10 13
    expect 0 puzzlebatch solve benevolent-josephus 'all/[ab]/*.csv'
    pays out 7 14
}

test_a_path_that_holds_a_line_end_is_refused() {
    printf '%s\n' 'tasks:' '  - puzzle: josephus' '    input: >' '      inbox/*.csv' '    output: r/{stem}.csv' >job.yaml
    refuses 'input holds a line end' run --update job.yaml
    refuses 'questions holds a line end' solve josephus a.csv --questions $'q.csv\r'
}

test_a_wildcard_passes_over_backups_and_unfinished_uploads() {
    local name
    mkdir in
    query in/a.csv 5
    for name in a.csv.~1~ a.csv~ b.csv.part c.csv.filepart d.csv.crdownload; do query "in/$name" 10; done
    expect 0 puzzlebatch solve benevolent-josephus 'in/*'
    pays out 5 8
    expect 0 puzzlebatch solve benevolent-josephus 'in/*.part'
    pays out 10 13
}

test_many_double_stars_over_a_deep_tree_end() {
    local deep
    deep=$(printf 'd/%.0s' {1..40})
    mkdir -p "$deep"
    query "$deep/a.csv" 5
    expect 0 timeout 60 puzzlebatch solve benevolent-josephus "$(printf '**/d/%.0s' {1..7})*.csv" -o 'r/{stem}.txt'
    pays r/a.txt 5 8
}

test_a_name_is_found_in_a_folder_that_cannot_be_listed() {
    mkdir -p home/ann
    query home/ann/answers.csv 5
    chmod 111 home/ann
    expect 0 unprivileged puzzlebatch solve benevolent-josephus 'home/*/answers.csv'
    pays out 5 8
}

test_brackets_are_text_in_a_folder_that_an_earlier_task_is_to_make() {
    query a.csv 5
    echo "tasks: [{puzzle: benevolent-josephus, input: a.csv, output: 'Marked [2027]/a.csv', answers: []},
        {puzzle: benevolent-josephus, input: 'Marked [2027]/*.csv', output: 'r/{stem}.csv'}]" >job.yaml
    expect 0 puzzlebatch run --update job.yaml
    pays r/a.csv 5 8
}

run_tests
