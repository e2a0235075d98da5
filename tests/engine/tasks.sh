#!/usr/bin/env bash
# Whole tasks, drawn at random, in which the features meet. TASKS and FIRST_TASK draw others.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

test_any_task_gives_the_plain_answers_and_loses_nothing() {
    "${PYTHON:-/usr/bin/python3}" -B "$SOURCE/tests/support/whole_tasks.py" "${FIRST_TASK:-1}" "${TASKS:-80}"
}

run_tests
