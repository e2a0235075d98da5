#!/usr/bin/env bash
# Judges' problems that need an expression, a slice or spared seats.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# judge STATUS INPUT FLAG...
judge() {
    expect "$1" puzzlebatch solve josephus --format judge "${@:3}" <<<"$2"
}

test_uva_305() {
    judge 0 "$(seq 13) 0" --layout zero-ended --header k --columns 'players=2*k' --columns spared=k \
        --defaults seat=1 --answers least_interval
    # As the problem's solvers have published them.
    is out 2 7 5 30 169 441 1872 7632 1740 93313 459901 1358657 2504881
}

test_uva_1394() {
    judge 0 '8 5 3  100 9999 98  10000 10000 10000  0 0 0' --layout zero-ended --header n,k,m \
        --columns interval=k --columns 'start=(m-k)%n+1'
    is out 1 93 2019
}

test_uva_1452() {
    judge 0 '3  10 2  8 3  30000 54321' --layout counted --line '{order[-3:]}'
    is out '1 9 5' '8 4 7' '10775 17638 23432'
}

test_uva_10774() {
    expect 0 puzzlebatch solve benevolent-josephus --format judge --layout counted \
        --line 'Case {row}: {rounds-1} {finalists}' <<<'2 13 23403'
    is out 'Case 1: 2 7' 'Case 2: 8 1023'
}

test_uva_10935() {
    judge 0 '7 1 0' --layout zero-ended --header n --columns start=n --columns players=n --defaults interval=2 \
        --line $'Discarded cards: {order[:-1]:, }\nRemaining card: {survivor}'
    is out 'Discarded cards: 1, 3, 5, 7, 4, 2' 'Remaining card: 6' 'Discarded cards:' 'Remaining card: 1'
}

test_baekjoon_1158() {
    judge 0 '7 3' --line '<{order:, }>'
    is out '<3, 6, 2, 7, 5, 1, 4>'
}

test_spared_seats_go_around_the_circle() {
    expect 0 puzzlebatch solve josephus players=2..7 seat=1..players spared=1..players --answers least_interval
    python3 - <<'END'
import csv, itertools
for row in csv.DictReader(open("out")):
    players, seat, spared = (int(row[name]) for name in ["players", "seat", "spared"])
    for interval in itertools.count(1):
        circle, place = list(range(1, players + 1)), 0
        while len(circle) > spared:
            place = (place + interval - 1) % len(circle)
            circle.pop(place)
        if set(circle) == {(seat - 1 + i) % players + 1 for i in range(spared)}:
            break
    assert row["least_interval"] == str(interval), row
END
    expect 1 puzzlebatch solve josephus players=3 seat=1 spared=4 --answers least_interval
    expect 1 puzzlebatch solve josephus players=100 seat=1 spared=50 --answers least_interval --max-steps 10000
    has out max_steps
}

test_expressions_and_slices_agree_with_python() {
    python3 "$SOURCE/tests/support/formulas.py"
}

test_signs_bind_as_in_mathematics() {
    judge 0 '1 1' --line '{players+2*3^2} {2^3^2*players} {20-3-2*players} {100/5/2*players} {-2^2+9*players}'
    is out '19 512 15 10 5'
}

test_a_fault_of_arithmetic_costs_only_its_row() {
    printf '%s\n' a,b 6,2 6,0 0,1 9223372036854775807,1 x,1 >in.csv
    expect 1 puzzlebatch solve josephus in.csv interval=1 --columns 'players=a^3/b'
    column_is survivor 108 '' '' '' ''
    has out 'divides by 0'
    has out 'out of range'
}

test_a_column_that_looks_like_an_expression_is_still_a_column() {
    printf '%s\n' 'a,b,a*b' 2,3,7 >in.csv
    expect 0 puzzlebatch solve josephus in.csv interval=1 --columns 'players=a*b'
    column_is survivor 7
}

test_an_expression_may_name_a_path_into_json() {
    echo '{"game":{"half":4}}' >in.jsonl
    expect 0 puzzlebatch solve josephus in.jsonl interval=1 --columns 'players=2*game.half'
    has out ,8,
}

