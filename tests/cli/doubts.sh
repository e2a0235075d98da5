#!/usr/bin/env bash
# Files that are easily misread: each gives the right answer, a bad row or a warning.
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

test_a_row_with_a_cell_n_stays_a_row_and_both_lines_are_named() {
    reads 1 row-like-a-header.csv
    column_is payment '' 14
    has err 'warning: line 1 is taken for the header, but line 2 could be it too'
    solves 1 'team,players,score\nred,,N\nblue,,3\ngreen,7,4\n'
    column_is payment '' '' 14
    solves 1 'players\nN\n5\n'
    column_is payment '' 8
    solves 1 'team,n\nred,N\nblue,7\n'
    column_is payment '' 14
}

test_a_title_gives_way_with_a_warning_unless_it_is_one_cell() {
    solves 0 'Players,Round 1\nid,players\n1,5\n'
    column_is payment 8
    has err 'line 2 is taken for the header, but line 1 could be it too'
    solves 0 'Players\nplayers\n5\n'
    is err
}

test_what_a_float_left_is_bad_and_what_it_may_have_left_is_warned_of() {
    reads 1 rounded-long.csv
    counts 2 out 'looks rounded'
    reads 0 rounded-short.csv
    column_is payment 1000000008191 468700065535 4575769065535
    counts 1 err warning
    has err 'rounded-short.csv:2: warning: a number such as 1E+12'
    solves 0 'players\n1e18\n1E+10\n9.007199254740993E+15\n'
    is err
}

test_a_header_that_is_one_cell_short_is_warned_of() {
    reads 0 row-names.tsv
    has err 'every row has a cell more than the header'
    solves 0 'players,\n5,\n7,\n'
    is err
    solves 0 'players\n5,\n7\n'
    is err
}

test_ditto_marks_are_warned_of_and_quotes_may_be_text() {
    reads 1 ditto-marks.tsv
    has err 'ditto-marks.tsv:3: warning: two quotes'
    has err 'quotes: false'
    reads 0 ditto-marks.tsv --quotes false
    is out team,players,payment,error red,41,48, '"""",5,8,' '"""",7,14,' '"""Lucky"" blue",10,13,'
    solves 0 'a,b,players,step\n",",41,3\n'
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
    solves 0 'a,players\nx,5\nZo\xeb,1234567890123457\n' --output-dialect excel
    has err 'in.csv:3: warning: this text is not UTF-8'
    has err 'in.csv:3: warning: an answer has over 15 digits'
    solves 0 'Zo\xeb,players\nx,5\n' --output-dialect excel-semicolon
    has err 'in.csv:1: warning: this text is not UTF-8'
    solves 0 'a,players\nZo\xc3\xab,123456789012345\n' --output-dialect excel
    is err
}

run_tests
