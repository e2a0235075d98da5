#!/usr/bin/env bash
# The command test, on solutions to Josephus that are right, and wrong in each way.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# solution [AWK-STATEMENT]: the textbook recurrence, with a fault before it prints.
solution() {
    printf '%s\n' '#!/usr/bin/awk -f' \
        "NF == 2 { s = 0; for (i = 2; i <= \$1; i++) s = (s + \$2) % i; ${1:-}; print s + 1 }" >solution
    chmod +x solution
}

tries() {
    expect "$1" timeout 60 puzzlebatch test josephus --grid players=1..1000 --grid interval=1..50 \
        --sample 30 "${@:2}"
}

test_a_right_solution_passes() {
    solution
    tries 0 -- ./solution
    tries 0 --split 7 --layout counted -j 3 --save saved -- ./solution
    absent saved
}

test_a_wrong_answer_shrinks_to_the_least_input() {
    # shellcheck disable=SC2016 # the dollars are awk's
    solution 'if ($1 >= 37 && $2 >= 5) s = -1'
    tries 1 --save saved -- ./solution
    is saved '37 5'
    has out '37 5'
    tries 1 --save saved --split 30 --layout counted -- ./solution
    is saved 1 '37 5'
}

test_a_crash_a_status_a_hang_and_a_flood_fail() {
    tries 1 -- sh -c 'kill -SEGV $$'
    has out 'Segmentation fault'
    solution
    tries 1 -- sh -c './solution; exit 4'
    has out 'status 4'
    tries 1 --time-limit 0.1 -- sleep 100
    has out 'time limit'
    tries 1 -- yes
    has out 'too much'
}

test_a_command_that_cannot_start_is_a_mistake() {
    tries 2 -- ./missing
    has err missing
    refuses COMMAND test josephus --grid players=1 --grid interval=1
}

test_a_solution_may_ignore_a_long_input() {
    expect 0 timeout 60 puzzlebatch test josephus --grid players=1 --grid interval=1..100000 \
        --split 100000 --time-limit 30 -- sh -c 'yes 1 | head -100000'
}

test_reals_are_compared_by_tolerance() {
    local flags=(new21 --grid n=21 --grid k=17 --grid max_pts=10)
    expect 0 puzzlebatch test "${flags[@]}" -- echo 0.73278
    expect 1 puzzlebatch test "${flags[@]}" --tolerance 1e-9 -- echo 0.73278
    expect 1 puzzlebatch test "${flags[@]}" -- echo 0.73278 0.73278
    expect 0 puzzlebatch test "${flags[@]}" --line 'p={probability}.' -- echo p=0.73278.
    expect 1 puzzlebatch test "${flags[@]}" --line 'p={probability}.' -- echo q=0.73278.
}

test_judge_files_are_cases() {
    printf '5 2\n41 3\n' >a.in
    printf '7 3\n9 2\n' >b.in
    solution
    expect 0 puzzlebatch test josephus a.in b.in -- ./solution
    # shellcheck disable=SC2016 # the dollars are awk's
    solution 'if ($1 == 9) s++'
    expect 1 puzzlebatch test josephus a.in b.in --save saved -- ./solution
    has out b.in
    grep -x '9 [12]' saved
    refuses overwrite test josephus b.in --save ./b.in -- ./solution
    is b.in '7 3' '9 2'
}

test_output_reaches_the_terminal_only_as_text() {
    tries 1 -- sh -c 'printf "\033[2J\n"; printf "\033]0;x\007" >&2'
    has out '\x1b[2J'
    lacks out $'\033'
    lacks err $'\033'
}

test_no_child_outlives_a_run() {
    tries 1 --time-limit 0.2 -- sh -c 'setsid sleep 100 & echo $! >>children; sleep 100 & echo $! >>children'
    for child in $(<children); do eventually is_gone "$child"; done
}

test_no_child_outlives_an_interrupt() {
    start env --default-signal=INT puzzlebatch test josephus --grid players=1 --grid interval=1 \
        --time-limit 100 -- sh -c 'sleep 100 & echo $! >child; wait'
    eventually test -s child
    kill -INT "$pid"
    ends 130
    eventually is_gone "$(<child)"
}

test_a_real_of_any_size_need_only_be_close() {
    local flags=(--grid k=1000 --grid 'die=d{0:1000000000000000000,1}' --answers expected_draws --digits 6)
    expect 0 puzzlebatch test dice "${flags[@]}" -- echo 1000000000000000001000
    expect 1 puzzlebatch test dice "${flags[@]}" -- echo 1001000000000000001000
    flags=(--grid n=6 --grid k=1 --grid max_pts=10 --answers 'probability,bust' --line 'p={probability},q={bust};')
    expect 0 puzzlebatch test new21 "${flags[@]}" -- echo 'p=0.6000000001,q=0.3999999999;'
    expect 1 puzzlebatch test new21 "${flags[@]}" -- echo 'p=0.6,q=0.41;'
    expect 1 puzzlebatch test new21 "${flags[@]}" -- echo 'p=0.6,r=0.4;'
}

test_a_script_with_no_first_line_for_its_shell_is_run() {
    echo 'echo 31' >solution
    chmod +x solution
    expect 0 puzzlebatch test josephus --grid players=41 --grid interval=3 -- ./solution
}

test_a_parameter_that_no_answer_uses_stays_within_its_range() {
    echo '5 2 3' >case.in
    expect 1 puzzlebatch test josephus case.in --header players,interval,turn --save least.in -- echo 9
    is least.in '1 1 1'
    expect 3 puzzlebatch test josephus --grid players=1 --grid interval=2 --grid turn=0 -- echo 1
    has err 'turn: 0 is out of range'
}

test_a_header_orders_the_numbers_of_a_grid() {
    solution "if (\$1 > 5) s++"
    expect 1 puzzlebatch test josephus interval=2..9 players=interval..50 --header players,interval --sample 20 -- ./solution
    has out 'Each query is: players interval'
    has out '6 '
}

test_an_endless_case_is_refused() {
    expect 3 puzzlebatch test josephus <(yes '7 3') -- cat
    has err 'limit of 128 MiB'
}

test_the_c_library_s_stacks_may_be_small() {
    FAULT_STACK=1 expect 1 puzzlebatch-faulty test new21 n=99004..99007 k=99000 max_pts=10 --answers fraction -j 4 -- echo 1
    has out 'wrong answer'
}

test_the_kernel_need_not_list_children() {
    FAULT_CHILDREN=1 expect 1 puzzlebatch-faulty test josephus players=1 interval=1 --time-limit 0.2 -- \
        sh -c 'sh -c "echo \$\$ >pid; while :; do :; done" & wait'
    has out 'past the time limit'
    is_gone "$(<pid)"
}

run_tests
