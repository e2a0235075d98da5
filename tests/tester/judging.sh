#!/usr/bin/env bash
# The command test as a judge: time, reals, state between queries, and what it reports.
# shellcheck disable=SC2016 # the dollars are awk's, or a solution's
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# judges STATUS FLAGS...: with one player, the answer is always 1.
judges() {
    expect "$1" timeout 100 puzzlebatch test josephus players=1 --split 1 "${@:2}"
}

# Makes the command ./work SECONDS, which takes that much processor time on any machine.
write_work() {
    printf '%s\n' '#!/usr/bin/python3 -S' 'import sys, time' 'while time.process_time() < float(sys.argv[1]):' \
        '    pass' >work
    chmod +x work
}

test_half_the_limit_passes_with_eight_runs_on_two_busy_processors() {
    write_work
    local two
    two=$(/usr/bin/python3 -c 'import os; print(*sorted(os.sched_getaffinity(0))[:2], sep=",")')
    for _ in 1 2; do start taskset -c "$two" ./work 100; done
    expect 0 taskset -c "$two" puzzlebatch test josephus players=1 interval=1..8 --split 1 -j 8 --time-limit 0.4 \
        -- sh -c './work 0.2; echo 1; echo >>runs'
    [[ $(wc -l <runs) == 8 ]]
}

test_time_is_summed_over_all_processes() {
    write_work
    local command
    for command in './work 0.2 & ./work 0.2; wait' './work 0.2; ./work 0.2' \
        '(setsid ./work 100 &); sleep 100' 'while :; do ./work 0; done'; do
        judges 1 interval=1 --time-limit 0.3 -- sh -c "$command; echo 1"
        has out 'past the time limit of 0.3 s'
    done
}

test_children_that_nobody_waits_for_count_too() {
    printf '%s\n' 'import os, signal, time' 'signal.signal(signal.SIGCHLD, signal.SIG_IGN)' 'for _ in range(8):' \
        '    reading, writing = os.pipe()' '    if os.fork() == 0:' '        while time.process_time() < 0.3:' \
        '            pass' '        os._exit(0)' '    os.close(writing)' '    os.read(reading, 1)' 'print(1)' >forks.py
    judges 1 interval=1 --time-limit 1 -- /usr/bin/python3 -S forks.py
    has out 'past the time limit of 1 s'
}

test_waiting_is_not_processor_time() {
    judges 0 interval=1 --time-limit 0.5 -- sh -c 'sleep 0.7; echo 1'
}

test_a_run_that_only_waits_fails_if_it_does_so_again() {
    judges 1 interval=1 --time-limit 0.1 -- sh -c 'echo >>runs; sleep 100'
    has out 'idle for 3 times the time limit of 0.1 s'
    is runs '' ''
}

test_a_run_that_waits_for_its_neighbours_passes_alone() {
    judges 0 interval=1..6 -j 3 --time-limit 0.1 -- sh -c 'read -r _ k
        if [ "$k" = 2 ] && mkdir waited; then sleep 100; fi
        echo "$k" >>passed; echo 1'
    sort -u passed >all
    is all 1 2 3 4 5 6
}

test_a_failure_after_a_run_that_waited_is_still_found() {
    judges 1 interval=1..6 -j 3 --time-limit 0.1 --save saved -- sh -c 'read -r _ k
        if [ "$k" = 1 ] && mkdir waited; then sleep 100; fi
        echo $((k == 3 ? 9 : 1))'
    has out 'Failed case 3 of 6'
    is saved '1 3'
}

test_a_real_is_a_decimal_number() {
    local claim
    for claim in 0.6 .6 +0.60 6e-1 6.0E-01; do
        expect 0 puzzlebatch test new21 n=6 k=1 max_pts=10 -- echo $claim
    done
    for claim in 60% 3/5 0,6 '"0.6"' 0.6f 0.6.0 0x1.3333333333333p-1 nan; do
        expect 1 puzzlebatch test new21 n=6 k=1 max_pts=10 -- echo "$claim"
    done
}

test_shrinking_keeps_the_kind_of_verdict() {
    local faults=('echo 9' 'kill -SEGV $$' 'exit 4' 'yes')
    local verdicts=('wrong answer' crash 'exit status 4' 'too much') large small
    for large in 0 1 2 3; do
        small=$(((large + 1) % 4))
        echo '1 50' >case.in
        expect 1 puzzlebatch test josephus case.in --save saved -- sh -c "read -r _ k
            if [ \$k -ge 20 ]; then ${faults[large]}; else ${faults[small]}; fi"
        has out "Verdict: ${verdicts[large]}"
        is saved '1 20'
    done
}

test_a_failure_is_told_before_it_is_shrunk() {
    echo '1 50' >case.in
    start puzzlebatch test josephus case.in --time-limit 100 -- sh -c 'read -r _ k; [ "$k" = 50 ] || sleep 100'
    eventually has log 'case.in: case 1 (1 50) failed: wrong answer: word 1 is missing'
    lacks log Verdict
    kill "$pid"
    ends 143
    judges 1 interval=1 -q -- true
    is err
}

