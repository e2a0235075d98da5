#!/usr/bin/env bash
# Files that are easily misread: each gives the right answer, a bad row or a failure.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# reads STATUS FILE [FLAGS]
reads() {
    expect "$1" puzzlebatch solve benevolent-josephus "$SOURCE/tests/data/doubtful/$2" "${@:3}"
}

test_what_cannot_be_seen_counts_for_nothing() {
    local mark
    reads 0 unseen-mark-in-header.csv
    column_is payment 42
    reads 0 joined-files.csv --header false
    column_is payment 48 8
    for mark in '\xe2\x80\x8b' '\xc2\xad' '\xe2\x81\xa0' '\xe2\x80\x8e' '\xef\xb8\x8f' '\xad' '\x01'; do
        solves 0 "players,inter${mark}val$mark\n4${mark}1,${mark}3\n"
        column_is payment 42
        is err
    done
    solves 0 'players,interval\xa0\n41,\xe3\x80\x803\n'
    column_is payment 42
}

test_a_message_shows_what_cannot_be_seen() {
    solves 1 'players\nx\xe2\x80\x8b\n'
    has err "'x\\xe2\\x80\\x8b' is not"
    has out "'x\\xe2\\x80\\x8b' is not"
}

test_a_utf8_mark_overrides_the_encoding() {
    local encoding
    for encoding in WINDOWS-1252 UTF-16 SHIFT_JIS; do
        reads 0 utf8-mark.csv --encoding $encoding
        column_is payment 42
    done
}

test_a_row_with_a_cell_n_stays_a_row() {
    reads 1 row-like-a-header.csv
    column_is payment '' 14
    solves 1 'team,players,score\nred,,N\nblue,,3\ngreen,7,4\n'
    column_is payment '' '' 14
    solves 1 'players\nN\n5\n'
    column_is payment '' 8
    solves 1 'team,n\nred,N\nblue,7\n'
    column_is payment '' 14
}

test_a_second_header_in_another_order_fails_the_file() {
    expect 3 puzzlebatch solve josephus <<<$'team,players,interval\nred,7,2\nteam,interval,players\nblue,3,41'
    has err ':3: this row names the parameters too, but in other columns'
    lacks out blue
    solves 3 'Players,Round 1\nid,players\n1,5\n'
    solves 3 'n,step\n41,3\nInterval,Total players\n3,41\n'
    solves 3 'players,interval\n41,3\n\357\273\277"interval","players"\n3,41\n'
    expect 3 puzzlebatch solve new21 <<<$'n,k,max_pts\n21,17,10\nK,N,W\n17,21,10'
    solves 1 'name,players,Paid,Done\nBob,,N,N\nCy,7,N,Y\n'
    solves 3 'players,note\n41,a\nplayers,interval\n41,3\n'
    solves 3 'players,a,b\n5,8,0\nplayers,b,a\n5,0,8\n' --expect a
    solves 1 'team,players\nred,5\nteam,players\nblue,7\n'
    column_is payment 8 '' 14
    printf '%s\n' id,players,interval 1,7,2 id,interval,players 2,3,41 >asked.csv
    expect 3 puzzlebatch solve josephus --questions asked.csv <<<$'id,answer\n2,31'
    has err 'asked.csv:3: this row names'
}

test_a_last_row_of_totals_is_bad() {
    local word
    for word in Total SUM 'Grand total' 'Overall average' Total:; do
        solves 1 "team,players,interval\nred,41,3\n$word,58,9\n,,\n\n"
        column_is payment 42 ''
        has out "$word,58,9,,\"this looks like the total"
    done
    solves 0 'team,players\nSum,5\nTotals United,7\n'
    solves 1 'team,players\nred,5\nTotal,5\n' --answers none
    has out Total,5
    expect 0 puzzlebatch solve benevolent-josephus --input-format jsonl <<<'{"task":"sum","players":1.2345E+12}'
    printf '%s\n' id,players 1,5 Total,5 >asked.csv
    solves 3 'id,answer\n1,8\n' --questions asked.csv
    has err 'asked.csv:3: this looks like the total'
}