test_a_bad_expression_is_refused_with_its_place() {
    local task=('tasks:' '  - puzzle: josephus' '    format: judge' '    input: a.in' '    output: a.out' '    header: [n, k]')
    printf '%s\n' "${task[@]}" '    columns: {interval: (k+1}' >job.yaml
    refuses job.yaml:7: run job.yaml
    printf '%s\n' "${task[@]}" '    columns: {interval: k*m}' >job.yaml
    refuses job.yaml:7: run job.yaml
    printf '%s\n' "${task[@]}" '    columns: {interval: k}' '    line: "{survivor*}"' >job.yaml
    refuses job.yaml:8: run job.yaml
}

test_text_with_an_operator_is_a_column_only_if_the_header_has_that_very_text() {
    local text
    for text in 'Size *' '**Size** (n)' 'a) size' 'size (18+' 'size (n/2)' -n n-1; do
        printf '%s\n' "${text^^},interval" 7,3 >in.csv
        expect 0 puzzlebatch solve josephus in.csv --columns "players=$text" --output-format judge \
            --line "{$text} {survivor}"
        is out '7 4'
    done
    printf '%s\n' 'n,n1,interval,Survivor 1' 8,41,3,me >in.csv
    expect 0 puzzlebatch solve josephus in.csv --columns players=n-1 --output-format judge --line '{survivor-1}'
    is out 3
    echo '{"m":{"n":8,"n1":41,"max-n":5},"interval":3}' >in.jsonl
    expect 0 puzzlebatch solve josephus in.jsonl --columns players=m.n-1 --output-format judge
    is out 4
    expect 0 puzzlebatch solve josephus in.jsonl --columns players=m.max-n --columns interval=interval-1 --output-format judge
    is out 3
}

test_a_faulty_expression_fails_the_file_with_its_fault() {
    printf '%s\n' n,interval 7,3 >in.csv
    local text
    for text in '2*(n' 'n+*2' '2**n'; do
        expect 3 puzzlebatch solve josephus in.csv --columns "players=$text"
        has err 'an expression: wanted'
        expect 3 puzzlebatch solve josephus in.csv --output-format judge --line "{$text}"
        has err 'no expression: wanted'
    done
}

# Of 7 players, the intervals 7, 4 and 2 leave the seats 5, 2 and 7.
test_a_minus_is_never_lost_in_a_name() {
    printf '%s\n' players,k 7,3 >in.csv
    echo '{"players":7,"a":{"k":3}}' >in.jsonl
    local pair text
    for pair in -k+10:5 k--1:2 k-+1:7; do
        expect 0 puzzlebatch solve josephus in.csv --columns "interval=${pair%:*}"
        column_is survivor "${pair#*:}"
        text=${pair%:*}
        expect 0 puzzlebatch solve josephus in.jsonl --columns "interval=${text/k/a.k}"
        column_is survivor "${pair#*:}"
    done
    expect 1 puzzlebatch solve josephus in.csv --columns interval=-k
    has out 'out of range'
    judge 3 '7 3' --line '{-players}'
    has err 'out of range'
    judge 2 '7 3' --line '{-survivor:json}'
}

test_an_expression_needs_no_header_for_one_field() {
    judge 0 '7 7' --columns interval=10-k
    is out 4
    judge 0 '7 5' --columns interval=k-1-1
    is out 4
    judge 0 '7 4' --columns interval=players-interval
    is out 4
    local text
    for text in n-k n/k n1-n2 '(size-1)/step' step-size+1; do
        refuses 'list the fields in header' solve josephus --format judge --columns "interval=$text"
    done
    for text in '(k+1' k/ k+ k% '2*3'; do
        refuses 'nor an expression' solve josephus --format judge --columns "interval=$text"
    done
}

