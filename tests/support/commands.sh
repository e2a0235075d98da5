# shellcheck shell=bash
# For tests of the command line. A test file defines functions named test_*, and ends with
# run_tests. Each runs in an empty folder of its own, and fails at its first failing command.

SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${PUZZLEBATCH_BUILD:-$SOURCE/build}
PATH=$BUILD:$BUILD/tests/support:$PATH
SKIPPED=77
export SOURCE LC_ALL=C

fail() {
    echo "$*" >&2
    return 1
}

# expect STATUS COMMAND...: leaves its output in the files out and err.
expect() {
    local status=0
    "${@:2}" >out 2>err || status=$?
    [[ $status == "$1" ]] || fail "status $status, not $1, from: ${*:2}: $(head -c 2000 err)"
}

# is FILE LINE...: the file is exactly these lines.
is() {
    if [[ $# == 1 ]]; then cmp /dev/null "$1"; else diff <(printf '%s\n' "${@:2}") "$1"; fi
}

has() {
    grep -qaF -- "$2" "$1" || fail "no '$2' in $1: $(head -c 2000 "$1")"
}

lacks() {
    [[ -f $1 ]] && ! grep -aF -- "$2" "$1"
}

absent() {
    [[ ! -e $1 ]] || fail "$1 exists"
}

counts() {
    [[ $(grep -caF -- "$3" "$2") == "$1" ]] || fail "not $1 of '$3' in $2: $(head -c 2000 "$2")"
}

no_temporaries() {
    [[ ! $(find . -name '*.tmp') ]] || fail "temporary files are left"
}

# Waits for a condition. The limit is only there to end a test that has failed.
eventually() {
    local deadline=$((SECONDS + ${PATIENCE:-20}))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "never true: $*" || return
        sleep 0.01
    done
}

# Starts a command in the background, with its messages in the file log, and sets $pid.
start() {
    "$@" >>log 2>&1 &
    pid=$!
}

# ends STATUS [PID]
ends() {
    local status=0 process=${2:-$pid}
    eventually is_gone "$process"
    wait "$process" || status=$?
    [[ $status == "$1" ]] || fail "status $status, not $1: $(cat log)"
}

is_gone() {
    ! kill -0 "$1"
}

# Runs a command with no power to ignore permissions, even under root.
unprivileged() {
    if [[ $EUID == 0 ]]; then setpriv --bounding-set=-all --inh-caps=-all "$@"; else "$@"; fi
}

# The usual job: inbox/*.csv to results/, with the lines given added to its task.
write_job() {
    mkdir -p inbox
    printf '%s\n' 'tasks:' '  - puzzle: benevolent-josephus' '    input: inbox/*.csv' \
        '    output: results/{stem}.csv' "${@/#/    }" >job.yaml
}

# query FILE PLAYERS: 5, 10 and 7 players are paid 8, 13 and 14.
query() {
    printf 'players\n%s\n' "$2" >"$1"
}

# pays FILE PLAYERS PAYMENT
pays() {
    is "$1" players,payment,error "$2,$3,"
}

# ThreadSanitizer holds a signal back until the next library call, and a slow row makes none.
needs_prompt_signals() {
    ! grep -q __tsan_init "$BUILD/puzzlebatch" || exit $SKIPPED
}

is_waiting_for_a_lock() {
    grep -E -- "-> FLOCK .* $1 " /proc/locks
}

# solves STATUS PRINTF-FORMAT [FLAGS]
solves() {
    # shellcheck disable=SC2059 # the format is the file
    printf -- "$2" >in.csv
    expect "$1" puzzlebatch solve benevolent-josephus in.csv "${@:3}"
}

# refuses MESSAGE ARGUMENT...
refuses() {
    expect 2 puzzlebatch "${@:2}"
    has err "$1"
}

# column_is NAME VALUE...: in the file out, whose cells have no commas before that column.
column_is() {
    awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next }
        at { print $at }' out >column
    is column "${@:2}"
}

clean_up() {
    local process
    for process in $(jobs -p); do kill -9 "$process" 2>/dev/null || true; done
    chmod -R u+rwx "$folder"
    rm -rf "$folder"
}

run_tests() {
    local name number=0 failures=0 status output
    output=$(mktemp)
    for name in $(compgen -A function test_); do
        (
            set -eo pipefail
            folder=$(mktemp -d)
            trap clean_up EXIT
            cd "$folder"
            "$name"
        ) >"$output" 2>&1 </dev/null
        status=$?
        name=${name#test_}
        name="$((++number)) - ${name//_/ }"
        case $status in
        0) echo "ok $name" ;;
        "$SKIPPED") echo "ok $name # SKIP" ;;
        *) echo "not ok $name" && sed 's/^/# /' "$output" && ((++failures)) ;;
        esac
    done
    rm "$output"
    echo "1..$number"
    ((number > 0 && failures == 0))
}
