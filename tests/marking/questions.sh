#!/usr/bin/env bash
# Replies that find their questions by set and id.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# The survivors are 31, 3 and 4.
write_questions() {
    printf '%s\n' id,players,interval,topic 7,41,3,history b,5,2,small 9,7,3,small >q.csv
}

# marks STATUS PRINTF-FORMAT [FLAGS]
marks() {
    # shellcheck disable=SC2059 # the format is the file
    printf -- "$2" >in.csv
    expect "$1" puzzlebatch solve josephus in.csv --questions q.csv "${@:3}"
}

test_a_reply_gains_the_columns_of_its_question() {
    write_questions
    marks 1 'who,ID,Answer\nA," 07 ",31\nA,b,4\nB,9.0,4\n'
    is out who,ID,Answer,players,interval,topic,survivor,verdict,error 'A," 07 ",31,41,3,history,31,ok,' \
        A,b,4,5,2,small,3,wrong, B,9.0,4,7,3,small,4,ok,
}

test_a_reply_with_no_question_is_a_bad_row() {
    write_questions
    marks 1 'id,answer\nB,3\n,3\n7,31\n7,31,more\n"7"x,31\n'
    column_is verdict '' '' ok '' ''
    has err "in.csv:2: id: no question has the id 'B'"
    has err "in.csv:3: id: is empty; wanted the question's id"
    has out "more cells than the header has columns: 'more'"
}

test_sets_tell_apart_the_same_id() {
    printf '%s\n' set,id,players,interval 1,1,41,3 >q.csv
    printf '%s\n' '{"step":2,"id":"1","n":5,"set":2}' >more.jsonl
    marks 1 'Sheet,id,answer\n2,1,3\n01,1,3\n3,1,3\n2,2,3\n,1,3\n' --questions more.jsonl --columns set=sheet
    column_is survivor 3 31 '' '' ''
    has err "in.csv:4: Sheet: no question has the set '3'"
    has err "in.csv:5: id: no question has the id '2' in the set '2'"
    has err "in.csv:6: Sheet: is empty; wanted the question's set"
    marks 3 'id,answer\n1,31\n'
    has err 'wanted the columns set, id, by which a reply finds its question; saw id, answer'
}

test_an_edited_parameter_gains_nothing_and_is_told_of() {
    write_questions
    marks 0 'id,players,interval,answer\n7,41.0,,31\nb, 5,2,3\n'
    is err
    marks 1 'id,players,interval,answer\n7,41,3,31\nb,1,2,1\n'
    column_is survivor 31 3
    has err "in.csv:3: warning: players differs from its question's"
    marks 1 'id,base,answer\n7,0,30\n'
    has err "in.csv:2: warning: base differs"
}

test_columns_and_defaults_apply_to_the_questions() {
    printf '%s\n' '{"custom_id":"q1","meta":{"size":40}}' >q.jsonl
    printf '%s\n' '{"id":"batch_1","custom_id":"q1","body":{"text":"It is seat 31."}}' >in.jsonl
    expect 0 puzzlebatch solve josephus in.jsonl --questions q.jsonl --columns id=custom_id \
        --columns players=meta.size+1 interval=3 --expect body.text --extract true -o out.jsonl
    is out.jsonl '{"id":"batch_1","custom_id":"q1","body":{"text":"It is seat 31."},"meta":{"size":40},"survivor":31,"verdict":"ok","error":null}'
    is err
}

test_a_claim_is_never_taken_from_the_question() {
    printf '%s\n' id,players,interval,answer 1,41,3,31 >q.csv
    marks 3 'id,reply\n1,5\n'
    has err 'there is no column answer among id, reply'
    echo '{"id":1}' >in.jsonl
    expect 1 puzzlebatch solve josephus in.jsonl --questions q.csv -o out.jsonl
    has out.jsonl '"verdict":"wrong"'
}

test_real_claims_need_four_correct_digits_unless_a_rule_is_set() {
    printf '%s\n' id,n,k,max_pts 1,21,17,10 >q.csv
    printf '%s\n' id,answer 1,0.7328 1,0.733 1,0.73278 1,0.732779 >in.csv
    expect 1 puzzlebatch solve new21 in.csv --questions q.csv
    column_is verdict ok wrong ok ok
    expect 0 puzzlebatch solve new21 in.csv --questions q.csv --digits 3
    column_is verdict ok ok ok ok
    expect 1 puzzlebatch solve new21 in.csv --questions q.csv --tolerance 1e-5
    column_is verdict wrong wrong ok ok
}