test_a_total_is_the_last_row_however_the_file_is_cut() {
    { printf 'team,players\nTotal,5\n' && yes , | head -200000; } >in.csv || true
    expect 1 puzzlebatch solve benevolent-josephus in.csv
    echo red,7 >>in.csv
    expect 0 puzzlebatch solve benevolent-josephus in.csv
    { printf 'team,players\nred,7\nTotal,5\n' && sleep 0.3; } | expect 1 puzzlebatch solve benevolent-josephus
    { printf 'team,players\nred,7\nTotal,5\n' && sleep 0.3 && echo blue,5; } |
        expect 0 puzzlebatch solve benevolent-josephus
}

test_a_column_that_may_mean_a_parameter_fails_the_file() {
    solves 3 'n,k\n41,3\n'
    has err "in.csv:1: the column 'k' may mean interval"
    has err '--columns interval=k, or in a job columns: {interval: k}'
    has err '--columns interval=, or in a job columns: {interval: ~}'
    solves 0 'n,k\n41,3\n' --columns interval=k
    column_is payment 42
    solves 0 'n,k\n41,3\n' --columns interval=
    column_is payment 48
    solves 0 'n,k\n41,3\n' --defaults interval=2
    solves 0 'n,k,step\n41,9,3\n' --columns interval=
    column_is payment 42
    echo "tasks: [{puzzle: benevolent-josephus, input: in.csv, output: '-', columns: {interval: ~}}]" >job.yaml
    expect 0 puzzlebatch run job.yaml
    column_is payment 42
    solves 3 'players,intervall\n41,3\n'
    solves 3 'players,Interval (k)\n41,3\n'
    expect 3 puzzlebatch solve josephus <<<$'players,interval,Start seat\n41,3,2'
    has err "--columns 'start=Start seat'"
    expect 3 puzzlebatch solve cards <<<$'deck,k,n,num_decks\nstandard,17,21,6'
    expect 3 puzzlebatch solve dice <<<$'die,k,target\nd6,17,21'
    expect 1 puzzlebatch solve mixed <<<$'puzzle,n,k,max_pts\nnew21,6,1,10\nbenevolent-josephus,41,3,\nbenevolent-josephus,41,,'
    column_is answer 0.6 '' 48
}

test_everyday_columns_mean_no_parameter() {
    local names='Start time,Stars,case,Interview,Internal ID,Player,Hands-on,Limits,Date,Notes'
    expect 0 puzzlebatch solve josephus <<<"players,interval,$names"$'\n41,3'
    is err
    expect 0 puzzlebatch solve benevolent-josephus <<<"players,$names"$'\n41'
    is err
    expect 0 puzzlebatch solve cards <<<"deck,k,$names"$'\nd6,3'
    is err
}

test_a_parameter_with_no_column_is_offered_one() {
    expect 3 puzzlebatch solve josephus <<<$'id,n,k\na,41,3'
    has err "no column for interval among id, n, k; if it is 'k', give --columns interval=k"
    lacks err 'no header'
    expect 3 puzzlebatch solve new21 <<<$'N,K,W\n21,17,10'
    has err '--columns max_pts=W'
}

test_what_a_float_or_a_spreadsheet_left_is_bad() {
    reads 1 rounded-long.csv
    counts 2 out 'looks rounded'
    reads 1 rounded-short.csv
    counts 3 out 'looks rounded'
    solves 0 'players\n1e12\n1e+12\n1E12\n1E+10\n9.007199254740993E+15\n'
    is err
    expect 0 puzzlebatch solve benevolent-josephus --input-format jsonl <<<'{"players":1E+12}'
    column_is payment 1000000008191
}

test_rows_that_may_begin_with_a_name_fail_the_file() {
    reads 3 row-names.tsv
    has err 'every row has a cell more than the header'
    solves 0 'players,interval\n41,3,\n5,2,\n'
    column_is payment 42 8
    solves 0 'players,\n5,\n7,\n'
    is err
    solves 1 'players\n1,000\n'
}

