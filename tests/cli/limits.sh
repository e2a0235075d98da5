#!/usr/bin/env bash
# The stated limits, at and past their edges.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

repeat() {
    head -c "$2" /dev/zero | tr '\0' "$1"
}

# Sanitizers reserve far more than the cap, so under them it is left off.
capped() {
    if (ulimit -d 262144 && puzzlebatch --version) >/dev/null 2>&1; then
        (ulimit -d 262144 && puzzlebatch solve benevolent-josephus -j2 "$@")
    else
        puzzlebatch solve benevolent-josephus -j2 "$@"
    fi
}

test_a_line_may_have_one_mebibyte() {
    { printf 'players,a\n7\n5,' && repeat x 1048574 && printf '\r\n10\n'; } >in.csv
    expect 0 capped in.csv
    has out 10,,13,
    { printf 'players,a\n7\n5,' && repeat x 1048575 && printf '\n10\n'; } >in.csv
    expect 3 capped in.csv
    has err 'in.csv:3: the line is longer than the limit of 1 MiB'
}

test_an_endless_line_is_refused() {
    expect 3 capped /dev/zero
    has err '1 MiB'
    expect 3 capped < <(printf 'players\n5\n"' && cat /dev/zero)
    has err '1 MiB'
    expect 3 capped --format judge /dev/zero
    has err '8 MiB'
}

test_a_table_may_have_16384_columns() {
    { printf players && repeat , 16383 && printf 'z\n5\n'; } >in.csv
    expect 0 capped in.csv
    { printf players && repeat , 16384 && printf 'z\n5\n'; } >in.csv
    expect 3 capped in.csv
    has err 'in.csv:1: the row is wider than the limit of 16,384 columns'
    { printf 'players\n5\n\n7' && repeat , 1000000 && printf '\n10\n'; } >in.csv
    expect 3 capped in.csv
    has err 'in.csv:4: the row is wider'
    lacks out 10,13
}

test_a_quote_that_stays_open_for_a_mebibyte_costs_one_row() {
    { printf 'players\n"5\n' && seq 200000 && printf '7"\n'; } >in.csv
    expect 1 capped in.csv
    has err 'in.csv:2: a quote is not closed'
    has err '200002 rows, 2 bad'
}

test_a_row_that_never_ends_is_refused() {
    expect 3 capped < <(printf 'players\n"' && yes "$(repeat x 1000)\",\"b")
    has err '8 MiB'
}

test_every_line_may_have_a_faulty_quote() {
    { echo players && seq 200000 | sed 's/^/"/'; } >in.csv
    expect 1 capped in.csv
    has err '200000 rows, 200000 bad'
}

test_short_rows_under_a_wide_header_take_little_memory() {
    { printf players && repeat , 16383 && echo z && seq 30000; } >in.csv
    capped in.csv | wc -l >count
    is count 30001
}

test_a_block_that_is_written_early_can_fail_too() {
    { printf players && repeat , 16383 && echo z && seq 30000; } >in.csv
    ulimit -f 4096
    expect 3 capped in.csv -o result.csv
    has err 'File too large'
    no_temporaries
}

test_running_out_of_memory_is_a_tidy_failure() {
    (ulimit -d 16384 && puzzlebatch --version) || exit "$SKIPPED" # under a sanitizer
    expect 3 bash -c 'ulimit -d 16384; puzzlebatch solve josephus -j1 -o result.csv \
        --grid players=1e18 --grid interval=1000..3000'
    has err 'out of memory'
    no_temporaries
    expect 0 bash -c 'ulimit -d 16384; puzzlebatch solve josephus -j1 --memo-limit 4M \
        --grid players=1e18 --grid interval=1000..2000'
}

run_tests
