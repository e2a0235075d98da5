#!/usr/bin/env bash
# The progress bar, on a pseudo-terminal that script(1) provides.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# Starts a command line on a terminal, whose screen goes to the file log.
on_terminal() {
    start env TERM=xterm script -qefc "$1" /dev/null
}

test_a_pipe_of_unknown_size_shows_a_count_which_is_erased_before_any_message() {
    mkfifo in.csv
    on_terminal 'puzzlebatch solve benevolent-josephus in.csv -o result.csv'
    {
        query /dev/stdout "$(seq 100000)"
        eventually has log 'so far'
        echo x
    } >in.csv
    ends 1
    grep -aE 'in.csv [1-9][0-9]* rows  [0-9.]+k?/s' log
    has log $'\r\e[Kpuzzlebatch: in.csv:100002: '
}

test_a_known_size_shows_a_bar_that_fits_and_a_signal_erases() {
    on_terminal 'stty cols 70; echo $$ >pid; exec puzzlebatch solve benevolent-josephus \
        --grid players=1..1e10 -o /dev/null'
    eventually has log ' left'
    kill -TERM "$(<pid)"
    ends 143
    grep -aE '\(grid\) \[[ #]+\] +[0-9]+% +[0-9]+ rows' log
    [[ $(tr '\r' '\n' <log | sed $'s/\e\\[K//' | wc -L) -lt 70 ]]
    [[ $(tail -c 4 log) == $'\r\e[K' ]]
}

test_a_quick_file_gets_its_summary_and_a_log_gets_nothing() {
    query in.csv 5
    on_terminal 'puzzlebatch solve benevolent-josephus in.csv -o result.csv'
    ends 0
    has log 'in.csv: 1 row, '
    # Here the time that passes is the very condition.
    { cat in.csv && sleep 0.7; } | expect 0 puzzlebatch solve benevolent-josephus -o result.csv
    is err
}

test_a_result_cannot_steer_the_terminal() {
    printf 'players,note\n5,\033[2J\xc2\x9b\xc3\xa9\tx\n' >in.csv
    on_terminal 'puzzlebatch solve benevolent-josephus in.csv'
    ends 0
    has log $'5,\\x1b[2J\\xc2\\x9b\xc3\xa9\tx,8,'
    expect 0 puzzlebatch solve benevolent-josephus in.csv
    has out $'\033[2J'
}

run_tests