test_a_bad_question_costs_only_its_replies() {
    printf '%s\n' puzzle,id,players,interval,start,n,k,max_pts josephus,1,0,3 josephus,2,5,2,6 new21,3,,,,6,1,10 >q.csv
    printf '%s\n' id,answer 1,1 2,1 3,3/5 >in.csv
    expect 1 puzzlebatch solve mixed in.csv --questions q.csv
    column_is verdict '' '' ok
    has err 'in.csv:2: in its question, players: 0 is out of range'
    has err 'in.csv:3: in its question, start: '
}

# fails_on MESSAGE LINE...
fails_on() {
    printf '%s\n' "${@:2}" >q.csv
    marks 3 'id,answer\n1,3\n' -o kept.csv
    has err "in.csv: questions: $1"
    is kept.csv earlier
}

test_questions_that_cannot_be_read_fail_the_file() {
    echo earlier >kept.csv
    fails_on "q.csv:3: the id '1' is given twice, first in q.csv" id,n,step 1,5,2 01,6,2
    fails_on "q.csv:4: the id '1' of the set 'a' is given twice" set,id,n,step a,1,5,2 b,1,5,2 a,1,6,2
    fails_on 'q.csv:3: this question has no set, unlike the first' set,id,n,step a,1,5,2 ,2,5,2
    fails_on 'q.csv:2: this question has no id' id,n,step ,5,2
    fails_on 'q.csv:1: there is no column id among n, step' n,step 5,2
    fails_on 'q.csv:1: there is no column for players' id,size 1,5
    fails_on 'q.csv:2: the row has more cells' id,n,step 1,5,2,2
    fails_on 'q.csv: there are none' id,n,step
    rm q.csv
    marks 3 'id,answer\n1,3\n'
    has err 'questions: q.csv: cannot read: No such file'
    expect 3 puzzlebatch solve josephus in.csv --questions 'sheets/*.xlsx'
    has err 'questions: sheets/*.xlsx: no file matches'
}

test_questions_past_their_limit_are_refused() {
    seq 5000001 | sed '1i id' >q.csv
    marks 3 'id,answer\n1,3\n' players=5 interval=2
    has err 'q.csv:5000002: they are past the limit of 5,000,000'
}

test_what_cannot_have_questions_is_refused() {
    refuses 'questions must be files' solve josephus in.csv --questions -
    refuses 'questions does not go with' solve josephus n=5 step=2 --questions q.csv
    refuses 'remove questions' solve josephus in.csv --questions q.csv --handout true
    refuses 'list them in header' solve josephus in.csv --questions q.csv --format judge
    refuses "unknown parameter 'id'" solve josephus in.csv --columns id=custom_id
    refuses 'would overwrite, or be read as, the input out/*.csv' solve josephus in.csv --questions 'out/*.csv' -o out/m.csv
    refuses 'would overwrite, or be read as, the input **/*.csv' solve josephus in.xlsx --questions '**/*.csv' -o m.csv
}

test_every_format_of_replies_goes_with_every_format_of_questions() {
    local questions replies result
    printf '%s\n' id,answer 2,3 1,30 >plain.csv
    for questions in q.csv q.jsonl.gz q.xlsx; do
        expect 0 puzzlebatch solve josephus players=41,5 interval=3 --handout true -o $questions
        for result in out.csv out.jsonl out.xlsx; do
            for replies in in.csv in.jsonl in.xlsx; do
                expect 0 puzzlebatch solve josephus plain.csv players=1 interval=1 --columns players=id --answers none -o $replies
                expect 1 puzzlebatch solve josephus $replies --questions $questions -o $result
                expect 0 puzzlebatch solve josephus $result --answers none
                cut -d, -f1-4 out >found
                is found id,answer,players,interval 2,3,5,3 1,30,41,3
                counts 1 out ,4,wrong,
            done
        done
    done
    echo 1 31 2 5 >in.txt
    expect 1 puzzlebatch solve josephus in.txt --questions q.xlsx --format judge --header id,answer --line '{players} {verdict}'
    is out '41 ok' '5 wrong'
}