test_a_line_asks_only_for_the_answers_that_it_means() {
    judge 0 '7 3 2' --line '{Removed At}'
    is out 3
    judge 0 '7 3' --line '{{removed: {survivor}}}'
    is out '{removed: 4}'
    local name
    for name in removed/kept 'removed (y/n)' 'removed: why' removed-by removed-1 removed+kept; do
        printf '%s\n' "players,interval,$name" 7,3,yes >in.csv
        expect 0 puzzlebatch solve josephus in.csv --output-format judge --line "{survivor} {$name}"
        is out '4 yes'
        expect 0 puzzlebatch solve josephus in.csv --output-format judge --line "{$name}"
        is out yes
    done
    printf '%s\n' players,bonus 13,2 >in.csv
    expect 0 puzzlebatch solve benevolent-josephus in.csv --output-format judge \
        --line '{finalists-rounds} {rounds/bonus}'
    is out '4 1'
}

test_a_line_asks_and_grades_its_first_answer() {
    local solve=(puzzlebatch solve josephus in.csv --output-format judge)
    printf '%s\n' players,interval,turn,claim 7,3,2,6 >in.csv
    expect 0 "${solve[@]}" --line '{removed:json} {verdict}' --expect claim
    is out '"6" ok'
    expect 1 "${solve[@]}" --line '{survivor} {removed} {verdict} {extracted}' --expect claim
    is out '4 6 wrong 6'
    expect 0 "${solve[@]}" --line '{question} {removed+1}'
    has out 'on turn 2? 7'
}

# With a die of two faces and a k of 1, the higher of two rolls wins a quarter of the time.
test_an_answer_s_name_is_a_column_only_if_answers_leaves_it_out() {
    local solve=(puzzlebatch solve dice in.csv --output-format judge)
    printf '%s\n' die,k,rival_k,win,bust,claim d2,1,1,yes,no,0.25 >in.csv
    expect 0 "${solve[@]}" --line '{win} {bust}'
    is out '0.25 0'
    expect 0 "${solve[@]}" --line '{win} {bust}' --answers bust
    is out 'yes 0'
    expect 0 "${solve[@]}" --line '{win} {verdict}' --expect claim
    is out '0.25 ok'
}

test_a_row_keeps_its_own_id_in_a_line() {
    printf '%s\n' id,players,interval a,7,3 >in.csv
    expect 0 puzzlebatch solve josephus in.csv --output-format judge --line '{id} {survivor}'
    is out 'a 4'
    judge 0 '7 3' --line '{id} {survivor}'
    is out '1 4'
}

test_a_line_reads_a_number_of_json_by_its_type() {
    echo '{"players":7,"interval":3,"bonus":7.000}' >in.jsonl
    expect 0 puzzlebatch solve josephus in.jsonl --decimal-mark , --output-format judge --line '{survivor+bonus}'
    is out 11
}

test_a_row_that_lacks_an_operand_is_told_which() {
    printf '%s\n' '{"m":4,"interval":3}' '{"interval":3}' >in.jsonl
    expect 1 puzzlebatch solve josephus in.jsonl --columns 'players=2*m-1' --output-format jsonl
    has out '"survivor":4'
    has out 'there is no column m"'
}

test_operands_may_be_products_and_names_in_expressions() {
    expect 0 puzzlebatch solve josephus 'players=2*10^5' 'interval=(players+1) * 2' --answers none
    has out 200000,400002
    expect 0 puzzlebatch solve josephus half=1..3 --columns 'players=2*half' --defaults interval=1
    column_is survivor 2 4 6
    printf '%s\n' players,interval 7,3 >players=1x2
    expect 0 puzzlebatch solve josephus 'players=1*2'
    column_is survivor 4
}

test_a_field_may_be_a_string_of_json() {
    local instruction=$'Say "it" in \\boxed{},\n\tplease: \xc3\xa9'
    expect 0 puzzlebatch solve josephus players=7 interval=3 --instruction "$instruction" --format judge \
        --line '{{"id":{row:json},"n":{players:json},"ask":{question:json}}}'
    [[ $(jq -c '[.id, .n]' out) == '["1","7"]' && $(jq -r .ask out) == *" $instruction" ]]
    judge 0 '7 3' --line '{order:json}'
    is out '"3 6 2 7 5 1 4"'
    refuses 'only :json may follow' solve josephus --format judge --line '{survivor:jsn}'
}

run_tests
