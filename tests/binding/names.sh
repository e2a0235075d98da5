#!/usr/bin/env bash
# A list of names in columns, for senders who name a column differently.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

either=(--columns players=Size --columns players=Headcount)

test_each_file_has_one_of_the_names() {
    write_job 'columns: {players: [Size, Headcount, Others+1]}'
    printf '%s\n' Size,n 5,1 >inbox/a.csv
    printf '%s\n' Title head_count 10 >inbox/b.csv
    printf '%s\n' Others 6 >inbox/c.csv
    expect 0 puzzlebatch run job.yaml
    is results/a.csv Size,n,payment,error 5,1,8,
    is results/b.csv head_count,payment,error 10,13,
    is results/c.csv Others,payment,error 6,14,
}

test_a_flag_that_is_given_again_adds_a_name() {
    solves 0 'Size\n5\n' "${either[@]}"
    column_is payment 8
    solves 0 'Headcount\n10\n' --columns players=Size --columns n=Headcount
    column_is payment 13
}

test_a_file_with_none_of_them_or_with_two_fails() {
    solves 3 'players\n5\n' "${either[@]}"
    has err 'Size or Headcount'
    solves 3 'Headcount,Size\n5,10\n' "${either[@]}"
    has err 'Size and Headcount could both be players'
    solves 3 'k\n5\n' --columns players=k --columns players=k+1
    has err 'k and k+1 could both be players'
    solves 0 'Head count\n5\n' "${either[@]}" --columns players=head_count
    column_is payment 8
}

test_each_line_of_json_has_its_own() {
    printf '%s\n' '{"Size":5}' '{"meta":{"a":10}}' '{"meta":{"b":7}}' '{"meta":{"a":1,"b":2}}' '{"meta":{}}' >in.jsonl
    expect 1 puzzlebatch solve benevolent-josephus in.jsonl --output-format jsonl \
        --columns players=Size --columns players=meta.a --columns players=meta.b
    jq .payment out >paid
    is paid 8 13 14 null null
    has out 'meta.a and meta.b could both be players'
}

test_in_a_table_a_line_with_another_path_than_the_first_is_bad() {
    printf '%s\n' '{"n":5,"o":{"k":3}}' '{"n":5,"o":{"step":3}}' '{"n":5,"o":{"k":3,"step":4}}' '{"n":5,"o":{}}' >in.jsonl
    expect 1 puzzlebatch solve josephus in.jsonl --columns interval=o.k --columns interval=o.step interval=2 -o out.csv
    has err '4 rows, 2 bad'
    has err in.jsonl:2:
    has err in.jsonl:3:
}

test_a_later_header_that_is_worked_out_otherwise_fails_the_file() {
    solves 3 'Team,Size\na,5\nTeam,Others\nb,6\n' --columns players=Size --columns players=Others+1
    has err 'names the parameters too'
    solves 1 'Team,Size\na,5\nTeam,Headcount\nb,7\n' "${either[@]}"
    column_is payment 8 '' 14
}

test_the_puzzle_the_id_and_the_set_may_have_several_too() {
    printf '%s\n' game,players benevolent-josephus,5 >in.csv
    expect 0 puzzlebatch solve mixed in.csv --columns puzzle=kind --columns puzzle=game
    column_is answer 8
    write_job 'questions: q.csv' 'columns: {id: [No, Item], set: [Sheet, Form]}' 'scores: s.csv' 'scores_by: Item'
    printf '%s\n' set,id,players 1,1,5 2,1,10 >q.csv
    printf '%s\n' Form,No,answer 1,1,8 >inbox/a.csv
    printf '%s\n' Sheet,Item,answer 2,1,13 >inbox/b.csv
    expect 0 puzzlebatch run job.yaml
    is <(tail -n +2 s.csv) 1,2,2,0,0,0,1
}

test_a_list_that_names_nothing_is_refused() {
    write_job 'columns: {players: []}'
    refuses 'the list of names for players is empty' run job.yaml
    write_job 'columns: {players: [a, [b]]}'
    refuses 'takes one value' run job.yaml
    write_job 'columns: {players: a, n: b}'
    refuses 'given twice' run job.yaml
    refuses 'given twice' solve benevolent-josephus --columns interval= --columns interval=k
}

run_tests
