#!/usr/bin/env bash
# Rosters, repeated replies, and the exports of forms. 5, 10 and 7 players are paid 8, 13 and 14.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

COUNTS=rows,ok,wrong,bad,missing,score

# marks STATUS PRINTF-FORMAT SCORES-BY [FLAGS]
marks() {
    [[ -e q.csv ]] || printf '%s\n' id,players 1,5 2,10 >q.csv
    solves "$1" "$2" --questions q.csv -o marked.csv --scores - --scores-by "$3" "${@:4}"
}

write_sets() {
    printf '%s\n' set,id,players a,1,5 a,2,10 b,1,7 b,2,5 >q.csv
}

test_attempts_says_which_reply_counts() {
    local replies='who,id,answer\nS,1,0\nS,1,8\nS,2,13\nS,2,\nS,2,0\nS,1, \n'
    marks 3 "$replies" who
    has err "the group 'S' has more than one reply to the id '1'; to say which counts, set attempts to mean, first,"
    marks 1 "$replies" who --attempts mean
    is out who,$COUNTS S,6,2,2,0,0,0.5
    marks 1 "$replies" who --attempts best
    is out who,$COUNTS S,6,2,0,0,0,1
    marks 1 'who,id,answer\nS,1,\nS,1,8\nS,2,13\nS,1,0\nS,2,0\n' who --attempts first
    is out who,$COUNTS S,5,2,0,0,0,1
    marks 1 'who,id,answer\nS,1,0\nS,1,8\nS,2,0\nS,2,13\nS,1,\n' who --attempts last
    is out who,$COUNTS S,5,2,0,0,0,1
}

test_an_empty_reply_is_no_repeat_and_groups_of_questions_take_the_mean() {
    marks 1 'who,id,answer\nS,1,\nS,1,8\nS,2,\nS,2,\n' who
    is out who,$COUNTS S,4,1,1,0,0,0.5
    marks 1 'who,id,answer\nS,1,8\nT,1,0\nS,2,13\n' players
    is out players,$COUNTS 5,2,1,1,0,0,0.5 10,1,1,0,0,0,1
}

test_files_count_in_the_order_of_their_names() {
    printf '%s\n' who,id,answer S,1,8 S,2,13 >late.csv
    printf '%s\n' who,id,answer S,1,0 S,2,0 >early.csv
    printf '%s\n' id,players 1,5 2,10 >q.csv
    expect 1 puzzlebatch solve benevolent-josephus late.csv early.csv --questions q.csv -o 'marked/{stem}.csv' \
        --scores - --scores-by who --attempts last
    is out who,$COUNTS S,4,2,0,0,0,1
}

test_groups_match_in_any_letter_case() {
    marks 0 'who,id,answer\n" Émile ",1,8\néMILE,2,13\n' who
    is out who,$COUNTS Émile,2,2,0,0,0,1
    marks 0 'who,id,answer\nann,1,8\nAnn,2,13\n' who,players
    is out who,players,$COUNTS ann,5,1,1,0,0,0,1 Ann,10,1,1,0,0,0,1
}

test_a_missing_reply_makes_the_status_1() {
    marks 1 'who,id,answer\nS,1,8\n' who
    has err '1 row, 1 missing'
}

test_the_table_is_the_roster_with_the_counts_after_it() {
    printf '%s\n' Name,Email,score Zed,z@x,7 'Points Possible,,9' Amy,A@x Bo,b@x,1 >roster.csv
    marks 1 'email,id,answer\na@X ,1,8\nb@x,1,8\nb@x,2,13\nc@x,1,8\n,2,13\n' Email --roster roster.csv
    is out Name,Email,score,${COUNTS}_2 Zed,z@x,7,0,0,0,0,2,0 'Points Possible,,9,,,,,,' \
        Amy,A@x,,1,1,0,0,1,0.5 Bo,b@x,1,2,2,0,0,0,1
    has err "in.csv:5: nobody on the roster has the Email 'c@x'"
    has err '5 rows, 2 bad, 3 missing'
}

