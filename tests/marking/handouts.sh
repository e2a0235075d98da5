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
    is names set,id,k,max_pts,n,question,answer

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
    jq -c 'del(.question)' sheet.jsonl >found
    is found '{"id":1,"start":null,"N":41,"interval":3,"base":1,"answer":null}' \
        '{"id":2,"start":2,"N":5,"interval":3,"base":1,"answer":null}'

    jq -c '.answer = [31, 5][.id - 1]' sheet.jsonl >back.jsonl
    expect 0 puzzlebatch solve josephus back.jsonl --expect answer
}

test_rows_of_json_lines_are_laid_out_too() {
    printf '%s\n' '{"meta":{"die":"d{1,2}"},"n":9}' '{"meta":{"die":"pig"},"n":null}' >in.jsonl
    expect 0 puzzlebatch solve dice in.jsonl k=5 --columns die=meta.die --handout true -o out.jsonl
    jq -c 'del(.question)' out.jsonl >found
    is found '{"id":1,"n":9,"die":"d{1,2}","k":5,"answer":null}' '{"id":2,"n":null,"die":"pig","k":5,"answer":null}'
}

test_answers_says_what_is_asked_and_is_not_written() {
    expect 0 puzzlebatch solve new21 n=21 k=17 max_pts=10 --answers question,bust --decimals 2 --instruction 'Be brief.'
    sed -n '2s/,0.27,$/,/; 2s/^/1,/p' out >wanted
    expect 0 puzzlebatch solve new21 n=21 k=17 max_pts=10 --answers bust --decimals 2 --instruction 'Be brief.' \
        --handout true
    is out id,n,k,max_pts,question,answer "$(<wanted)"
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
END
    is found '1 2d6 14 21 None @' 'True True' True
}

run_tests
