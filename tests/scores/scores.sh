#!/usr/bin/env bash
# One table of scores for many inputs, and what a group of replies owes.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# 5, 10, 7 and 100 players are paid 8, 13, 14 and 107.
write_questions() {
    printf '%s\n' set,id,players,topic a,1,5,easy a,2,10,hard a,3,100,hard b,1,7,easy b,2,5,easy >q.csv
}

# scores STATUS PRINTF-FORMAT SCORES-BY [FLAGS]
scores() {
    solves "$1" "$2" --questions q.csv -o marked.csv --scores - --scores-by "$3" "${@:4}"
}

# claims NAME PLAYERS CLAIM
claims() {
    install -D -m 644 <(printf 'players,claim\n%s,%s\n' "$2" "$3") "inbox/$1.csv"
}

write_marking_job() {
    write_job 'expect: claim' 'scores: grades.csv' "scores_by: '{stem}'" "$@"
    claims ann 5 8
    claims bob 10 1
}

has_nothing_due() {
    expect 0 puzzlebatch run --update --dry-run job.yaml && is out
}

test_deleting_a_row_costs_its_mark_and_repeating_one_gains_nothing() {
    write_questions
    scores 1 'who,set,id,answer\nS,a,1,8\nT,a,1,8\nT,a,1,8\nT,a,1,8\nU,b,1,14\nU,b,1,0\nU,b,2,8\nV,a,2,13\nV,b,2,8\nW,c,1,8\n' who --attempts mean
    is out who,rows,ok,wrong,bad,missing,score S,1,1,0,0,2,0.333333333333333 T,3,3,0,0,2,0.333333333333333 \
        U,3,2,1,0,0,0.75 V,2,2,0,0,3,0.4 W,1,0,0,1,0,
}

test_with_no_sets_everyone_owes_every_question() {
    printf '%s\n' id,players 1,5 2,10 >q.csv
    scores 1 'who,id,answer\nS,2,13\nT,3,1\n' who
    is out who,rows,ok,wrong,bad,missing,score S,1,1,0,0,1,0.5 T,1,0,0,1,2,0
    scores 1 'id,answer\n' '{stem}'
    is out stem,rows,ok,wrong,bad,missing,score in,0,0,0,0,2,0
}

test_a_group_owes_only_the_questions_that_would_fall_in_it() {
    write_questions
    scores 1 'who,set,id,answer\nS,a,2,13\nS,a,1,0\nT,b,1,14\n' who,players:magnitude
    is out who,players_magnitude,rows,ok,wrong,bad,missing,score S,10,1,1,0,0,0,1 S,1,1,0,1,0,0,0 \
        T,1,1,1,0,0,1,0.5 S,100,0,0,0,0,1,0
    scores 1 'who,set,id,answer\nS,a,01,8\nT,b,1,14\nT,b,2,8\n' id
    is out id,rows,ok,wrong,bad,missing,score 1,2,2,0,0,0,1 2,1,1,0,0,1,0.5 3,0,0,0,0,1,0
}

test_a_cell_that_a_reply_copies_is_its_question_s_and_any_other_is_its_own() {
    write_questions
    scores 1 'set,id,players,topic,answer\na,1,5,easy,8\na,2,1,hard,13\n' topic,players
    is out topic,players,rows,ok,wrong,bad,missing,score easy,5,1,1,0,0,0,1 hard,10,1,1,0,0,0,1 hard,100,0,0,0,0,1,0
    scores 1 'set,id,topic,answer\nb,1,mine,14\n' topic
    is out topic,rows,ok,wrong,bad,missing,score mine,1,1,0,0,1,0.5
    scores 0 'ID,set,Q1,Q2\n1,b,14,8\n2,b,14,8\n' ID --reply-columns 'Q*'
    is out ID,rows,ok,wrong,bad,missing,score 1,2,2,0,0,0,1 2,2,2,0,0,0,1
}

test_several_claims_share_their_question_s_mark() {
    write_questions
    scores 1 'set,id,x,y\nb,1,14,0\n' set --expect payment=x,y
    is out set,rows,ok,wrong,bad,missing,score b,1,1,1,0,1,0.25
    scores 1 'set,id,x,y\nb,1,14,0\n' expect --expect payment=x,y
    is out expect,rows,ok,wrong,bad,missing,score x,1,1,0,0,1,0.5 y,1,0,1,0,1,0
}

