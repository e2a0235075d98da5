#!/usr/bin/env bash
# Slow rows, and rows that arrive one by one.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

endless=9000000000000000000,9000000000000000000

# Two threads have each used a fifth of a second, which the cheap rows never would.
has_two_busy_threads() {
    [[ $(awk '$14 >= 20' "/proc/$pid/task"/*/stat | wc -l) -ge 2 ]]
}

test_two_slow_rows_get_a_thread_each_even_behind_cheap_ones() {
    local cheap
    for cheap in 0 3000; do
        { echo players,interval && seq -f '%g,2' $cheap && echo $endless && echo $endless; } >in.csv
        start puzzlebatch solve josephus in.csv -j2 --max-steps 9e18 -o /dev/null
        eventually has_two_busy_threads
        kill -KILL "$pid"
    done
}

test_a_row_that_stops_the_file_stops_every_thread() {
    { echo players,interval && seq -f '%g,2' 200000 && echo x,2 && seq -f '%g,2' 33000 &&
        seq -f '20000000,1000000000000%06g' 30000; } >in.csv
    expect 3 timeout 60 puzzlebatch solve josephus in.csv -j2 --on-error stop
    has err in.csv:200002:
}

test_a_row_on_a_pipe_is_answered_as_it_arrives() {
    mkfifo in
    start puzzlebatch solve benevolent-josephus in -j2 --on-error stop
    exec 7>in
    query /dev/fd/7 5
    eventually has log 5,8,
    echo 7 >&7
    eventually has log 7,14,
    echo x >&7
    ends 3
}

test_streams_that_do_not_block_are_waited_for() {
    seq 100000 | python3 -c '
import os, sys
for stream in 0, 1:
    os.set_blocking(stream, False)
os.execvp("puzzlebatch", sys.argv)' solve benevolent-josephus --header false | (sleep 0.3 && wc -l) >count
    is count 100001
}

run_tests