test_the_roster_s_set_wins_over_a_reply_s() {
    write_sets
    printf '%s\n' who,set S,a T,b U, V,b >roster.csv
    marks 1 'who,set,Q1,Q2\nS,a,8,13\nT,a,8,13\nU,b,14,8\n' who --roster roster.csv --reply-columns 'Q*'
    is out who,set,$COUNTS S,a,2,2,0,0,0,1 T,b,2,0,2,0,0,0 U,,2,2,0,0,0,1 V,b,0,0,0,0,2,0
    has err 'in.csv:3: warning: this reply has another set than the roster gives'
    marks 1 'who,Q1,Q2\nT,14,8\n' who --roster roster.csv --reply-columns 'Q*'
    has out T,b,2,2,0,0,0,1
    printf '%s\n' who,sheet T,b U,c >roster.csv
    marks 1 'who,sheet,Q1,Q2\nT,a,8,13\nU,a,8,13\n' who --roster roster.csv --reply-columns 'Q*' --columns set=sheet
    is out who,sheet,$COUNTS T,b,2,0,2,0,0,0 U,c,2,0,0,2,2,0
    has err "no question has the set that the roster gives, 'c'"
}

test_a_roster_that_cannot_serve_fails_the_task() {
    printf '%s\n' who S s >roster.csv
    marks 3 'who,id,answer\nS,1,8\n' who --roster roster.csv
    has err "roster: roster.csv:3: 's' is on the roster twice"
    marks 3 'who,id,answer\nS,1,8\n' who,players --roster roster.csv
    has err 'scores_by names the person by players, which is no column among who'
    marks 3 'who,id,answer\nS,1,8\n' who --roster absent.csv
    has err 'roster: absent.csv: cannot read'
    echo who >roster.csv
    marks 3 'who,id,answer\nS,1,8\n' who --roster roster.csv
    has err 'it names nobody'
    refuses 'roster needs scores_by' solve josephus in.csv --questions q.csv --roster roster.csv
    refuses 'roster needs questions' solve josephus in.csv --expect a --scores-by who --roster roster.csv
}

test_late_work_and_a_changed_roster_are_seen_by_an_update() {
    printf '%s\n' id,players 1,5 >q.csv
    printf '%s\n' stem ann bob >roster.csv
    write_job 'questions: q.csv' 'roster: roster.csv' 'scores: grades.csv' "scores_by: '{stem}'"
    printf '%s\n' id,answer 1,8 >inbox/Ann.csv
    expect 1 puzzlebatch run --update job.yaml
    is grades.csv stem,$COUNTS ann,1,1,0,0,0,1 bob,0,0,0,0,1,0
    printf '%s\n' id,answer 1,8 | tee inbox/bob.csv >inbox/cy.csv
    expect 1 puzzlebatch run --update job.yaml
    is grades.csv stem,$COUNTS ann,1,1,0,0,0,1 bob,1,1,0,0,0,1
    echo cy >>roster.csv
    expect 0 puzzlebatch run --update job.yaml
    has grades.csv cy,1,1,0,0,0,1
    sed -i 's/grades.csv/roster.csv/' job.yaml
    puzzlebatch run job.yaml 2>err && fail 'the scores took the place of the roster'
    is roster.csv stem ann bob cy
}

# exported PRINTF-FORMAT PERSON REPLY-COLUMNS: the person 11 has replied 8 and 13 in the end.
exported() {
    printf '%s\n' "$2" 11 12 >roster.csv
    marks 1 "$1" "$2" --roster roster.csv --reply-columns "$3" --attempts last
    cut -d, -f1,3- out >found
    is found "$2,ok,wrong,bad,missing,score" 11,2,0,0,0,1 12,0,0,0,2,0
}

test_the_exports_of_the_usual_platforms_are_read() {
    exported 'Timestamp,Username,Total score,Q1,Q1 [Score],Q1 [Feedback],Q2,Q2 [Score]\nt,11,0,1,0,,13,0\nt,11,0,8,0,,,0\n' \
        Username 'Q*'
    exported 'ID,Email,Total points,Quiz feedback,Q1,Points - Q1,Feedback - Q1,Q2,Points - Q2\n1,11,,,8,,,13,\n' Email 'Q*'
    exported 'Surname,Email address,Grade/2.00,Response 1,Right answer 1,Response 2\nA,11,1,8,8,13\nA,11,0,-,8,-\nOverall average,,1\n' \
        'Email address' 'Response *'
    exported 'name,id,sis_id,attempt,7001: Five?,1.0,7002: Ten?,1.0,n correct,score\nA,11,,1,8,0.0,13,0.0,0,0\n' ID '7001*,7002*'
    exported 'StartDate,RecipientEmail,Q1,Q2\nStart Date,Recipient Email,Five?,Ten?\n"{""ImportId"":1}",b,c,d\nt,11,8,13\n' \
        RecipientEmail 'Q*'
}

run_tests
