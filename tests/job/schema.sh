#!/usr/bin/env bash
# job.schema.json, with which an editor checks a job.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

check() {
    "${PYTHON:-/usr/bin/python3}" -B "$SOURCE/tests/support/check_job.py" "$BUILD/job.schema.json" "$@"
}

# rejects MESSAGE KEY...
rejects() {
    write_job "${@:2}"
    expect 1 check job.yaml
    has err "$1"
    expect 2 puzzlebatch run job.yaml
}

test_every_sample_passes() {
    expect 0 check "$SOURCE"/samples/*.yaml "$SOURCE"/config/job.yaml "$SOURCE"/tests/data/*/job.yaml
}

test_each_key_passes_as_the_job_to_copy_shows_it() {
    local number=0 line
    sed -n 's/^    # \([a-z_]*: .*\)/\1/p' "$SOURCE/config/job.yaml" | grep -v '^grid' >keys
    while read -r line; do
        number=$((number + 1))
        printf '%s\n' tasks: '- puzzle: new21' '  input: a' '  output: b' "  $line" >$number.yaml
    done <keys
    ((number > 30))
    expect 0 check ./*.yaml
}

test_a_slip_does_not_pass() {
    rejects "'digit' was unexpected" 'digit: 3'
    rejects "'stopp' is not one of" 'on_error: stopp'
    rejects "'survivor' is not one of" 'answers: [payment, survivor]'
    rejects "'intervall' was unexpected" 'defaults: {intervall: 3}'
    rejects "is not of type 'object'" 'columns: [a]'
    rejects 'is valid under each of' 'grid: {players: 1..3}'
    echo 'task: []' >job.yaml
    expect 1 check job.yaml
    has err "'task' was unexpected"
}

run_tests