test_many_replies_in_any_order_are_marked_as_their_rows_would_be() {
    seq 40000 | awk 'BEGIN { print "set,id,players" } { print $1 % 7 ",q" int($1 / 7) "," $1 }' >q.csv
    seq 60000 | awk 'BEGIN { print "set,id,answer,size" } { n = $1 * 7919 % 40000 + 1; print n % 7 ",q" int(n / 7) "," 2 * n "," n }' >in.csv
    expect 1 puzzlebatch solve benevolent-josephus in.csv --columns players=size --expect answer -o inline.csv
    expect 1 puzzlebatch solve benevolent-josephus in.csv --questions q.csv -j4
    cut -d, -f1-4,6- out | cmp - inline.csv
}

test_a_change_to_the_questions_makes_results_not_current() {
    mkdir asked
    write_job 'questions: asked/*.csv'
    printf 'id,players\n1,5\n' >asked/a.csv
    printf 'id,answer\n1,8\n2,13\n' >inbox/a.csv
    expect 1 puzzlebatch run --update job.yaml
    expect 0 puzzlebatch run --update --dry-run job.yaml
    is out
    printf 'id,players\n2,10\n' >asked/b.csv
    expect 0 puzzlebatch run --update --dry-run job.yaml
    is out 'inbox/a.csv -> results/a.csv'
    expect 0 puzzlebatch run --update --settle 1000 job.yaml
    has results/a.csv 'no question has'
    expect 0 puzzlebatch run --update job.yaml
    is results/a.csv id,answer,players,payment,verdict,error 1,8,5,8,ok, 2,13,10,13,ok,
}

test_the_daemon_follows_the_questions() {
    write_job 'questions: asked/*.csv' 'failure_note: results/{stem}.txt'
    printf 'id,answer\n1,8\n' >inbox/a.csv
    start puzzlebatch watch --settle 0 job.yaml
    eventually has results/a.txt 'no file matches'
    mkdir asked
    printf 'id,players\n1,5\n' >asked/a.csv
    eventually has results/a.csv 1,8,5,8,ok,
    eventually absent results/a.txt
    printf 'id,players\n1,7\n' >asked/a.csv
    eventually has results/a.csv 1,8,7,14,wrong,
}

test_one_job_can_make_the_questions_and_mark_their_replies() {
    printf 'set,id,answer\n2,1,13\n' >in.csv
    echo "tasks:
      - {puzzle: benevolent-josephus, grid: {players: [5, 10]}, split: 1, handout: true, output: 'sheets/{part}.csv'}
      - {puzzle: benevolent-josephus, input: in.csv, questions: 'sheets/*.csv', output: marked.csv}" >job.yaml
    expect 0 puzzlebatch run --dry-run job.yaml
    has out 'in.csv -> marked.csv'
    refuses "reads another's result" run --shard 0/2 job.yaml
    start puzzlebatch watch --settle 0 job.yaml
    eventually has marked.csv ,13,ok,
    lacks log 'no file matches'
}

test_long_cells_come_back_as_they_were_however_alike_they_are() {
    local words='some words that are long enough to be kept once for all of the questions'
    awk -v words="$words" 'BEGIN {
        split("7|007|x||1 2|12x3", parts, "|")
        print "id,players,text"
        for (i = 1; i <= 900; i++)
            print i ",5," parts[i % 6 + 1] words parts[i % 5 + 1] substr(words, 1, i % 7) parts[i % 4 + 1] "."
    }' >q.csv
    seq 900 | sed 's/$/,8/; 1i id,answer' >in.csv
    expect 0 puzzlebatch solve benevolent-josephus in.csv --questions q.csv
    cut -d, -f1,3,4 out | cmp - q.csv
}

test_a_note_beside_a_reply_in_a_workbook_costs_nothing() {
    write_questions
    "${PYTHON:-/usr/bin/python3}" -c 'import openpyxl
book = openpyxl.Workbook()
for row in ["id", "answer"], [7, 31, None, "my working"], [9, 4]:
    book.active.append(row)
book.save("in.xlsx")'
    expect 0 puzzlebatch solve josephus in.xlsx --questions q.csv
    is out id,answer,players,interval,topic,survivor,verdict,error 7,31,41,3,history,31,ok, 9,4,7,3,small,4,ok,
    has err "in.xlsx[Sheet]:2: warning: this reply has a cell beyond the header's columns"
    marks 0 'id,answer\n'
    has err 'warning: it has no replies'
}

run_tests
