#!/usr/bin/env bash
# A form's export, with a column for each reply.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# 5, 10 and 7 players are paid 8, 13 and 14.
unfolds() {
    printf '%s\n' set,id,players a,1,5 a,2,10 b,1,7 b,2,5 >q.csv
    solves "$1" "$2" --questions q.csv "${@:3}"
}

test_each_reply_becomes_a_row() {
    unfolds 1 'Email,Answer to 1,Your sheet,ANSWER\xc2\xa0 TO 2 ,Note\nx,8,a,12,hi\ny,14,b\n' \
        --reply-columns 'Answer to *' --columns 'set=Your sheet'
    is out 'Email,Your sheet,Note,id,answer,set,players,payment,verdict,error' x,a,hi,1,8,a,5,8,ok, \
        x,a,hi,2,12,a,10,13,wrong, y,b,,1,14,b,7,14,ok, y,b,,2,,b,5,8,wrong,
    has err 'in.csv:2: answer: '
}

test_names_that_are_taken_are_left_to_the_form() {
    unfolds 0 'ID,set,Answer,Q1,Q2\n9,b,yes,14,8\n' --reply-columns 'Q*' --expect answer
    is out ID,set,Answer,id_2,answer_2,players,payment,verdict,error 9,b,yes,1,14,7,14,ok, 9,b,yes,2,8,5,8,ok,
    is err
}

test_a_number_in_the_place_of_the_star_is_the_id() {
    unfolds 0 'set,Q2,Quiz feedback,Q1,Q1 [Score],Points - Q1\na,13,,8,1,1\n' --reply-columns 'Q*'
    column_is id 2 1
    unfolds 0 'set,HW3 Q02,hw3 q1\na,13,8\n' --reply-columns 'HW3 Q*'
    column_is id 2 1
    unfolds 0 'set,Question 2,Response 2,Right answer 2\na,Who?,13,1\n' --reply-columns 'Response *'
    column_is id 2
}

test_two_columns_with_one_id_fail_the_file() {
    unfolds 3 'set,Q1,Q2,Q1,Q2\na,8,13,,\nb,,,14,8\n' --reply-columns 'Q*'
    has err "column 2, 'Q1', and column 4, 'Q1', both reply to the id 1"
    unfolds 3 'set,Q2,last\na,8,13\n' --reply-columns 'Q*,last'
    has err 'both reply to the id 2'
}

test_other_replies_are_numbered_in_the_order_of_the_list() {
    unfolds 0 'set,first,"then, last"\na,13,8\n' --reply-columns 'then, *' --reply-columns first
    unfolds 0 'set,7002: Who?,1.0,7001: Who?,1.0\na,13,0,8,0\n' --reply-columns '7001*,7002*'
    column_is answer 8 13
unfolds 0 'Class 3b\n\nfirst,set,last\n8,a,13\n' --reply-columns '*s*'
    column_is answer 8 13
    is err
}

test_the_remarks_of_a_quiz_are_no_replies() {
    unfolds 0 'set,Q1,Q1 [Score],Q1 [Feedback],Q2,Q2 [Score]\na,8,1 / 1,,13,-- / 0\n' --reply-columns 'Q*'
    column_is answer 8 13
    unfolds 0 'set,Q1,Points - Q1,Feedback - Q1,Q2,Points - Q2\na,8,1,,13,0\n' --reply-columns '*Q*'
    column_is answer 8 13
    unfolds 0 'set,Q [one],Q [two]\na,8,13\n' --reply-columns 'Q*'
    column_is answer 8 13
}

test_a_pattern_must_match_a_column() {
    unfolds 3 'set,Q1\na,8\n' --reply-columns 'Q*,Answer to *'
    has err "in.csv:1: reply_columns: 'Answer to *' matches no column among set, Q1"
    unfolds 3 'sheet,Q1\na,8\n' --reply-columns 'Q*'
    has err 'wanted the columns set, by which a reply finds its question; saw sheet, Q1;'
    refuses 'reply_columns needs questions' solve josephus in.csv --reply-columns 'Q*'
    refuses 'remove id from columns' solve josephus in.csv --questions q.csv --reply-columns 'Q*' --columns id=ID
}

test_a_bad_row_of_a_form_loses_none_of_its_text() {
    unfolds 1 'set,Q1,Q2,Q3\nc,1,2,3\na,8,13,4\na,8,13,4,late\n"a"b,8,13\n' --reply-columns 'Q*'
    counts 3 out "no question has the set 'c'"
    counts 1 out "a,3,4,,,,id: no question has the id '3' in the set 'a'"
    counts 3 out "columns: 'late'"
    counts 3 out '""a""b,8,13'
}

test_a_form_may_be_a_workbook_or_json_lines() {
    printf '%s\n' id,players 1,5 2,10 >q.csv
    printf '%s\n' '{"who":{"name":"x"},"Q1":"8","Q2":13}' '{"Q2":12,"who":{"name":"y"}}' >in.jsonl
    expect 1 puzzlebatch solve benevolent-josephus in.jsonl --questions q.csv --reply-columns 'Q*' -o out.jsonl \
        --scores - --scores-by who.name
    column_is ok 2 0
    jq -c '[.who.name, .id, .answer, .players, .verdict]' out.jsonl >found
    is found '["x",1,"8",5,"ok"]' '["x",2,13,10,"ok"]' '["y",1,null,5,"wrong"]' '["y",2,12,10,"wrong"]'
    expect 0 puzzlebatch solve benevolent-josephus in.jsonl --columns players=Q2 --answers none -o in.xlsx
    expect 1 puzzlebatch solve benevolent-josephus in.xlsx --questions q.csv --reply-columns 'Q*'
    column_is verdict ok ok wrong wrong
}

test_a_long_form_is_unfolded_in_order_on_any_number_of_threads() {
    printf '%s\n' id,players 1,5 2,10 3,7 >q.csv
    seq 30000 | awk 'BEGIN { print "who,Q1,Q2,Q3" } { print $1 ",8,13,14" }' >in.csv
    expect 0 puzzlebatch solve benevolent-josephus in.csv --questions q.csv --reply-columns 'Q*' -j4 \
        --split 40000 -o 'marked/{part}.csv'
    tail -qn +2 marked/*.csv | cut -d, -f1,2 >found
    seq 30000 | awk '{ print $1 ",1\n" $1 ",2\n" $1 ",3" }' | cmp - found
    has marked/2.csv 13334,2,13,10,13,ok,
}

run_tests