# Each such run takes 6 s, so the next would pass the ten.
test_shrinking_gives_up_on_slow_runs() {
    echo '1 50' >case.in
    expect 1 puzzlebatch test josephus case.in -- sh -c 'read -r _ k
        [ "$k" = 50 ] || { echo >>slow; sleep 100; }'
    has out 'there may be a smaller one'
    has out 'Verdict: wrong answer'
    is slow ''
}

# recurrence FIRST-STATEMENT: a solution for any layout.
recurrence() {
    echo "NF == 2 && \$1 > 0 { $1; for (i = 2; i <= \$1; i++) s = (s + \$2) % i; print s + 1 }" >solution.awk
}

test_state_that_is_not_reset_is_caught() {
    local layout cases=(josephus players=1..1000 interval=1..50 --sample 30)
    for layout in bare counted zero-ended; do
        recurrence 's = 0'
        expect 0 puzzlebatch test "${cases[@]}" --layout $layout -- awk -f solution.awk
        is out 'Passed all 30 cases.'
        recurrence ''
        expect 0 puzzlebatch test "${cases[@]}" --layout $layout --split 1 -- awk -f solution.awk
        expect 1 puzzlebatch test "${cases[@]}" --layout $layout -j 1 --save saved -- awk -f solution.awk
        has out 'state may not be reset'
        has out 'one query to a run, add --split 1'
        [[ $(awk 'NF == 2 && $1 > 0' saved | wc -l) == 2 ]]
        mv out alone
        expect 1 puzzlebatch test "${cases[@]}" --layout $layout -j 5 -- awk -f solution.awk
        cmp out alone
    done
}

# UVa 1176. The sum is right for the first number of a run.
test_a_solution_must_read_every_number_and_reset_its_sum() {
    local cases=(benevolent-josephus players=1..32767 --sample 30)
    local pay='for (n = $1; ; n = s) { for (p = 1; 2 * p <= n; p *= 2); s = 2 * (n - p) + 1
        if (s == n) break; sum += n - s }; print sum + 2 * n'
    expect 0 puzzlebatch test "${cases[@]}" -- awk "{ sum = 0; $pay }"
    expect 1 puzzlebatch test "${cases[@]}" -- awk "{ $pay }"
    has out 'is wrong'
    has out '--split 1'
    expect 1 puzzlebatch test "${cases[@]}" -- awk "{ $pay; exit }"
    has out 'word 2 is missing'
    has out '--split 1'
    expect 0 puzzlebatch test "${cases[@]}" --split 1 -- awk "{ $pay; exit }"
}

# recursion BASE: the textbook's, which ends at that many players.
recursion() {
    printf '%s\n' '#include <stdio.h>' \
        "static long seat(long n, long k) { return n == $1 ? 0 : (seat(n - 1, k) + k) % (n | !n); }" \
        'int main(void) { long n, k; while (scanf("%ld %ld", &n, &k) == 2) printf("%ld\n", seat(n, k) + 1); }' |
        cc -O0 -x c -o recursion -
}

test_the_textbook_recursion_has_the_stack_that_it_needs() {
    [[ $(ulimit -Hs) == unlimited ]] || exit $SKIPPED
    ulimit -Ss 8192
    recursion 1
    expect 0 puzzlebatch test josephus players=10^6 interval=2..3 -- ./recursion
}

test_a_thread_has_that_stack_too() {
    [[ $(ulimit -Hs) == unlimited ]] || exit $SKIPPED
    printf '%s\n' '#include <pthread.h>' '#include <stdio.h>' 'static long depth(long n) { return n ? depth(n - 1) + 1 : 0; }' \
        'static void *work(void *none) { printf("%d\n", depth(1000000) > 0); return none; }' \
        'int main(void) { pthread_t thread; return pthread_create(&thread, 0, work, 0) || pthread_join(thread, 0); }' |
        cc -O0 -pthread -x c -o threaded -
    judges 0 interval=1 -- ./threaded
    judges 0 interval=1 --memory-limit 1000T -- ./threaded
}

test_a_sample_s_memory_is_not_the_solution_s() {
    ! grep -qa '__[at]san_init' "$BUILD/puzzlebatch" || exit $SKIPPED
    expect 0 puzzlebatch test josephus players=1 interval=1..10^9 --sample 1000000 --split 500000 \
        --memory-limit 14M --time-limit 20 -- sed 's/ .*//'
}

test_memory_that_only_creeps_up_gains_a_run_no_time() {
    printf '%s\n' '#include <fcntl.h>' '#include <stdlib.h>' '#include <unistd.h>' 'static char room[1 << 20];' \
        'int main(void) { int noise = open("/dev/urandom", O_RDONLY);' \
        'for (;;) { read(noise, room, sizeof room); *(char *)malloc(4096) = 1; } }' |
        cc -O0 -w -x c -o creeping -
    judges 1 interval=1 --time-limit 0.2 --memory-limit 20M -- ./creeping
    has out 'past the time limit'
}

