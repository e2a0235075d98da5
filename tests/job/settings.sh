#!/usr/bin/env bash
# Settings that would do something other than what they seem to.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

write_task() {
    query in.csv 5
    printf '%s\n' tasks: '- puzzle: benevolent-josephus' '  input: in.csv' "${@/#/  }" >job.yaml
}

# shellcheck disable=SC2016 # nothing is to be expanded
test_a_path_that_was_meant_to_be_expanded_is_refused_unless_it_exists() {
    local path
    query in.csv 5
    for path in '$HOME/a.csv' '${X}.csv' '{name}.ans' '{stem}-{date}' '%TEMP%/a' '~lee/a' 'a\b' '*.x'; do
        refuses 'that very name' solve benevolent-josephus in.csv -o "$path"
    done
    write_task 'output: r'
    refuses 'that very name' run job.yaml --report '$HOME/runs.csv'
    mkdir '$HOME'
    expect 0 puzzlebatch solve benevolent-josephus in.csv -o '$HOME/5$ 10%.csv'
    pays '$HOME/5$ 10%.csv' 5 8
}

test_yaml_s_null_and_block_scalars_are_no_file_names() {
    local value
    for value in '~' null NULL $'|\n    a.csv' $'>\n    a.csv'; do
        write_task "output: $value"
        expect 2 puzzlebatch run job.yaml
    done
    write_task "output: 'null'"
    expect 0 puzzlebatch run job.yaml
    pays null 5 8
}

test_the_merge_key_shares_settings_and_a_task_s_own_win() {
    query in.csv 5
    printf '%s\n' tasks: '- &first {puzzle: benevolent-josephus, input: in.csv, output: a}' \
        '- &second {output: b, <<: *first, answers: rounds}' \
        '- {<<: [{answers: finalists}, *second], output: c}' >job.yaml
    expect 0 puzzlebatch run job.yaml
    pays a 5 8
    is b players,rounds,error 5,2,
    is c players,finalists,error 5,3,
}

test_a_key_with_no_effect_is_warned_of() {
    local flags
    for flags in --tolerance=1 --digits=3 --decimals=2 '--expect=players --tolerance=1'; do
        # shellcheck disable=SC2086 # the flags are meant to split
        solves 0 'players\n' $flags
        has err 'has no effect'
    done
    expect 0 puzzlebatch solve josephus --grid players=5 --grid step=2 --defaults turn=1 --defaults interval=3
    has err 'turn in defaults has no effect'
    has err 'interval in defaults has no effect'
    solves 0 'players\n5\n' --max-steps 9
    is err
}

test_an_input_s_name_cannot_send_its_result_elsewhere() {
    query ./-.csv 5
    expect 0 puzzlebatch solve benevolent-josephus ./-.csv -o '{stem}'
    is out
    pays ./- 5 8
    mkdir in
    query in/...csv 5
    query in/..csv 5
    expect 3 puzzlebatch solve benevolent-josephus 'in/.*.csv' -o 'to/{stem}/r.csv'
    counts 2 err 'outside its place'
    absent r.csv
}

test_the_report_shows_control_characters_as_text() {
    write_job
    query $'inbox/a\e[2J\n.csv' 5
    puzzlebatch run --report report.csv job.yaml
    has report.csv ',inbox/a\x1b[2J\x0a.csv,results/a\x1b[2J\x0a.csv,done'
}

test_a_closed_folder_under_a_glob_is_reported() {
    mkdir -p s/a s/b
    query s/a/r.csv 5
    query s/b/r.csv 5
    chmod 0 s/b
    expect 3 unprivileged puzzlebatch solve benevolent-josephus 's/*/r.csv'
    has err 's/b/r.csv: cannot read: Permission denied'
    pays out 5 8
}

test_a_message_names_the_column_that_is_at_fault() {
    printf 'who,claim\nS1,3\n' >in.csv
    expect 3 puzzlebatch solve josephus in.csv --defaults players=5 --defaults interval=2 --expect clam
    is err 'puzzlebatch: in.csv:1: there is no column clam among who, claim'
    refuses 'header: there is no column for players among n; n has been given another use' \
        solve josephus --header n --columns start=n --defaults interval=2
}

test_a_setting_is_never_taken_for_a_rounded_cell() {
    expect 0 puzzlebatch solve josephus --max-steps 1.2345e11 --grid players=1.2345e11 \
        --defaults interval=1 --defaults start=1.2345e11
    column_is survivor 123449999999
}

test_an_unknown_key_or_flag_gets_the_nearest_few() {
    refuses 'the nearest are --' solve josephus --zzzzz
    [[ $(grep -o -e ' --[a-z]' err | wc -l) == 4 ]]
    write_job 'zzzzz: 1'
    refuses 'the nearest are' run job.yaml
    [[ $(tr -cd , <err) == ,, ]]
}

run_tests
