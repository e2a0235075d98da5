#!/usr/bin/env bash
# Sheets of questions to give out.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

test_each_sheet_has_its_set_and_its_own_questions() {
    local flags=(new21 k=2..20 max_pts=4..12 n=k..k+max_pts-1 --sample 150 --split 5 --handout true)
    expect 0 puzzlebatch solve "${flags[@]}" -o 'sheets/{part}.jsonl'
    jq -r '"\(.set) \(.id) \(.answer)"' sheets/*.jsonl >found
    printf '%s\n' {1..30}\ {1..5}\ null | cmp - found
    [[ $(jq .question sheets/*.jsonl | sort -u | grep -c 'rounded to 4 significant digits') == 150 ]]
    jq -r 'keys_unsorted | join(",")' sheets/07.jsonl | uniq >names
    is names set,id,k,max_pts,n,question,answer,asks

    echo "tasks: [{puzzle: new21, grid: {k: 2..20, max_pts: 4..12, n: k..k+max_pts-1}, sample: 150,
        split: 5, handout: true, output: 'shared/{part}.jsonl'}]" >job.yaml
    expect 0 puzzlebatch run job.yaml --shard 0/2
    expect 0 puzzlebatch run job.yaml --shard 1/2
    diff -r -x .puzzlebatch sheets shared
}

# An even draw of 200 has about 20 in each tenth, and the usual sample has far more in the lowest.
test_the_sample_of_a_handout_is_even() {
    expect 0 puzzlebatch solve josephus n=1..1000 step=2..99 --sample 200 --handout true
    awk -F, 'NR > 1 { count[int(($2 - 1) / 100)]++ }
        END { for (i = 0; i < 10; i++) if (count[i] < 8 || count[i] > 35) exit 1 }' out
    lacks out 1,1,2,
}

test_the_sets_of_a_long_input_are_numbered_on_any_number_of_threads() {
    seq 30000 | sed '1i players' >in.csv
    expect 0 puzzlebatch solve benevolent-josephus in.csv -j4 --handout true --split 7000 -o 'sheets/{part}.csv'
    tail -qn +2 sheets/*.csv | cut -d, -f1-3 >found
    seq 30000 | awk '{ print int(($1 - 1) / 7000) + 1 "," ($1 - 1) % 7000 + 1 "," $1 }' | cmp - found
}

test_a_handout_shows_the_values_that_it_asks_about_and_no_other_cell() {
    printf 'ID,start,N,interval,survivor\nx,,41,2,31\ny,2,5,,5\n' >in.csv
    expect 0 puzzlebatch solve josephus in.csv --columns interval=interval+1 interval=3 base=1 \
        --handout true -o sheet.jsonl
    jq -c 'del(.question, .asks)' sheet.jsonl >found
    is found '{"id":"x","start":null,"N":41,"interval":3,"base":1,"answer":null}' \
        '{"id":"y","start":2,"N":5,"interval":3,"base":1,"answer":null}'

    jq -c '.answer = {x: 31, y: 5}[.id]' sheet.jsonl >back.jsonl
    expect 0 puzzlebatch solve josephus back.jsonl --expect answer
}

test_rows_of_json_lines_are_laid_out_too() {
    printf '%s\n' '{"meta":{"die":"d{1,2}"},"n":9}' '{"meta":{"die":"pig"},"n":null}' >in.jsonl
    expect 0 puzzlebatch solve dice in.jsonl k=5 --columns die=meta.die --handout true -o out.jsonl
    jq -c 'del(.question, .asks)' out.jsonl >found
    is found '{"id":1,"n":9,"die":"d{1,2}","k":5,"answer":null}' '{"id":2,"n":null,"die":"pig","k":5,"answer":null}'
}

test_answers_says_what_is_asked_and_is_not_written() {
    expect 0 puzzlebatch solve new21 n=21 k=17 max_pts=10 --answers question,bust --decimals 2 --instruction 'Be brief.'
    sed -n '2s/,0.27,$/,/; 2s/^/1,/p' out >wanted
    expect 0 puzzlebatch solve new21 n=21 k=17 max_pts=10 --answers bust --decimals 2 --instruction 'Be brief.' \
        --handout true
    is out id,n,k,max_pts,question,answer,asks "$(<wanted),bust decimals=2"
    is err
    expect 0 puzzlebatch solve new21 n=21 k=17 max_pts=10 --answers bust,exactly --handout true
    has err 'answers has no effect past its first'
}

test_a_bad_row_fails_a_handout() {
    solves 3 'players\n5\n0\n' --handout true -o sheet.csv
    has err 'in.csv:3: players: 0 is out of range'
    absent sheet.csv
}

test_what_cannot_be_a_handout_is_refused() {
    refuses 'one puzzle, not mixed' solve mixed in.csv --handout true
    refuses 'remove expect' solve josephus in.csv --handout true --expect claim
    refuses 'needs named columns' solve josephus n=5 step=2 --handout true --format judge
}

test_a_workbook_wraps_its_questions_and_takes_answers_as_text() {
    expect 0 puzzlebatch solve dice die=2d6 k=14 n=21 --handout true -o sheet.xlsx
    "${PYTHON:-/usr/bin/python3}" - >found <<'END'
import openpyxl
sheet = openpyxl.load_workbook("sheet.xlsx").active
print(*(cell.value for cell in sheet[2][:4]), sheet["F2"].value, sheet["F2"].number_format)
print(sheet["E2"].alignment.wrap_text, sheet.column_dimensions["E"].width > 60)
print(sheet.row_dimensions[2].height >= 15 * len(sheet["E2"].value) / 70)
print(sheet.column_dimensions["G"].hidden, sheet["G2"].value)
END
    is found '1 2d6 14 21 None @' 'True True' True 'True probability digits=4'
}

test_a_handout_keeps_the_input_s_ids_even_if_they_are_escaped() {
    solves 0 'id,players\n-a,5\n=b,10\n' --handout true -o sheet.csv
    has sheet.csv "'-a,5,"
    printf '%s\n' '{"id":"-a","answer":8}' "{\"id\":\"'=b\",\"answer\":13}" >back.jsonl
    expect 0 puzzlebatch solve benevolent-josephus back.jsonl --questions sheet.csv
    solves 3 'id,players\na,5\n,10\n' --handout true
    has err 'in.csv:3: id: is empty'
}

# draws STATUS FORMAT PLAYERS
draws() {
    expect "$1" puzzlebatch solve benevolent-josephus "players=$3" --split 2 --handout true -o "sheets/{part}.$2"
}

test_a_handout_is_neither_redrawn_nor_removed() {
    local format players
    for format in csv xlsx jsonl; do
        rm -rf sheets given
        draws 0 $format 1..6
        cp -r sheets given
        for players in 2..7 2..9 1..4 1..20; do
            draws 3 $format $players
            counts 1 err 'is a handout that may be out'
            diff -r -x .puzzlebatch given sheets
        done
        expect 3 puzzlebatch solve benevolent-josephus players=1..6 --split 2 -o "sheets/{part}.$format"
        draws 0 $format 1..8
        rm sheets/*
        draws 0 $format 2..7
    done
}

test_the_handouts_of_an_input_are_kept_too() {
    solves 0 'players\n5\n6\n7\n' --handout true --split 1 -o 'sheets/{part}.csv'
    cp -r sheets given
    solves 3 'players\n5\n6\n8\n9\n' --handout true --split 1 -o 'sheets/{part}.csv'
    has err 'sheets/3.csv is a handout that may be out, and its questions would change'
    solves 3 'players\n5\n' --handout true --split 1 -o 'sheets/{part}.csv'
    has err 'would be left over'
    diff -r -x .puzzlebatch given sheets
    solves 3 'players\n6\n' --handout true -o given/1.csv --no-state
}

run_tests
