#!/usr/bin/env bash
# Dice and cards, as a user meets them. The values are published ones, or small enough to count.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

test_pig_agrees_with_neller_s_tables() {
    expect 0 puzzlebatch solve dice --grid k=20 --grid die=pig --answers bust --decimals 6
    column_is bust 0.624541
    expect 0 puzzlebatch solve dice --grid k=20 --grid die=pig --answers expected_score,best_k --digits 5
    is out k,die,expected_score,best_k,error 20,pig,8.1418,20,
}

test_a_dealer_s_six_busts_as_the_blackjack_tables_say() {
    printf 'stand_at,deck,limit,hand,soft_k\n17,standard,21,6,\n17,Standard,21,6,18\n' >in.csv
    expect 0 puzzlebatch solve cards in.csv --answers bust --decimals 6
    has out ,0.420823,
    expect 0 puzzlebatch solve cards in.csv --answers bust --decimals 4
    column_is bust 0.4208 0.4378
}

test_a_fair_die_is_new21() {
    local flags=(--grid 'n=0..25:5' --grid k=0..22 --digits 60
        --answers 'probability,bust,exactly,expected_draws,expected_total,fraction')
    puzzlebatch solve new21 "${flags[@]}" --defaults max_pts=6 >wanted
    for die in d6 'd{1..6:7}' '1D6 + 0'; do
        puzzlebatch solve dice "${flags[@]}" --defaults "die=$die" | cmp - wanted
    done
}

test_a_deck_that_runs_out_ends_the_game() {
    expect 0 puzzlebatch solve cards --grid k=100 --defaults 'deck=d{1,2,3}' \
        --answers expected_total,expected_draws
    is out k,expected_total,expected_draws,error 100,6,3,
}

test_a_faulty_die_costs_one_row() {
    printf '%s\n' k,die,n 1,2d6,7 1,2x6,7 1,d6-2,7 1,d999999999,7 1,d6+pig,7 '1,d{0},7' '1,d{ace 2},' >in.csv
    expect 1 puzzlebatch solve dice in.csv --answers fraction
    column_is fraction 7/12 '' '' '' '' '' ''
    has err 'in.csv: 7 rows, 6 bad'
    has err negative
    has err 10,000
}

test_a_comma_between_braces_splits_no_flag() {
    expect 0 puzzlebatch solve dice --grid 'die=d{1,3},d4' --defaults k=1 --defaults n=1 --answers fraction
    is out die,fraction,error '"d{1,3}",1/2,' d4,1/4,
}

test_claims_about_dice_are_graded() {
    printf 'k,die,n,claim\n1,2d6,7,7/12\n1,2d6,7,0.5\n' >in.csv
    expect 1 puzzlebatch solve dice in.csv --expect claim
    column_is verdict ok wrong
}

test_two_columns_for_any_parameter_fail_a_mixed_file() {
    printf 'puzzle,players,k,die,die\nbenevolent-josephus,5,,,\ndice,,1,d6,d8\n' >in.csv
    expect 3 puzzlebatch solve mixed in.csv
    has err 'could both be die'
}

test_explain_charts_the_totals_and_the_scores() {
    expect 0 puzzlebatch explain dice k=20 die=pig
    grep -E 'best_k +20$' out
    has out 62.45%
    has out 8.14
    expect 0 puzzlebatch explain cards k=17 deck=standard n=21 hand=6
    has out 0.420823
    expect 0 puzzlebatch explain cards deck=standard n=21 'hand=10 6'
    grep -E '^  16 .* 16 .* stand at once$' out
}

test_a_row_that_is_too_large_is_bad_at_once() {
    expect 1 timeout 10 puzzlebatch solve dice --grid k=9e18 --defaults "die=d{1,10000}" --grid n=9e18
    has err max_steps
}

# best_k_is K PUZZLE NAME=VALUE...
best_k_is() {
    local flags=() pair
    for pair in "${@:3}"; do flags+=(--grid "$pair"); done
    expect 0 puzzlebatch solve "$2" "${flags[@]}" --answers best_k --format judge
    is out "$1"
}

# These come from working each k's score backwards from n, in 400 digits.
test_the_best_k_of_a_die_with_an_ace_is_found_up_to_a_large_n() {
    best_k_is 25 dice 'die=d{ace bust 2..6}' n=10000
    best_k_is 9804 dice 'die=d{ace 2..200}' n=10000
    best_k_is 9991 dice die=standard n=10000 soft_k=17
}

test_the_best_k_of_a_deck_with_large_cards_is_found() {
    best_k_is 0 cards 'deck=d{1000 2000 5000}' 'hand=5000 2000' n=7500
    best_k_is 0 cards 'deck=d{10000}' hand=10000
    best_k_is 0 cards 'deck=d{10000:5 bust:1}' n=9999
    best_k_is 20 cards deck=pig decks=30
}

test_a_huge_shoe_and_a_tiny_chance_are_answered() {
    expect 0 puzzlebatch solve cards --grid 'deck=d{1..9:4 10:16}' --grid decks=100000 --grid k=17 --grid n=21
    column_is probability 0.687278840249667
    expect 0 puzzlebatch solve dice --grid die=pig --grid k=10^7 --decimals 6
    column_is probability 0.000000
}

test_a_number_is_no_deck() {
    expect 1 puzzlebatch solve cards deck=52,d52 k=1 --answers expected_total
    has out 'write standard for playing cards, or d52'
    has out d52,1,26.5,
}

run_tests
