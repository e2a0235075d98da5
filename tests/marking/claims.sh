#!/usr/bin/env bash
# Finding claims: several in a row, in prose, and in doubtful spellings.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# marks 'N,K,MAX_PTS' 'FLAGS' VERDICT CLAIM...: each claim about the probability gets that verdict.
marks() {
    local claim
    echo n,k,max_pts,claim >in.csv
    for claim in "${@:4}"; do printf '%s,"%s"\n' "$1" "$claim" >>in.csv; done
    # shellcheck disable=SC2086 # the flags are meant to split
    puzzlebatch solve new21 in.csv -q --expect claim $2 --output-format jsonl >out || [[ $? == 1 ]]
    jq -r --arg wanted "$3" 'select(.verdict != $wanted) | .claim' out >others
    is others
    [[ $(wc -l <out) == $(($# - 3)) ]]
}

write_class() {
    printf '%s\n' who,n,k,max_pts,q1,q2 ann,6,1,10,0.6,0.4 bo,6,1,10,0.6,dunno ann,6,2,10,0.5,0.45 \
        bo,6,1,0,1,1 >class.csv
}

# shellcheck disable=SC2016 # the dollars are TeX's
test_extract_finds_the_claim_in_prose() {
    marks 6,1,10 '--extract true' ok 'So it is **0.6**.' 'Of 10 faces, $\boxed{\frac{3}{5}}$ win, not 4' \
        '\boxed{1} or rather \boxed{\dfrac{6}{10}}' 'It is $\tfrac{3}{5}$.' 'about 60%.' '6 of 10, so 3/5'
    marks 6,1,10 '--extract true' wrong '0.6, or 7' 'no idea' '\boxed{0.5} = 0.6' 'it is -0.6'
}

test_a_box_claims_its_value_and_not_a_term_of_it() {
    marks 6,1,10 '--extract true' wrong '\boxed{1-0.6}' '\boxed{\sqrt{0.6}}' '\boxed{1-\frac{3}{5}}'
    marks 6,1,10 '--extract true' ok '\boxed{1 - 0.4 = 0.6}' '\boxed{0.6 \text{ (of 1)}}' \
        '\boxed{0.6}, in a \boxed{}' '\boxed{60\text{\%}}' '60 percent' '\boxed{\text{0.6}}'
    printf 'n,step,reply\n5,2,"All 5 go: 2, 4, 1, 5, and 3."\n5,2,\\boxed{2 \\to 4 \\to 1 \\to 5 \\to 3}\n' >in.csv
    expect 0 puzzlebatch solve josephus in.csv --answers order --expect reply --extract true
}

test_each_claim_has_its_verdict() {
    write_class
    expect 1 puzzlebatch solve new21 class.csv --expect probability=q1 --expect bust=q2
    column_is verdict_q1 ok ok wrong ''
    column_is verdict_q2 ok wrong ok ''
    column_is verdict ok wrong wrong ''
}

test_an_unreadable_claim_makes_its_row_bad_and_costs_no_other_claim() {
    local form
    for form in a payment=a; do
        solves 1 'players;a\n5;1.000\n' --expect $form
        column_is verdict ''
        has out 'a: 1.000 is ambiguous'
    done
    solves 1 'players;a;b\n5;1.000;8\n' --expect payment=a,b --scores scores.csv --scores-by expect
    has out '5,1.000,8,,,ok,,"a: 1.000 is ambiguous'
    is scores.csv expect,rows,ok,wrong,bad,score a,1,0,1,0,0 b,1,1,0,0,1
}

# A die of one face takes k draws.
test_a_comma_in_a_real_claim_may_be_either_mark() {
    printf '%s\n' 'die;k;claim' 'd1;1000;1,000' 'd1;1;1,000' 'd1;1201;1,201' 'd1;2542;2.542' >in.csv
    local solve=(puzzlebatch solve dice in.csv --answers expected_draws --expect claim --output-dialect tsv)
    expect 1 "${solve[@]}"
    cut -f5 out >found
    is found verdict ok ok ok wrong
    expect 1 "${solve[@]}" --decimal-mark .
    cut -f5 out >found
    is found verdict ok wrong ok wrong
    printf '%s\n' 'die;k;claim' 'd1;1201;The answer is 1,201 draws.' >in.csv
    expect 0 "${solve[@]}" --extract true
}

test_an_order_has_no_signs_or_decimals() {
    printf '%s\n' claim '-2 -4 -1 -5 -3' '2.4 1.5 3' '2 4 1 5 -3' 2-4-1-5-3 '2 - 4 - 1 - 5 - 3' '2. 4. 1. 5. 3.' 2.4.1.5.3 >in.csv
    local solve=(puzzlebatch solve josephus in.csv players=5 interval=2 --answers order --expect claim)
    expect 1 "${solve[@]}"
    column_is verdict wrong wrong wrong ok ok ok ok
    has err 'no sign or decimals'
    sed -i '5,$d' in.csv
    expect 1 "${solve[@]}" --extract true
    column_is verdict wrong wrong wrong
}

test_a_claim_that_cannot_be_read_is_told_why() {
    printf '%s\n' claim 3/5/2026 5-Mar 2026-03-05 ０.６ maybe >in.csv
    expect 1 puzzlebatch solve new21 in.csv n=6 k=1 max_pts=10 --expect claim
    counts 3 err 'the claim is a date'
    counts 1 err 'only the plain digits'
    counts 1 err 'the claim is no number'
    expect 1 puzzlebatch solve josephus - players=41 interval=3 --expect claim <<<$'claim\n３１'
    has err 'only the plain digits'
}

test_a_column_named_like_a_pair_claims_the_first_answer() {
    printf 'players,interval,seat,removed_at=c\n41,3,1,31\n' >in.csv
    expect 0 puzzlebatch solve josephus in.csv --answers none --expect removed_at=c
    column_is verdict ok
}

test_our_own_key_is_right_at_its_own_digits() {
    local digits
    for digits in 2 4; do
        puzzlebatch solve new21 --grid k=2..40,5000..5100 --grid max_pts=4..12 --grid n=k+2 --digits $digits \
            --answers probability,expected_draws | sed -E 's/([0-9])\.([0-9])e\+03/\1\200/' >key.csv
        expect 0 puzzlebatch solve new21 key.csv --correct-digits $digits \
            --expect probability=probability --expect expected_draws=expected_draws
    done
    printf '%s\n' n,k,max_pts,claim 21,17,10,0.73 21,17,10,70% 1,1,3,0.3330 >in.csv
    expect 1 puzzlebatch solve new21 in.csv --expect claim --correct-digits 3
    column_is verdict wrong wrong ok
}

test_a_rounded_claim_is_told_which_rule_fails_it() {
    printf '%s\n' n,k,max_pts,claim 21,17,10,0.73 21,17,10,0.74 >in.csv
    expect 1 puzzlebatch solve new21 in.csv --expect claim --decimals 2
    counts 1 err 'tolerance allows no such rounding; raise it, or set correct_digits'
    expect 1 puzzlebatch solve new21 in.csv --expect claim --correct-digits 3
    counts 1 err 'the claim has too few digits'
}

test_extracted_shows_each_claim_that_was_graded() {
    solves 1 'players,a,b\n5,It is 8.,"8, I think"\n5,none,\\boxed{9}\n' --extract true \
        --expect payment=a --expect payment=b --answers extracted --output-format jsonl
    jq -r .extracted out >found
    is found '8; 8' '; 9'
    has err "a: no claim was found in 'none'"
    refuses 'extracted needs claims' solve josephus in.csv --answers extracted
}

test_an_unfinished_thought_claims_no_order() {
    printf 'n,step,reply\n5,2,<think>2 4 1 5 3\n' >in.csv
    expect 1 puzzlebatch solve josephus in.csv --answers order --expect reply --extract true
}

run_tests