test_an_endless_recursion_ends_at_the_memory_limit() {
    [[ $(ulimit -Hs) == unlimited ]] || exit $SKIPPED
    recursion 7
    judges 1 interval=1 -- ./recursion
    has out 'Verdict: past the memory limit of 2048 MiB'
    judges 1 interval=1 --memory-limit 64M -- ./recursion
    has out 'Verdict: past the memory limit of 64 MiB'
}

test_memory_is_summed_over_all_processes_and_shared_pages_count_once() {
    local hold='import os, time; held = b"x" * (100 << 20)'
    judges 0 interval=1 --memory-limit 170M --time-limit 20 -- /usr/bin/python3 -Sc \
        "$hold; child = os.fork(); time.sleep(0.2); child and print(1)"
    judges 1 interval=1 --memory-limit 170M --time-limit 20 -- /usr/bin/python3 -Sc \
        "import os; os.fork(); $hold; time.sleep(100)"
    has out 'past the memory limit of 170 MiB'
}

test_only_resident_memory_counts_but_all_of_its_peak() {
    judges 0 interval=1 --memory-limit 100M -- /usr/bin/python3 -Sc 'import mmap; m = mmap.mmap(-1, 1 << 30); print(1)'
    judges 1 interval=1 --memory-limit 20M -- sh -c 'dd if=/dev/zero of=/dev/null bs=21M count=1; echo 1'
    has out 'past the memory limit of 20 MiB'
    refuses 'as in 256M' test josephus players=1 interval=1 --memory-limit 256 -- true
}

test_the_last_run_has_the_time_that_its_cases_need() {
    write_work
    local cases=(josephus players=1..5 interval=1 --layout counted -j 1)
    expect 0 puzzlebatch test "${cases[@]}" --time-limit 0.4 -- sh -c 'read -r _
        while read -r n _; do ./work 0.2; echo "$n"; done'
    expect 0 puzzlebatch test "${cases[@]}" --time-limit 0.2 -- sh -c 'read -r count
        [ "$count" = 5 ] && mkdir waited && sleep 100
        while read -r n _; do echo "$n"; done'
    [[ -d waited ]]
    expect 1 puzzlebatch test "${cases[@]}" --time-limit 1 -- sh -c 'read -r count
        [ "$count" = 5 ] && exec ./work 100
        while read -r n _; do echo "$n"; done'
    has out 'past the time limit of 1 s'
}

test_state_is_not_blamed_for_one_query() {
    expect 1 puzzlebatch test josephus players=1..2 interval=1 --layout counted -j 1 -- sh -c 'read -r count
        [ "$count" = 1 ] || touch spoilt
        [ -e spoilt ] || cut -d" " -f1'
    has out 'Failed the last run.'
}

test_files_run_together_only_if_their_lines_stay_as_they_are() {
    printf '1\r\n5 2\r\n' >a.in
    printf '1\n1 3' >b.in
    recurrence ''
    expect 1 puzzlebatch test josephus a.in b.in --layout counted -- awk -f solution.awk
    has out 'state may not be reset'
    printf '1\n1\n2\n' >a.in
    printf '1\n1\n3\n' >b.in
    expect 0 puzzlebatch test josephus a.in b.in --layout counted -- awk 'NR % 2 && NR > 1 { print 1 }'
}

test_the_report_names_the_numbers() {
    echo '8 5 3' >case.in
    expect 1 puzzlebatch test josephus case.in --header n,k,m --columns interval=k \
        --columns 'start=(m-k)%n+1' -- echo 0
    has out 'Each query is: n k m'
}

test_a_long_line_is_shown_around_its_first_difference() {
    expect 1 puzzlebatch test josephus players=1000 interval=1 --answers order -- \
        sh -c 'seq -s " " 1000 | sed s/777/wrong/'
    has out ' 776 777 778 '
    has out ' 776 wrong 778 '
    lacks out '1 2 3'
    expect 1 puzzlebatch test josephus players=1000 interval=1 --answers order -- seq -s ' ' 900
    grep -x '\.\.\. .* 899 900' out
    expect 1 puzzlebatch test josephus players=1000 interval=1 --line '{order:,}' -- \
        sh -c 'seq -s , 1000 | sed s/777/wrong/'
    has out ,776,777,778,
    has out ,776,wrong,778,
}

test_many_lines_are_shown_around_their_first_difference() {
    expect 1 puzzlebatch test josephus players=1000 interval=1 --line $'{order:\n}' -- \
        sh -c 'seq 1000 | sed s/777/wrong/'
    counts 2 out '... 771 lines, and then'
    grep -x 777 out
    grep -x wrong out
}

run_tests
