#!/usr/bin/env bash
# JSON Lines, in and out. jq reads what is written.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# answers STATUS LINE... [-- FLAG...]
answers() {
    local status=$1
    shift
    : >in.jsonl
    while [[ $# -gt 0 && $1 != -- ]]; do printf '%s\n' "$1" >>in.jsonl && shift; done
    expect "$status" puzzlebatch solve josephus in.jsonl --output-format jsonl "${@:2}"
}

test_members_keep_their_order_and_values() {
    answers 0 '{"id":1.50,"players":41,"x":{"y":[1,null]},"step":"3"}' '{"Interval":2,"N":5e0}'
    is out '{"id":1.50,"players":41,"x":{"y":[1,null]},"step":"3","survivor":31,"error":null}' \
        '{"Interval":2,"N":5e0,"survivor":3,"error":null}'
}

test_a_path_reaches_into_objects_and_null_is_empty() {
    answers 0 '{"meta":{"n":5},"interval":null}' -- --columns players=meta.n --defaults interval=2 \
        --answers order
    [[ $(jq -c .order out) == '[2,4,1,5,3]' ]]
}

test_a_number_that_readers_would_round_is_a_string() {
    answers 0 '{"players":9007199254740993,"interval":1}' '{"players":9007199254740991,"interval":1}'
    jq -c .survivor out >survivors
    is survivors '"9007199254740993"' 9007199254740991
}

test_a_line_that_is_no_object_is_one_bad_row() {
    answers 1 '{"n":5,"step":2}' '[1]' '{"n":5,' '' '{"n":0,"step":2}' '{"n":5,"step":2} x' '{"n":7,"step":3}'
    jq -c '[.survivor, .error != null]' out >found
    is found '[3,false]' '[null,true]' '[null,true]' '[null,true]' '[null,true]' '[4,false]'
    has err in.jsonl:2:
    has err in.jsonl:5:
    has out '[1]'
}

test_a_file_with_no_member_gives_a_table_of_only_the_new_columns() {
    printf '{}\n{"a":NaN}\n' >in.jsonl
    expect 1 puzzlebatch solve benevolent-josephus in.jsonl --defaults players=5
    column_is payment 8 ''
    [[ $(head -2 out) == $'payment,error\n8,' ]]
}

test_a_misspelled_claim_or_group_gets_a_warning() {
    answers 1 '{"n":5,"step":2,"claim":3}' -- --expect clame --scores scores.csv --scores-by modle
    has err 'lacks a member that expect names'
    has err 'lacks a member that scores_by names'
    answers 0 '{"n":5,"step":2,"claim":3}' -- --expect claim --scores scores.csv --scores-by n
    lacks err warning
}

test_a_cell_becomes_a_number_only_if_it_prints_back() {
    solves 0 'id,players,note\n007,41,"=a""\\\t\xc3\xa9"\n1.5,5,\n' -o out.jsonl
    jq -c '[.id, .players, .payment]' out.jsonl >found
    is found '["007",41,48]' '[1.5,5,8]'
    [[ $(jq -r .note out.jsonl) == $'=a"\\\t'* ]]
}

test_the_first_object_gives_a_table_its_columns() {
    printf '%s\n' '{"n":5,"step":2,"a":"=x"}' '{"step":3,"n":7}' '{"n":5,"step":2,"b":1}' >in.jsonl
    expect 1 puzzlebatch solve josephus in.jsonl
    head -3 out >first
    is first n,step,a,survivor,error "5,2,'=x,3," 7,3,,4,
    has err in.jsonl:3:
}

test_a_key_picks_the_format_or_else_the_name() {
    query in.jsonl 5
    expect 3 puzzlebatch solve benevolent-josephus in.jsonl
    has err 'set input_format: csv'
    expect 0 puzzlebatch solve benevolent-josephus in.jsonl --input-format csv -o out.ndjson.gz
    [[ $(zcat out.ndjson.gz) == '{"players":5,"payment":8,"error":null}' ]]
    expect 0 puzzlebatch solve benevolent-josephus out.ndjson.gz -o out.jsonl --output-dialect csv --answers rounds
    is out.jsonl players,payment,error,rounds,error_2 5,8,,2,
    expect 0 puzzlebatch solve benevolent-josephus out.ndjson.gz -o out.json --line 'pay {payment}'
    is out.json 'pay 8'
    refuses '.json files cannot be written' solve benevolent-josephus players=5 -o a.json
    refuses '.parquet files cannot be written' solve benevolent-josephus players=5 -o a.parquet
    expect 0 puzzlebatch solve benevolent-josephus players=5 -o a.json --output-format jsonl
    has a.json '"payment":8'
}

test_a_name_that_ends_in_tsv_gets_tabs() {
    printf 'players\tclaim\n5\t8\n' >in.tsv
    expect 0 puzzlebatch solve benevolent-josephus in.tsv --expect claim -o 'r.{ext}' --scores s.csv
    has r.tsv $'5\t8\t8\tok\t'
    has s.csv 1,1,0,0,1
    expect 0 puzzlebatch solve benevolent-josephus in.tsv --expect claim -o r.csv --scores s.TSV
    has r.csv 5,8,8,ok,
    has s.TSV $'1\t1\t0'
    expect 0 puzzlebatch solve benevolent-josephus in.tsv -o r.tsv --output-dialect csv
    has r.tsv 5,8,8,
}

test_text_that_is_not_utf_8_fails_a_result_that_must_be() {
    printf 'name,players,claim\nZo\xeb,5,8\n' >in.csv
    local flag
    for flag in -or.jsonl -or.xlsx --output-dialect=excel '--line={name:json}' --scores=s.xlsx; do
        expect 3 puzzlebatch solve benevolent-josephus in.csv --expect claim --scores-by name "$flag"
        has err 'set encoding to the input'"'"'s, such as WINDOWS-1252'
        expect 0 puzzlebatch solve benevolent-josephus in.csv --expect claim "$flag" --encoding WINDOWS-1252
    done
    has r.jsonl $'Zo\xc3\xab'
    solves 3 'Gr\xf6\xdfe,players\n1,5\n' -o r.jsonl
    has err 'in the header, this text is not UTF-8'
}

test_bare_cr_is_named() {
    printf '%s\r' '{"name":"Anna","players":41,"interval":3}' '{"name":"Ben","players":1500,"interval":7}' >in.jsonl
    expect 3 puzzlebatch solve josephus in.jsonl
    has err 'line ends are bare CR'
}

test_a_file_as_an_editor_saves_it_is_the_same() {
    printf '\xef\xbb\xbf{"players":5}\r\n\r\n  {"players": 10}' >in.jsonl
    expect 0 puzzlebatch solve benevolent-josephus in.jsonl --output-format judge
    is out 8 13
}

test_a_cut_off_or_over_nested_file_leaves_the_earlier_result() {
    echo earlier >result.jsonl
    printf '{"players":5}\n{"players":1' >cut.jsonl
    { printf '{"players":5,"a":' && printf '[%.0s' {1..100000} && echo; } >deep.jsonl
    for name in cut deep; do
        expect 3 puzzlebatch solve benevolent-josephus $name.jsonl -o result.jsonl
        has err $name.jsonl:
    done
    is result.jsonl earlier
}

test_many_rows_are_the_same_in_every_format() {
    local flags=(--answers 'survivor,removed' --defaults turn=1)
    puzzlebatch solve josephus --grid players=1..1e18 --grid interval=1..99 --sample 30000 \
        --answers none -o q.csv
    puzzlebatch solve josephus q.csv "${flags[@]}" -o wanted.csv
    for format in jsonl xlsx; do
        puzzlebatch solve josephus q.csv --answers none -o q.$format
        puzzlebatch solve josephus q.$format "${flags[@]}" -j 3 -o found.csv
        cmp found.csv wanted.csv
    done
}

test_a_long_order_with_no_column_before_it_is_whole() {
    local flags=(--defaults players=300000 --defaults interval=3 --answers order)
    echo '{}' >in.jsonl
    expect 0 puzzlebatch solve josephus in.jsonl "${flags[@]}"
    awk 'BEGIN { print "order,error"
        for (last = 1; last <= 300000; last++) queue[last] = last
        for (first = 1; first < last; first++)
            if (first % 3) queue[last++] = queue[first]
            else printf "%s%d", (first > 3 ? " " : ""), queue[first]
        print "," }' | cmp - out
}

test_a_path_counts_an_array_s_items_from_either_end() {
    local line='{"q":[[5,41],[2,3]],"said":[{"text":"7"},{"text":"16"},{"text":"31"}]}' format
    for format in jsonl csv; do
        echo "$line" >in.jsonl
        expect 1 puzzlebatch solve josephus in.jsonl -o result.$format --scores - \
            --columns players=q.0.-1 --columns interval=q.-1.1 --scores-by expect \
            --expect survivor=said.-1.text,said.1.text,said.2.text,said.-3.text,said.-4.text
        column_is ok 1 0 1 0 0
    done
    answers 0 '{"q":[3,42]}' -- --columns players=q.-1-1 --columns interval=q.-2
    has out '"survivor":31'
}

test_a_path_that_a_line_lacks_gets_a_warning() {
    answers 1 '{"n":5,"step":2,"reply":{"text":3}}' -- --expect reply.txet
    has err 'in.jsonl:1: warning: this row lacks a member that expect names'
    expect 1 puzzlebatch solve josephus in.jsonl --expect reply.txet
    has err 'lacks a member that expect names'
    answers 1 '{"n":5,"step":2,"reply":{"text":null}}' -- --expect reply.text
    lacks err warning
}

test_python_s_numbers_are_kept_as_they_came() {
    answers 0 '{"n":41,"step":3,"a":-Infinity}' '{"n":5,"step":2,"a":{"b":[NaN, Infinity],"c":"NaN"}}'
    is out '{"n":41,"step":3,"a":-Infinity,"survivor":31,"error":null}' \
        '{"n":5,"step":2,"a":{"b":[NaN, Infinity],"c":"NaN"},"survivor":3,"error":null}'
    answers 1 '{"n":5,"step":2}' '{"n":NaN,"step":2}' '{"n":5,"step":2,"a":1NaN}'
    has err "'NaN' is not a whole number"
    has err 'in.jsonl:3: the line is not a JSON object'
}

test_what_json_forbids_is_not_passed_on() {
    answers 0 $'{"n":5,\f"step":2}'
    is out '{"n":5, "step":2,"survivor":3,"error":null}'
    answers 3 $'{"n":5,"step":2,"a":"\xc0\x80\xed\xa0\x80"}'
    has err 'not UTF-8'
    printf '%s\n' '{"a":"x\ud83dyz\ude00\ud83d\ude00\\ud800\ud800\u0041","n":5,"step":2}' >in.jsonl
    expect 0 puzzlebatch solve josephus in.jsonl
    column_is a 'x�yz�😀\ud800�A'
}

test_members_that_match_alike_keep_their_own_columns() {
    printf '%s\n' '{"a":1,"A":2,"n":5,"step":2}' '{"A":4,"a":3,"n":5,"step":2}' >in.jsonl
    expect 0 puzzlebatch solve josephus in.jsonl
    column_is a 1 3
}

test_a_file_in_which_no_line_is_a_query_fails() {
    local format
    mkdir inbox
    printf '%s\n' '{}' '{"size":5,"step":2,"meta":{}}' 'text' >inbox/a.jsonl
    for format in jsonl csv xlsx; do
        echo "tasks: [{puzzle: josephus, input: inbox/a.jsonl, output: r.$format}]" >job.yaml
        expect 3 puzzlebatch run job.yaml
        has err 'no line has the parameters: wanted the columns players, interval'
        expect 3 puzzlebatch run --dry-run job.yaml
        expect 3 puzzlebatch solve josephus inbox/a.jsonl --columns players=meta.n -o r.$format
        absent r.$format
    done
    answers 1 '{"size":5}' '{"n":5,"step":2}'
    has out '"survivor":3'
    answers 0 -- --input-format jsonl
}

test_the_message_says_what_other_json_seems_to_be() {
    local object='{"players": 41, "interval": 3}' name
    printf '[\n  %s\n]\n' "${object/ \"i/$'\n' \"i}" >array.json
    printf '%s\n' '```json' "$object" '```' >fence.txt
    printf '%s\n' '# made today' "$object" >comment.txt
    printf '%s\n' "$object" >lines.txt
    jq . lines.txt >spread.jsonl
    for name in array.json fence.txt comment.txt lines.txt spread.jsonl; do
        expect 3 puzzlebatch solve josephus $name
        cat err >>all
    done
    grep -o 'seems to be [^:]*' all >found
    is found 'seems to be one JSON array' 'seems to be JSON in a Markdown fence' \
        'seems to be JSON under a comment or a title' 'seems to be JSON Lines' \
        'seems to be JSON that is spread over many lines'
    expect 3 puzzlebatch solve josephus array.json --format jsonl
    has err 'one JSON array'
}

test_short_lines_under_a_wide_first_one_need_little_memory() {
    ! grep -q '__[at]san_init' "$BUILD/puzzlebatch" || exit $SKIPPED
    { seq 16000 | sed 's/.*/"c&":0,/' | tr -d '\n' | sed 's/.*/{&"n":5,"step":2}\n/' &&
        seq 3000 | sed 's/.*/{"n":5,"step":2}/'; } >in.jsonl
    ulimit -v $((200 * 1024))
    [[ $(puzzlebatch solve josephus in.jsonl -j1 | grep -c ',5,2,3,$') == 3001 ]]
}

test_a_line_that_lacks_a_member_that_is_named_is_bad_unless_defaults_gives_it() {
    printf '%s\n' '{"n":41,"step":3,"s":5,"m":{"s":5}}' '{"n":41,"step":3,"s":null,"m":{"s":null}}' \
        '{"n":41,"step":3}' >in.jsonl
    local column format
    for column in s m.s s+0 1*m.s; do
        for format in csv jsonl; do
            expect 1 puzzlebatch solve josephus in.jsonl --columns "start=$column" -o r.$format
            has err in.jsonl:3:
            has err '3 rows, 1 bad'
        done
        jq .survivor r.jsonl >found
        is found 35 31 null
        expect 0 puzzlebatch solve josephus in.jsonl --columns "start=$column" --defaults start=2
        column_is survivor 35 32 32
        is err
    done
    answers 0 '{"n":41,"step":3}' -- --columns start=typo --defaults start=2
    has err 'warning: no line has the member typo, so start takes its default'
}

test_a_query_is_answered_after_any_number_of_other_lines() {
    awk 'BEGIN { while (n++ < 17000) printf "{\"log\":\"%1000d\"}\n", n }' >in.jsonl
    expect 3 puzzlebatch solve josephus in.jsonl -o result.jsonl
    has err 'no line has a valid query'
    echo '{"n":41,"step":3}' >>in.jsonl
    expect 1 puzzlebatch solve josephus in.jsonl -o result.jsonl
    has result.jsonl '"survivor":31'
}

test_an_empty_object_lacks_its_claim_too() {
    answers 1 '{}' -- --defaults players=5 --defaults interval=2 --expect claim
    has err 'this row lacks a member that expect names'
}

test_nothing_is_told_of_the_rows_after_one_that_fails_the_file() {
    printf '{"players":5,"a":"\255"}\n{"players":0}\n' >in.jsonl
    expect 3 puzzlebatch solve benevolent-josephus in.jsonl -o a.jsonl
    has err 'in.jsonl:1: this text is not UTF-8'
    lacks err in.jsonl:2
}

run_tests
