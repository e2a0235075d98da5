#!/usr/bin/env bash
# Tables as people save them.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

test_awkward_files_give_their_expected_results() {
    local file
    for file in "$SOURCE"/tests/data/inputs/*.csv; do
        expect 0 puzzlebatch solve benevolent-josephus "$file"
        cmp out "${file%.csv}.expected"
        is err
    done
}

test_a_title_may_look_like_a_header() {
    solves 0 'Players\n\nname;players\nLee;10\n'
    is out name,players,payment,error Lee,10,13,
    solves 1 'players\n5\nplayers\n7\n'
    has err "in.csv:3: players: 'players' is not a whole number"
}

test_queries_above_the_header_stay_as_bad_rows() {
    solves 1 'Round 2\na,5\n\nname,players\nb,7\nc,0\n'
    column_is name a b c
    column_is payment '' 14 ''
    has err 'in.csv:2: this looks like a query, but stands above the header'
    has err 'in.csv:6: players: 0'
    solves 1 '5\n7\nplayers\n' -o r.jsonl
    jq .players r.jsonl >found
    is found 5 7
    expect 0 puzzlebatch solve josephus <<<$'2027\nClass,7\nplayers,interval\n41,3'
    is err
}

test_a_last_line_of_ctrl_z_is_empty() {
    solves 0 'players,interval\r\n41,3\r\n\x1a'
    is out players,interval,payment,error 41,3,42,
    is err
    solves 0 '5\r\n\x1a' --format judge
    is out 8
}

test_the_header_is_among_the_first_fifty_records() {
    solves 0 "$(printf 'title\\n%.0s' {1..49})players\n5\n"
    solves 3 "$(printf 'title\\n%.0s' {1..50})players\n5\n"
}

test_a_missing_header_names_what_was_wanted_and_seen() {
    expect 3 puzzlebatch solve new21 <<<$'A title\nn;k;die\n1;2;3'
    has err 'no column for max_pts among n, k, die'
    expect 3 puzzlebatch solve new21 <<<$'a;b\n1;2'
    has err 'no header: wanted the columns n, k, max_pts; saw a, b'
    solves 3 ''
    has err empty
    solves 3 'size\n5\n' --defaults players=5
    has err 'players or another parameter'
}

test_a_name_beats_an_alias_and_equal_claims_fail() {
    solves 0 'n,PLAYERS\n7,5\n'
    has out 7,5,8,
    solves 3 'x\nplayers,Players\n5,7\n'
    has err 'in.csv:2: columns 1 (players) and 2 (Players) could both be players'
    solves 0 'players,Players\n5,7\n' --columns players=Players
    has out 5,7,14,
}

test_a_column_that_is_named_must_exist() {
    solves 3 'players\n5\n' --columns interval=gap
    has err 'there is no column gap among players'
}

test_where_each_parameter_comes_from_is_shown() {
    solves 0 'players,player,note\n5,a,b\n' -v
    has err 'players: column 1, players'
    has err 'interval: default 2'
}

test_short_rows_are_filled_and_long_ones_keep_their_cells() {
    solves 1 'players,step,note\n5\n7,2,a,,\n10,2,a,b,"c,d"\n,3\n'
    is out players,step,note,payment,error 5,,,8, 7,2,a,14, \
        "10,2,a,,\"more cells than the header has columns: 'b', 'c,d'\"" \
        ',3,,,"players: is empty; wanted a whole number, 1 to 9223372036854775807"'
}

test_a_faulty_quote_costs_one_row() {
    solves 1 'a,players,b\n"two\nlines",5,"x"y\nok,7\n"open,5\nok,10'
    is out a,players,b,payment,error ',,,,"a quoted cell goes on after its closing quote: ""two' \
        'lines"",5,""x""y"' ok,7,,14, \
        ',,,,"a quote is not closed within 1 MiB or the file: ""open,5"' ok,10,,13,
    has err in.csv:2:
    has err in.csv:5:
}

test_ambiguous_and_rounded_numbers_name_their_cure() {
    solves 1 'a;players\nx;1.000\ny;1,23457E+15\n'
    has err 'in.csv:2: players: 1.000 is ambiguous; set decimal_mark'
    has err 'in.csv:3: players: 1,23457E+15 looks rounded by a spreadsheet'
    solves 0 'a;players\nx;1.000\n' --decimal-mark ,
    has out x,1.000,1063,
}

test_a_file_without_a_header_gets_one() {
    solves 0 '5\n' --header false
    pays out 5 8
    solves 0 'a:5\n' --header name,players --delimiter :
    is out name,players,payment,error a,5,8,
    solves 0 '' --header false
    is out players,payment,error
}

test_an_encoding_is_never_guessed() {
    printf 'name\tplayers\r\nZo\xc3\xab\t5\r\n' | iconv -f UTF-8 -t UTF-16 >wide.txt
    expect 3 puzzlebatch solve benevolent-josephus wide.txt
    has err 'encoding: UTF-16'
    expect 0 puzzlebatch solve benevolent-josephus wide.txt --encoding UTF-16
    is out name,players,payment,error $'Zo\xc3\xab,5,8,'
    solves 0 'name,players\nZo\xeb,5\n'
    has out $'Zo\xeb,5,8,'
    solves 3 'name,players\nZo\xeb,5\n' --encoding UTF-8
    has err 'byte 16 is not valid UTF-8'
}

test_characters_and_line_ends_may_straddle_reads() {
    # Seven bytes to a row put every boundary somewhere else in it.
    { printf 'a,players\r\n' && seq 300000 | sed $'s/.*/\xe2\x82\xac,5\r/' && echo x,0; } >in.csv
    expect 1 puzzlebatch solve benevolent-josephus in.csv --encoding UTF-8
    counts 300000 out $'\xe2\x82\xac,5,8,'
    has err in.csv:300002:
}

