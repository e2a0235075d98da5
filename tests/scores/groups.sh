#!/usr/bin/env bash
# The groups in one input's table of scores.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

write_class() {
    printf '%s\n' who,n,k,max_pts,q1,q2 ann,6,1,10,0.6,0.4 bo,6,1,10,0.6,dunno ann,6,2,10,0.5,0.45 \
        bo,6,1,0,1,1 >class.csv
}

test_scores_group_by_the_verdict_that_is_added() {
    solves 1 'players,claim,verdict\n5,8,wrong\n5,9,wrong\n' --expect claim -o r.csv --scores - --scores-by verdict
    is out verdict,rows,ok,wrong,bad,score ok,1,1,0,0,1 wrong,1,0,1,0,0
}

test_a_table_of_scores_has_a_limit_on_its_groups() {
    ! grep -q '__[at]san_init' "$BUILD/puzzlebatch" || exit $SKIPPED
    expect 3 puzzlebatch solve benevolent-josephus --expect players -o /dev/null --scores s.csv --scores-by players \
        < <(echo players && seq 1000000000)
    has err 'limit of 2,000,000 groups'
}

test_scores_count_claims_by_group() {
    write_class
    local flags=(new21 class.csv --expect probability=q1 --expect bust=q2 -o marked.csv)
    expect 1 puzzlebatch solve "${flags[@]}" --scores '{stem}-scores.csv' --scores-by who
    is class-scores.csv who,rows,ok,wrong,bad,score ann,2,3,1,0,0.75 bo,2,1,1,1,0.5
    expect 1 puzzlebatch solve "${flags[@]}" --scores all.jsonl
    is all.jsonl '{"rows":4,"ok":4,"wrong":2,"bad":1,"score":0.666666666666667}'
    expect 1 puzzlebatch solve "${flags[@]}" --scores columns.csv --scores-by expect
    is columns.csv expect,rows,ok,wrong,bad,score q1,4,2,1,1,0.666666666666667 \
        q2,4,2,1,1,0.666666666666667
}

test_scores_are_as_current_and_as_safe_as_their_result() {
    write_job 'expect: claim' 'on_error: stop' "scores: 'scores/{stem}.csv'"
    printf 'players,claim\n5,8\n' >inbox/a.csv
    expect 0 puzzlebatch run --update job.yaml
    rm scores/a.csv
    expect 0 puzzlebatch run --update job.yaml
    printf 'players,claim\n5,9\n0,0\n' >inbox/a.csv
    expect 3 puzzlebatch run --update job.yaml
    is scores/a.csv rows,ok,wrong,bad,score 1,1,0,0,1
    no_temporaries
}

run_tests