test_ditto_marks_make_a_bad_row_unless_quotes_is_set() {
    reads 1 ditto-marks.tsv
    has err 'ditto-marks.tsv:3: two quotes'
    has out $'""\t5'
    has out $'""\t7'
    reads 1 ditto-marks.tsv --quotes true
    lacks err 'two quotes'
    reads 0 ditto-marks.tsv --quotes false
    is out team,players,payment,error red,41,48, '"""",5,8,' '"""",7,14,' '"""Lucky"" blue",10,13,'
    solves 0 'players,reply\n5,"They go:\n2, 4\nand then\nthe rest"\n'
    solves 1 'a,b,players,step\n",",41,3\n'
    has err 'quotes: false'
    solves 0 'a,players\n "x , 5 \n' --quotes false
    has out '"""x",5,8,'
    solves 0 'players,address\n5,"High St\nLeeds, 3"\n7,"a, b"\n'
    is err
}

test_a_sep_line_is_obeyed() {
    reads 0 sep-colon.csv
    column_is payment 42
    solves 1 '"sep=:"\r\n41:3\r\nx:3\r\n' --header players,interval
    column_is payment 42 ''
    has err in.csv:3:
    solves 0 'sep=;\nplayers,interval\n41,3\n'
    column_is payment 42
}

test_a_form_needs_no_parameter_column_and_a_claim_may_end_a_line() {
    reads 1 form-export.csv --expect Q2 --defaults players=10
    grep -oE ',(ok|wrong),' out >verdicts
    is verdicts ,ok, ,ok, ,wrong,
    lacks err warning
}

test_the_means_of_new21_need_no_n() {
    expect 0 puzzlebatch solve new21 --answers expected_draws,expected_total <<<$'k,max_pts\n2,10'
    has out 2,10,1.1,6.05,
    expect 0 puzzlebatch solve new21 --answers expected_draws --format judge <<<'2 10'
    is out 1.1
    expect 3 puzzlebatch solve new21 --answers expected_draws --format judge <<<'6 2 10'
}

test_huge_exponents_in_a_fraction_cancel() {
    printf '%s\n' n,k,max_pts,claim 10,1,10,1e20000/1e30000 6,1,10,6e20000/1e20001 >in.csv
    expect 1 puzzlebatch solve new21 in.csv --expect claim
    column_is verdict wrong ok
}

test_a_header_that_is_too_wide_is_reported_at_its_line() {
    for _ in 1 2 3; do seq -s, 16385; done >in.csv
    expect 3 puzzlebatch solve josephus in.csv
    has err 'in.csv:1: the row is wider'
}

test_gzip_may_be_padded_with_zeros_and_nothing_may_follow_them() {
    { printf 'players\n5\n' | gzip && head -c 100000 /dev/zero; } >in.gz
    expect 0 puzzlebatch solve benevolent-josephus in.gz
    pays out 5 8
    expect 3 puzzlebatch solve benevolent-josephus < <(cat in.gz && echo 7 | gzip)
}

test_what_excel_would_spoil_is_warned_of() {
    solves 0 'a,players\nx,5\ny,1234567890123457\n' --output-dialect excel
    has err 'in.csv:3: warning: an answer has over 15 digits'
    solves 0 'a,players\nZo\xc3\xab,123456789012345\n' --output-dialect excel
    is err
}

test_what_would_quietly_mean_something_else_is_refused() {
    refuses 'a comma separates values' solve new21 n=5 k=1000,000 max_pts=3
    refuses 'line does not go with xlsx' solve josephus n=5 step=2 --line '{survivor}' -o a.xlsx
    printf '%s\n' tasks: '- puzzle: josephus' '  input: a' '  output: b' '  line: Case {row}  #{survivor}' >job.yaml
    refuses 'began a comment' run job.yaml
}

run_tests