test_gzip_is_read_as_it_is_unless_it_is_cut_off_or_damaged() {
    { echo players && seq 1000; } | gzip >in.gz
    expect 0 puzzlebatch solve benevolent-josephus <in.gz
    has out 1000,1063,
    head -c -9 in.gz >cut.gz
    expect 3 puzzlebatch solve benevolent-josephus cut.gz -o result.csv
    has err 'cut off'
    { head -c -8 in.gz && printf 12345678; } >damaged.gz
    expect 3 puzzlebatch solve benevolent-josephus damaged.gz -o result.csv
    has err damaged
    absent result.csv
}

test_a_long_gzip_file_that_is_cut_off_late_still_fails() {
    seq 200000 | gzip >whole.gz
    head -c -1000 whole.gz >cut.gz
    for flag in --header=false --format=judge; do
        expect 3 puzzlebatch solve benevolent-josephus cut.gz $flag -o result
        has err 'cut off'
    done
    absent result
}

test_ten_bad_rows_are_shown_and_then_a_count() {
    solves 1 "players\n$(printf 'x\\n%.0s' {1..25})5\n"
    counts 10 err "'x' is not"
    has err '26 rows, 25 bad (15 more than shown)'
    expect 1 puzzlebatch solve benevolent-josephus in.csv -q
    is err
}

test_messages_cannot_steer_a_terminal() {
    solves 1 'players\n"\033[2J\nx\0\xc2\x9b\xe2\x80\xae\xc3\xa9"\n'
    has err $'\'\\x1b[2J\\x0ax\\x00\\xc2\\x9b\\xe2\\x80\\xae\xc3\xa9\''
}

test_a_bad_row_with_a_cell_n_is_not_a_header() {
    solves 1 'team,players,paid\nA,TBD,N\nB,5,N\nC,10,N\n'
    has err '3 rows, 1 bad'
    has out C,10,N,13,
    solves 1 'players,paid\n0,N\n'
    has err '1 row, 1 bad'
    solves 0 'Players\nname;n\nLee;5\n'
    has out Lee,5,8,
}

test_a_leading_tab_begins_a_nameless_column() {
    solves 0 '\tplayers\n0\t5\n'
    is out ,players,payment,error 0,5,8,
    solves 0 '\tplayers\n\t5\n'
    column_is payment 8
}

test_rows_of_empty_cells_are_not_among_the_fifty() {
    solves 0 "$(printf ';;\\n%.0s' {1..60})players\n5\n"
}

test_a_broken_quote_in_the_header_is_located() {
    solves 3 'Title\n\n"players"x\n5\n'
    has err 'in.csv:3: no header'
    has err quotes
}

test_gzip_members_follow_one_another_and_nothing_else_may() {
    { echo players | gzip && echo 5 | gzip; } >two.gz
    expect 0 puzzlebatch solve benevolent-josephus two.gz
    pays out 5 8
    expect 3 puzzlebatch solve benevolent-josephus < <(cat two.gz && echo 7)
    has err 'other data follows'
    expect 3 puzzlebatch solve benevolent-josephus < <(cat two.gz && printf '\037')
    has err 'cut off'
}

test_gzip_is_read_as_zlib_reads_it_wherever_it_is_cut_or_spoilt() {
    /usr/bin/python3 "$SOURCE/tests/support/gzip_members.py"
    local flags=(--no-state -o '{dir}/{stem}.csv')
    mkdir found wanted
    (cd found && expect 3 puzzlebatch solve benevolent-josephus '../*/*.gz' "${flags[@]}" && rm out err)
    (cd wanted && puzzlebatch solve benevolent-josephus '../*/*.plain' "${flags[@]}")
    (($(find found -name '*.csv' | wc -l) > 100))
    diff -r found wanted
}

test_a_column_with_another_use_is_not_taken_for_an_alias() {
    solves 0 'n,total_players\n3,41\n' --columns interval=n
    has out 3,41,42,
    solves 0 'n,total_players\n8,5\n' --expect n
    has out 8,5,8,ok,
}

test_bad_rows_come_first_where_not_all_are_shown() {
    solves 1 "players,claim\n$(printf '5,1\\n%.0s' {1..12})x,1\n" --expect claim
    head -1 err >first
    has first in.csv:14:
    counts 9 err 'is wrong'
    solves 1 'players,claim\n5,1\nx,1\n5,2\n' --expect claim
    grep -o 'csv:[0-9]' err >lines
    is lines csv:2 csv:3 csv:4
}

test_an_operand_that_no_row_needs_is_warned_of() {
    solves 0 'players,interval\n41,3\n' interval=5
    has err 'warning: the operand interval= has no effect'
    solves 0 'players,interval\n41,3\n41,\n' interval=5
    is err
    solves 0 'players\n41\n' interval=5
    is err
    solves 0 'players,interval\n41,3\n' --defaults interval=5
    is err
}

run_tests
