#!/usr/bin/env bash
# Nothing private gets out through a result, a note or a link.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

sender=61001

has_mode() {
    [[ $(stat -c %a "$2") == "$1" ]] || fail "$2 has the mode $(stat -c %a "$2"), not $1"
}

set_up() {
    umask 022
    write_job 'failure_note: notes/{stem}.txt' "$@"
}

# Only root can make another user's link. link_as USER TARGET NAME
link_as() {
    [[ $EUID == 0 ]] || exit "$SKIPPED"
    ln -s "$2" "$3"
    chown -h "$1" "$3"
}

test_a_new_result_is_no_more_readable_than_its_input() {
    local mode
    set_up
    for mode in 600 400 640 644 666; do install -m $mode <(printf 'players\n5\n') inbox/$mode.csv; done
    expect 0 puzzlebatch run job.yaml
    has_mode 600 results/600.csv
    has_mode 600 results/400.csv
    has_mode 640 results/640.csv
    has_mode 644 results/644.csv
    has_mode 644 results/666.csv
    chmod 644 results/600.csv
    expect 0 puzzlebatch run job.yaml
    has_mode 644 results/600.csv
}

test_a_note_that_may_quote_its_input_is_no_more_readable() {
    set_up
    echo public >inbox/a.csv
    expect 3 puzzlebatch run job.yaml
    has_mode 644 notes/a.txt
    echo secret >inbox/a.csv
    chmod 600 inbox/a.csv
    expect 3 puzzlebatch run job.yaml
    has_mode 600 notes/a.txt
}

test_scores_are_no_more_readable_than_any_input_or_part() {
    set_up 'expect: claim' 'scores: grades.csv' 'split: 1'
    sed -i 's|results/{stem}|&-{part}|' job.yaml
    printf '%s\n' players,claim 5,8 10,13 | tee inbox/a.csv >inbox/b.csv
    chmod 640 inbox/b.csv
    expect 0 puzzlebatch run job.yaml
    has_mode 640 grades.csv
    has_mode 640 results/b-2.csv
    chmod 600 results/a-2.csv
    expect 0 puzzlebatch run --update job.yaml
    stat -c %a results/.puzzlebatch/*.scores | sort >modes
    is modes 600 640
}

test_root_gives_a_new_result_its_input_s_owner_and_not_a_squatter_s() {
    [[ $EUID == 0 ]] || exit "$SKIPPED"
    set_up
    mkdir results
    install -o $sender -m 644 <(printf 'players\n5\n') inbox/a.csv
    install -o $sender -m 600 <(printf 'players\n5\n') inbox/b.csv
    install -o 61002 -m 666 /dev/null results/b.csv
    expect 0 puzzlebatch run job.yaml
    stat -c '%u %a' results/?.csv >found
    is found "$sender 644" "$sender 600"
}

test_another_user_s_link_to_a_private_file_is_not_read() {
    set_up
    mkdir private
    query private/table.csv 5
    echo secret >private/text.csv
    link_as $sender ../private/table.csv inbox/a.csv
    link_as $sender ../private/text.csv inbox/b.csv
    expect 3 puzzlebatch run job.yaml
    counts 2 err "another user's link"
    absent results/a.csv
    lacks notes/b.txt secret
    link_as $sender private door
    expect 3 puzzlebatch solve benevolent-josephus 'd*/table.csv'
    expect 3 puzzlebatch solve benevolent-josephus private/table.csv --questions inbox/a.csv
    has err "another user's link"
    expect 3 puzzlebatch test benevolent-josephus inbox/a.csv -- cat
    has err "another user's link"
}

test_a_link_to_its_owner_s_file_or_one_of_ours_is_followed() {
    set_up
    install -o $sender <(printf 'players\n5\n') theirs.csv
    link_as $sender ../theirs.csv inbox/a.csv
    ln -s ../theirs.csv inbox/b.csv
    expect 0 puzzlebatch run job.yaml
    pays results/a.csv 5 8
    pays results/b.csv 5 8
}

test_another_user_s_link_does_not_steer_a_result() {
    local name
    set_up
    mkdir results elsewhere
    echo precious >elsewhere/a.csv
    for name in a b; do
        query inbox/$name.csv 5
        link_as $sender ../elsewhere/$name.csv results/$name.csv
    done
    expect 3 puzzlebatch run job.yaml
    counts 2 err "another user's link"
    link_as $sender elsewhere folder
    expect 3 puzzlebatch solve benevolent-josephus inbox/a.csv -o folder/new/c.csv
    expect 3 puzzlebatch solve benevolent-josephus inbox/a.csv --split 1 -o 'folder/{part}.csv'
    expect 2 puzzlebatch run --report folder/report.csv job.yaml
    link_as $sender ../elsewhere results/.puzzlebatch
    expect 3 puzzlebatch solve benevolent-josephus inbox/a.csv -o results/c.csv
    [[ $(ls -A elsewhere) == a.csv ]]
    is elsewhere/a.csv precious
}

test_private_questions_make_a_private_result_and_note() {
    set_up 'questions: asked.csv'
    install -m 600 <(printf 'id,players,secret\n1,5,x\n') asked.csv
    printf '%s\n' id,answer 1,8 >inbox/a.csv
    expect 0 puzzlebatch run job.yaml
    has_mode 600 results/a.csv
    echo secret >asked.csv
    expect 3 puzzlebatch run job.yaml
    has_mode 600 notes/a.txt
}

test_a_shared_table_is_not_given_to_its_first_student() {
    [[ $EUID == 0 ]] || exit "$SKIPPED"
    set_up 'expect: claim' 'scores: grades.csv'
    install -o $sender -m 644 <(printf 'players,claim\n5,8\n') inbox/a.csv
    expect 0 puzzlebatch run job.yaml
    [[ $(stat -c %u grades.csv) == 0 ]]
}

run_tests
