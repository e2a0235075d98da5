#!/usr/bin/env bash
# The batch results of language models. 5, 10 and 7 players are paid 8, 13 and 14.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# chat ID CHOICE...
chat() {
    local IFS=,
    echo '{"id":"batch_req_9","custom_id":"'"$1"'","response":{"status_code":200,"body":{"choices":['"${*:2}"']}},"error":null}'
}

# choice CONTENT [FINISH-REASON]
choice() {
    echo '{"message":{"content":'"$1"',"refusal":null},"finish_reason":"'"${2:-stop}"'"}'
}

# response ID STATUS REASON OUTPUT
response() {
    echo '{"custom_id":"'"$1"'","response":{"status_code":200,"body":{"status":"'"$2"'",' \
        '"incomplete_details":{"reason":'"$3"'},"output":['"$4"']}}}'
}

# message ID STOP-REASON CONTENT
message() {
    echo '{"custom_id":"'"$1"'","result":{"type":"succeeded","message":{"content":['"$3"'],"stop_reason":"'"$2"'"}}}'
}

# candidate ID FINISH-REASON PARTS
candidate() {
    echo '{"key":"'"$1"'","response":{"candidates":[{"content":{"parts":['"$3"']},"finishReason":"'"$2"'"}]}}'
}

# marks STATUS 'VERDICT...' [FLAGS]: the lines come on standard input. A bad row's verdict is null.
marks() {
    cat >in.jsonl
    printf '%s\n' id,players 1,5 2,10 3,7 >q.csv
    local format
    for format in csv jsonl; do
        expect "$1" puzzlebatch solve benevolent-josephus in.jsonl --questions q.csv -o marked.$format --scores - "${@:3}"
        mv out scores.$format
    done
    cmp scores.csv scores.jsonl
    jq -r .verdict marked.jsonl | paste -sd ' ' >found
    is found "$2"
}

test_the_reply_is_all_its_text_without_the_thinking() {
    marks 0 'ok ok ok ok ok' < <(
        chat 1 "$(choice '[{"type":"thinking","thinking":[{"type":"text","text":"\\boxed{1}"}]},{"type":"text","text":"8"}]')"
        response 2 completed null '{"content":[{"text":"\\boxed{1}","type":"reasoning_text"}]},{"content":[{"type":"output_text","text":"13"}]}'
        message 3 end_turn '{"type":"thinking","thinking":"\\boxed{1}"},{"type":"text","text":"The answer\nis "},{"type":"text","text":"14."}'
        candidate 1 STOP '{"text":"\\boxed{1}","thought":true},{"text":"It is 8."},{"text":"","thoughtSignature":"x"}'
        candidate 2 STOP '{"thought":true,"text":"\\boxed{1}"},{"text":"1"},{"text":"3"}'
    )
}

test_a_reply_that_was_cut_off_or_refused_claims_nothing() {
    marks 1 'wrong wrong wrong wrong wrong wrong wrong wrong' < <(
        chat 1 "$(choice '"8"' length)"
        response 2 incomplete '"max_output_tokens"' '{"content":[{"type":"output_text","text":"13"}]}'
        message 3 max_tokens '{"type":"text","text":"14"}'
        candidate 1 MAX_TOKENS '{"text":"8"}'
        chat 1 '{"message":{"content":null,"refusal":"Not 8."},"finish_reason":"stop"}'
        message 3 refusal '{"type":"text","text":"14"}'
        candidate 1 SAFETY '{"text":"8"}'
        echo '{"key":"2","response":{"promptFeedback":{"blockReason":"OTHER"}}}'
    )
    has err 'in.jsonl:1: reply: the reply was cut off (length), and so claims nothing'
    has err '8 rows, 8 wrong, 4 cut off, 4 refused'
}

test_a_failed_request_is_no_attempt() {
    marks 1 'null null null null null ok ok' --scores-by '{stem}' < <(
        echo '{"key":"1","error":{"code":8,"message":"Quota."}}'
        echo '{"custom_id":"2","result":{"type":"errored","error":{"error":{"message":"No credit."}}}}'
        echo '{"custom_id":"3","result":{"type":"expired"}}'
        echo '{"custom_id":"3","response":null,"error":{"code":"batch_expired","message":"Too late."}}'
        echo '{"custom_id":"3","response":{"status_code":500,"body":{}},"error":null}'
        candidate 1 STOP '{"text":"8"}'
        chat 2 "$(choice '"13"')"
    )
    is scores.csv stem,rows,ok,wrong,bad,missing,score in,7,2,0,5,1,0.666666666666667
    has err 'in.jsonl:2: the request failed, and is no attempt: No credit.'
}

test_each_choice_is_a_reply() {
    chat 1 "$(choice '"7"')" "$(choice '"8"' length)" "$(choice '"8"')" >choices
    marks 1 'wrong wrong ok' --scores-by id --attempts best <choices
    is scores.csv id,rows,ok,wrong,bad,missing,score 1,3,1,0,0,0,1 2,0,0,0,0,1,0 3,0,0,0,0,1,0
    marks 1 wrong --expect response.body.choices.1.message.content <choices
    has err '1 cut off'
    marks 1 ok --expect response.body.choices.2.message.content <choices
    chat 1 "$(printf '{},%.0s' {1..128}){}" >in.jsonl
    expect 3 puzzlebatch solve benevolent-josephus in.jsonl --questions q.csv
    has err 'more choices than the limit of 128'
}

test_texts_with_something_between_them_are_not_glued() {
    marks 0 'ok ok ok' < <(
        response 1 completed null '{"content":[{"type":"output_text","text":"Try 5"}]},{"content":[{"type":"output_text","text":"8"}]}'
        message 2 end_turn '{"type":"text","text":"Try 5"},{"type":"tool_use"},{"type":"text","text":"13"}'
        message 3 end_turn '{"type":"text","text":"14"}'
    )
}

test_a_service_need_not_say_why() {
    marks 1 'null wrong' < <(
        echo '{"key":"1","error":{"code":13}}'
        response 2 incomplete null '{"content":[{"type":"output_text","text":"13"}]}'
    )
    has err '1 cut off'
    has marked.csv output_text
}

test_a_line_with_an_answer_of_its_own_is_an_ordinary_reply() {
    marks 1 ok <<<'{"id":1,"key":"x","answer":8,"status":{"message":"done"}}'
}

test_a_claim_that_is_an_object_makes_a_bad_row() {
    message 1 end_turn '{"type":"text","text":"8"}' >line
    marks 1 null --expect result.message.content <line
    has err 'is an object or a list of them'
    marks 1 null --expect result.message <line
}

test_the_summary_counts_the_replies_with_no_claim() {
    marks 1 'wrong ok' < <(chat 1 "$(choice '"It is 8 or 9."')" && chat 2 "$(choice '"13"')")
    has err '2 rows, 1 wrong, 1 with no claim, 1 missing'
}

run_tests