test_a_magnitude_is_the_power_of_ten_below() {
    local size
    for size in 1 9.99 10 '"1,000"' 007 0.05 .5 1e3 25e-1 0 0.0 -4 many '' 1e30; do
        printf 'size,players,claim\n%s,5,8\n' "$size" |
            puzzlebatch solve benevolent-josephus --expect claim -o marked.csv --scores - --scores-by size:magnitude
    done | sed -n '2~2s/,.*//p' | paste -sd ' ' >found
    is found '1 1 10 1000 1 0.01 0.1 1000 1 0 0 0   1e30'
    printf '{"meta":{"n":700},"claim":1}\n' >in.jsonl
    expect 1 puzzlebatch solve benevolent-josephus in.jsonl --columns players=meta.n --expect claim -o marked.jsonl \
        --scores - --scores-by meta.n:magnitude,payment:magnitude,verdict
    is out meta.n_magnitude,payment_magnitude,verdict,rows,ok,wrong,bad,score 100,100,wrong,1,0,1,0,0
}

test_inputs_of_any_format_share_one_table() {
    claims a/ann 5 8
    claims b/ann 10 1
    expect 0 puzzlebatch solve benevolent-josephus inbox/a/ann.csv --answers none -o inbox/b/bob.xlsx
    local flags=(benevolent-josephus 'inbox/**/*.*' --expect claim -o 'marked/{dir}/{stem}.csv')
    expect 1 puzzlebatch solve "${flags[@]}" --scores - --scores-by '{dir},{stem}'
    is out dir,stem,rows,ok,wrong,bad,score a,ann,1,1,0,0,1 b,ann,1,0,1,0,0 b,bob,1,1,0,0,1
    expect 1 puzzlebatch solve "${flags[@]}" --scores grades.xlsx --scores-by players
    "${PYTHON:-/usr/bin/python3}" -c 'import openpyxl
for row in openpyxl.load_workbook("grades.xlsx").active:
    print(*(cell.value for cell in row), row[-1].number_format)' >found
    is found 'players rows ok wrong bad score General' '5 2 2 0 0 1 0.0%' '10 1 0 1 0 0 0.0%'
}

