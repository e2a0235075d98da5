#!/usr/bin/env bash
# The tests themselves can fail.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# fails_as_a_suite BODY: a suite whose one test is that must say so, and end with a failure.
fails_as_a_suite() {
    printf 'source %q\ntest_it() { %s; }\nrun_tests\n' "$SOURCE/tests/support/commands.sh" "$1" >suite
    expect 1 env PATIENCE=0 timeout 20 bash suite
    has out 'not ok 1 - it'
}

test_a_wait_for_what_never_comes_ends_in_a_failure() {
    fails_as_a_suite 'eventually false || fail never'
    fails_as_a_suite 'eventually false; true'
}

test_each_check_fails_a_suite() {
    local check
    for check in 'expect 0 false' 'is f y' 'has f y' 'lacks f x' 'lacks missing x' 'absent f' \
        'counts 2 f x' 'cp f out; column_is x y' 'touch a.tmp; no_temporaries'; do
        fails_as_a_suite "echo x >f; $check; true"
    done
}

run_tests