test_standard_output_has_one_table_for_all_inputs() {
    write_marking_job
    expect 1 puzzlebatch solve benevolent-josephus inbox/*.csv --expect claim -o 'marked/{stem}.csv' --scores -
    is out rows,ok,wrong,bad,score 2,1,1,0,0.5
}

test_an_update_marks_only_what_is_new_and_makes_the_table_again() {
    write_marking_job
    expect 1 puzzlebatch run --update job.yaml
    expect 0 puzzlebatch run --update --dry-run job.yaml
    is out
    claims al 7 14
    expect 0 puzzlebatch run --update --dry-run job.yaml
    is out 'inbox/al.csv -> results/al.csv' 'inbox/*.csv -> grades.csv'
    expect 0 puzzlebatch run --update -v job.yaml
    counts 2 err 'skipped: its result is current'
    is grades.csv stem,rows,ok,wrong,bad,score al,1,1,0,0,1 ann,1,1,0,0,1 bob,1,0,1,0,0

    rm inbox/ann.csv
    claims bob 10 13
    expect 0 puzzlebatch run --update job.yaml
    is grades.csv stem,rows,ok,wrong,bad,score al,1,1,0,0,1 bob,1,1,0,0,1
    expect 0 puzzlebatch run --update -v job.yaml
    has err 'its table of scores is current'
    rm inbox/*
    expect 0 puzzlebatch run --update job.yaml
    is grades.csv stem,rows,ok,wrong,bad,score
}

test_an_input_that_fails_counts_as_its_last_result_does() {
    local table=('stem,rows,ok,wrong,bad,score' 'ann,1,1,0,0,1' 'bob,1,0,1,0,0')
    write_marking_job
    expect 1 puzzlebatch run job.yaml
    FAULT_FULL=1 expect 3 puzzlebatch-faulty run job.yaml
    is grades.csv "${table[@]}"
    echo nothing | tee inbox/bob.csv >inbox/new.csv
    expect 3 puzzlebatch run --update job.yaml
    is grades.csv "${table[@]}"
    rm -r inbox
    expect 3 puzzlebatch run --update job.yaml
    is grades.csv "${table[@]}"
}

test_a_table_is_not_replaced_by_one_that_lacks_a_student() {
    write_marking_job
    expect 1 puzzlebatch run job.yaml
    cp grades.csv before.csv
    write_marking_job 'digits: 3'
    echo nothing >inbox/bob.csv
    expect 3 puzzlebatch run job.yaml
    has err 'grades.csv is not written, since it would lack inbox/bob.csv'
    cmp grades.csv before.csv
    rm inbox/bob.csv
    expect 0 puzzlebatch run job.yaml
    lacks grades.csv bob
}

# The first task makes the questions from asked.csv, and the second marks the inbox.
write_asking_job() {
    printf '%s\n' 'tasks:' \
        '  - {puzzle: benevolent-josephus, input: asked.csv, answers: [id], output: q.csv}' \
        "  - {puzzle: benevolent-josephus, input: 'inbox/*.csv', questions: q.csv, output: 'marked/{stem}.csv'," \
        "     scores: grades.csv, scores_by: '{stem}'}" >job.yaml
    mkdir inbox
    query asked.csv 5
    printf '%s\n' id,answer 1,8 | tee inbox/ann.csv >inbox/bob.csv
}

test_a_failed_input_still_counts_once_the_same_questions_are_made_again() {
    write_asking_job
    expect 0 puzzlebatch run job.yaml
    echo nothing >inbox/bob.csv
    printf '%s\n' id,answer 1,9 >inbox/ann.csv
    expect 3 puzzlebatch run job.yaml
    is grades.csv stem,rows,ok,wrong,bad,missing,score ann,1,0,1,0,0,0 bob,1,1,0,0,0,1
    query asked.csv 10
    expect 3 puzzlebatch run job.yaml
    has err 'would lack inbox/bob.csv'
}

test_replies_are_not_marked_against_questions_that_could_not_be_made_again() {
    write_asking_job
    expect 0 puzzlebatch run job.yaml
    echo nothing but a line that is longer than any of the replies >asked.csv
    printf '%s\n' id,answer 1,13 >inbox/ann.csv
    expect 3 puzzlebatch run --update job.yaml
    has err 'inbox/ann.csv: questions: task 1 failed to make q.csv'
    start puzzlebatch watch job.yaml
    eventually has log 'inbox/ann.csv: questions: task 1 failed'
    lacks marked/ann.csv 13
    query asked.csv 10
    eventually has grades.csv bob,1,0,1
    has marked/ann.csv 10,13,ok
}

test_questions_that_are_rewritten_meanwhile_are_read_again() {
    printf '%s\n' id,players 1,5 >q.csv
    printf '%s\n' id,answer 1,13 >in.csv
    expect 1 puzzlebatch solve benevolent-josephus in.csv --questions q.csv -o marked.csv
    exec 3<.puzzlebatch/marked.csv.state
    flock 3
    start puzzlebatch solve benevolent-josephus in.csv --questions q.csv -o marked.csv 3<&-
    eventually is_waiting_for_a_lock "$pid"
    printf '%s\n' id,players 1,10 >q.csv
    flock -u 3
    ends 0
    has marked.csv 10,13,ok
}

write_two_step_job() {
    write_job "$@"
    echo "  - {puzzle: benevolent-josephus, input: 'results/*.csv', expect: payment,
        output: 'marked/{stem}.csv', scores: grades.csv, scores_by: '{stem}'}" >>job.yaml
    query inbox/ann.csv 5
    query inbox/bob.csv 10
}

test_a_result_whose_input_has_gone_is_no_input_of_a_later_task() {
    write_two_step_job
    expect 0 puzzlebatch run job.yaml
    mv inbox/bob.csv inbox/rob.csv
    printf '%s\n' players,payment 7,14 >results/by-hand.csv
    expect 0 puzzlebatch run --update job.yaml
    cut -d, -f1 grades.csv >names
    is names stem ann by-hand rob
    pays results/bob.csv 10 13
    start puzzlebatch watch job.yaml
    query inbox/sue.csv 7
    eventually has grades.csv sue
    rm inbox/ann.csv
    eventually lacks grades.csv ann
}

test_the_parts_of_an_input_that_has_gone_are_none_either() {
    write_two_step_job 'split: 1'
    sed -i 's|results/{stem}|&-{part}|' job.yaml
    expect 0 puzzlebatch run job.yaml
    rm inbox/bob.csv
    expect 0 puzzlebatch run job.yaml
    cut -d, -f1 grades.csv >names
    is names stem ann-1
}

test_an_input_that_is_still_arriving_counts_as_its_last_result_does() {
    write_marking_job
    expect 1 puzzlebatch run job.yaml
    claims bob 10 13
    claims cy 7 14
    rm grades.csv
    expect 0 puzzlebatch run --update --settle 1000 job.yaml
    is grades.csv stem,rows,ok,wrong,bad,score ann,1,1,0,0,1 bob,1,0,1,0,0
}

test_counts_that_are_lost_or_torn_are_made_again() {
    write_marking_job
    expect 1 puzzlebatch run job.yaml
    mv grades.csv wanted
    rm results/.puzzlebatch/ann.csv.scores
    truncate -s -1 results/.puzzlebatch/bob.csv.scores
    expect 1 puzzlebatch run --update job.yaml
    cmp wanted grades.csv
    rm inbox/bob.csv results/bob.csv
    chmod 600 results/ann.csv
    expect 0 puzzlebatch run job.yaml
    stat -c '%n %a' results/.puzzlebatch/*.scores >found
    is found 'results/.puzzlebatch/ann.csv.scores 600'
}

test_after_a_kill_at_any_point_an_update_gives_the_fresh_table() {
    local point status=137
    write_marking_job
    for ((point = 1; status == 137; point++)); do
        claims bob 10 1
        expect 1 puzzlebatch run job.yaml
        claims bob 10 13
        status=0
        FAULT_KILL=$point puzzlebatch-faulty run job.yaml || status=$?
        expect 0 puzzlebatch run --update job.yaml
        is grades.csv stem,rows,ok,wrong,bad,score ann,1,1,0,0,1 bob,1,1,0,0,1
    done
    ((point > 10))
}

test_the_daemon_keeps_the_table_up_to_date() {
    write_marking_job
    start puzzlebatch watch --settle 0 job.yaml
    eventually is grades.csv stem,rows,ok,wrong,bad,score ann,1,1,0,0,1 bob,1,0,1,0,0
    claims al 7 14
    rm inbox/bob.csv
    eventually is grades.csv stem,rows,ok,wrong,bad,score al,1,1,0,0,1 ann,1,1,0,0,1
    counts 1 log 'results/ann.csv'
    eventually has_nothing_due
}

test_a_shard_cannot_make_a_table_of_several_inputs() {
    write_marking_job
    refuses 'job.yaml:6:13: a shard cannot make one table of scores' run --shard 0/2 job.yaml
    expect 1 puzzlebatch run --shard 0/1 job.yaml
    rm inbox/bob.csv
    expect 0 puzzlebatch run --shard 0/2 job.yaml
    expect 0 puzzlebatch run --shard 1/2 job.yaml
    is grades.csv stem,rows,ok,wrong,bad,score ann,1,1,0,0,1
}

test_the_table_is_no_input_and_no_other_result_replaces_it() {
    claims ann 5 8
    claims grades 10 1
    local flags=(benevolent-josephus --expect claim --scores-by '{stem}')
    expect 3 puzzlebatch solve "${flags[@]}" 'inbox/*.csv' -o 'marked/{stem}.csv' --scores marked/grades.csv
    has err 'inbox/grades.csv: its result marked/grades.csv would overwrite the table of scores'
    is marked/grades.csv stem,rows,ok,wrong,bad,score ann,1,1,0,0,1
    expect 2 puzzlebatch solve "${flags[@]}" 'inbox/**/*.csv' -o 'marked/{stem}.csv' --scores inbox/grades.csv
    is inbox/grades.csv players,claim 10,1
}

test_a_later_task_can_read_the_table() {
    write_marking_job
    echo '  - {puzzle: benevolent-josephus, input: "g*.csv", columns: {players: rows}, output: last.txt}' >>job.yaml
    expect 0 puzzlebatch run --dry-run job.yaml
    has out 'grades.csv -> last.txt'
    start puzzlebatch watch --settle 0 job.yaml
    eventually has last.txt bob,1,0,1,0,0,2,
}

test_a_missing_question_has_no_answer_or_verdict_to_be_grouped_by() {
    write_questions
    scores 1 'who,set,id,answer\nS,a,1,8\nS,a,3,0\nT,b,1,14\nT,b,2,8\n' who,payment:magnitude
    is out who,payment_magnitude,rows,ok,wrong,bad,missing,score S,1,1,1,0,0,0,1 S,100,1,0,1,0,0,0 \
        T,10,1,1,0,0,0,1 T,1,1,1,0,0,0,1 S,,0,0,0,0,1,0
    lacks err score
}

test_groups_that_only_miss_questions_have_a_limit() {
    seq 1100 | sed 's/$/,5/; 1i id,players' >q.csv
    scores 3 "$(seq 1100 | sed 's/.*/r&,&,8/; 1i who,id,answer')" who,id
    has err 'over a million groups that have no rows'
}

test_a_file_in_the_place_of_a_result_whose_input_has_gone_is_not_dropped_in_silence() {
    write_two_step_job
    expect 0 puzzlebatch run job.yaml
    rm inbox/bob.csv
    printf '%s\n' players,payment 7,14 >results/bob.csv
    expect 3 puzzlebatch run job.yaml
    has err 'results/bob.csv: a result lay here whose input has gone'
    has grades.csv bob
}

test_a_later_table_stands_while_an_earlier_task_cannot_list_its_inputs() {
    write_two_step_job
    expect 0 puzzlebatch run job.yaml
    mv inbox/bob.csv inbox/rob.csv
    expect 0 puzzlebatch run job.yaml
    cp grades.csv before.csv
    mv inbox away
    expect 3 puzzlebatch run job.yaml
    cmp grades.csv before.csv
}

run_tests
