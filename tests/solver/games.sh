#!/usr/bin/env bash
# The whole game: distributions, spread and a rival. GAMES and FIRST_GAME draw other games.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# gives ANSWERS VALUES PUZZLE ARGUMENT...
gives() {
    expect 0 puzzlebatch solve "${@:3}" --answers "$1" --output-format judge
    tr ' \n' ', ' <out | sed 's/ $/\n/' >found
    is found "$2"
}

test_any_small_game_agrees_with_playing_it_out() {
    "${PYTHON:-/usr/bin/python3}" -B "$SOURCE/tests/support/whole_games.py" "${FIRST_GAME:-1}" "${GAMES:-150}"
}

test_large_games_that_are_cheap_fit_the_default_steps_and_have_the_reference_values() {
    local reference=$SOURCE/tests/data/reference/large-games.csv wanted puzzle row
    while IFS= read -r row; do
        wanted=${row%%,*}
        puzzle=$([[ $(cut -d, -f3 <<<"$row") ]] && echo cards || echo dice)
        { head -1 "$reference" && echo "$row"; } | cut -d, -f3- >in.csv
        gives "$wanted" "$(cut -d, -f2 <<<"$row")" "$puzzle" in.csv --digits 30
    done < <(tail -n +2 "$reference")
}

test_a_die_that_settles_early_is_not_charged_for_the_whole_leap() {
    expect 0 puzzlebatch solve dice 'die=d{2..1500}' k=10^18 total=k+1499 --answers chance --digits 10
    # Only the face 1500 leads there, and a total is landed on once in 751.
    has out ",$(awk 'BEGIN { printf "%.10g", 1 / 1499 / 751 }'),"
}

test_a_deck_that_is_drawn_to_its_end_costs_nothing() {
    gives draws_at_percentile,expected_total 576,1440 cards 'deck=d{1..4:4}' decks=36 k=9802
    gives draws_at_percentile 2449 cards 'deck=d{2:20 3:11}' decks=79 k=14529
}

# In the long run, d3 ends on k in just half of its games.
test_a_percentile_that_is_too_close_to_call_names_both_values() {
    expect 1 puzzlebatch solve dice die=d3 k=10^6 --answers total_at_percentile
    has err 'is 1000000 or 1000001, and too close to call'
    has err '10,000 digits'
    expect 1 puzzlebatch solve dice 'die=d{2 4 6}' k=40000 --answers total_at_percentile --max-steps 1e6
    has err 'is 40000 or 40002'
    has err max_steps
    gives draws_at_percentile 1 dice 'die=d{bust 1}' k=10^5
    expect 0 puzzlebatch solve dice die=d3 k=100000 n=k --answers fraction --output-format judge
    gives total_at_percentile "$(/usr/bin/python3 -X int_max_str_digits=0 -c \
        'import fractions; print(100000 + (fractions.Fraction(input()) < 0.5))' <out)" dice die=d3 k=100000
}

test_the_dealer_s_table_is_the_published_one() {
    local dealer=(cards deck=standard k=17 n=21 --decimals 6)
    gives chance '0.166948 0.106454 0.107192 0.100705 0.097878' "${dealer[@]}" hand=6 total=17..21
    gives natural,bust '0.000000,0.352973 0.078431,0.214264 0.313725,0.116540' "${dealer[@]}" hand=2,K,a
}

# The deviation of one draw is the root of w / (w + 1)^2.
test_a_variance_keeps_its_digits_however_small_it_is() {
    gives sd_total 9.99999999999999999e-10 dice 'die=d{9999:1000000000000000000 10000}' k=1 --digits 25
    gives sd_total,sd_score '0,0' dice 'die=d{5}' k=10^18
    gives sd_total,sd_draws '0,0' cards 'deck=d{1..9}' k=100
    gives sd_total 0.4714045207910317 dice die=d2 k=2^62 --digits 16
}

# In a long game, a fair die ends d past k with the chance 2 (m - d) / (m (m + 1)).
test_a_large_fair_die_has_a_whole_table_at_any_k() {
    gives chance,total_at_percentile 0.000199960003999600039996,1000000000000002929 \
        dice die=d10000 k=10^18 total=k+1 --digits 21
    gives sd_total 2357.14042857018 dice die=d10000 k=10^18
    gives total_at_percentile '1000 1001 1002 1003 1003' dice die=d4 k=1000 percentile=40,70,90,91,100
}

test_a_percentile_on_a_step_is_reached_and_one_just_past_it_is_not() {
    gives total_at_percentile '1 2' dice die=d2 k=1 percentile=50,51
    gives total_at_percentile 2 dice 'die=d{1:999999999999999999 2:1000000000000000000}' k=1
    gives draws_at_percentile '1 2 2 3' dice 'die=d{0 1}' k=1 percentile=50,51,75,76
    gives draws_at_percentile 1000 dice die=d6 k=1000 percentile=100
}

# To reach k, a coin takes k waits, each with a variance of 2.
test_faces_of_zero_count_as_draws() {
    gives sd_draws '63.2455532033676 63.2455532033676' dice 'die=d{0 1}' k=2000 max_draws=6000,10^18
    gives sd_draws,draws_at_percentile 1e+18,693147180559945310 dice 'die=d{0:1000000000000000000 1}' k=1
    gives bust 0.632120558828558 dice 'die=d{0:1000000000000000000 bust}' k=1 max_draws=10^18
    expect 1 puzzlebatch solve dice 'die=d{0 1}' k=1 percentile=100 --answers draws_at_percentile
    has err 'no number of draws is enough'
}

# The median wait for k heads is 2k - 1 tosses, exactly on the step; and so for the heads in 2k - 1.
test_a_long_game_of_a_coin_has_its_exact_medians() {
    gives draws_at_percentile 3999 dice 'die=d{0,1}' k=2000
    gives total_at_percentile 999 dice 'die=d{0,1}' k=2000 max_draws=1999
}

# The mean of 25 rolls is 1262.5, and only many more bits tell that from a number beside it.
test_a_close_call_is_held_to_max_steps() {
    local game=(dice die=d100 k=10^6 max_draws=25 --decimals 0 --max-steps 10000000)
    gives expected_draws 25 "${game[@]}"
    expect 1 puzzlebatch solve "${game[@]}" --answers expected_total
    has err 'past max_steps'
}

test_max_draws_makes_any_k_a_sum_of_dice() {
    gives fraction,chance 1/2,0.125 dice die=d6 k=10^18 n=10 max_draws=3 total=10
    gives best_k '0 1 13' dice die=d6 max_draws=0,1,3
    gives best_k 9902 dice 'die=d{1 100}' n=10001 max_draws=101
}

# The rival's one card is a 1, a 2, a 3, a 3 or a 4, which is a bust.
test_a_rival_draws_from_what_the_player_has_left() {
    gives win,tie,lose 0.4,0.2,0.4 cards 'deck=d{1 2:2 3:2 4}' k=0 hand=2 rival_k=1 n=3
}

test_the_promised_games_fit_the_default_steps() {
    local die='die=d{ace 0:9 bust 1..100}' duel=win,tie,lose,best_k_against
    expect 0 puzzlebatch solve dice "$die" k=2000 n=2050 rival_k=2000 --answers $duel
    expect 0 puzzlebatch solve cards deck=standard decks=8 k=21 n=21 rival_k=21 --answers $duel
    expect 0 puzzlebatch solve dice die=d100 k=2000 draws=40 --answers chance,sd_draws,draws_at_percentile
}

test_a_game_past_a_limit_is_refused_with_its_reason() {
    expect 1 puzzlebatch solve dice die=d6 k=10^5,10^18 --answers draws_at_percentile
    has err 'steps, and max_steps is'
    has err 'limit of 128 MiB for the chances'
    expect 1 puzzlebatch solve cards deck=d100 k=500 rival_k=500 --answers win
    has err 'for the hands of each side'
    expect 1 puzzlebatch solve cards 'deck=d{ace 2..100}' k=500 n=500
    has err 'for the hands from a deck with aces'
    expect 1 puzzlebatch solve cards deck=d1000 k=90000 --answers expected_total
    has err "limit of 64 MiB for a deck's table of counts"
    expect 1 puzzlebatch solve dice die=standard k=200000 n=200000
    has err 'limit of 100,000 for a total'
    expect 1 puzzlebatch solve dice die=d6 rival_k=10^9 --answers best_k_against
    has err 'past the limit of 100,000'
    expect 1 puzzlebatch solve dice die=d6 k=5 --answers chance
    has err 'total: is needed for chance, unless there is draws'
    expect 1 puzzlebatch solve cards deck=standard k=17 n=21 'hand=A A A' rival_k=17 rival_hand=AA --answers win
    has err 'rival_hand: it holds ace, more often than the other hand leaves it'
    refuses 'no column for rival_k' solve dice die=d6 k=5 --answers win
}

test_with_no_answers_every_parameter_is_checked() {
    printf '%s\n' die,k,soft_k,total d6,1,x,1 d6,1,1,12.5 >in.csv
    expect 1 puzzlebatch solve dice in.csv --answers none
    has err 'in.csv:2: soft_k'
    has err 'in.csv:3: total'
    cmp in.csv out
}

test_questions_state_the_new_rules() {
    expect 0 puzzlebatch solve cards deck=standard k=17 n=21 max_draws=1 rival_k=16 rival_hand=A rival_soft_k=18 \
        --answers question,tie
    has out 'also stops after 1 draw,'
    has out 'holds just an ace (taken out of the deck before the player draws)'
    has out 'their own total is below 16'
    has out 'if and only if it is below 18'
    has out 'What is the probability of a tie?'
    expect 0 puzzlebatch solve dice die=d6 k=9 total=10 draws=3 --answers question,chance
    has out 'ends with a final total of exactly 10 after exactly 3 draws?'
    expect 0 puzzlebatch solve dice die=d6 k=9 percentile=90 --answers question,draws_at_percentile
    has out 'number of draws is at most x with a probability of at least 90%?'
}

test_the_new_answers_can_be_graded_and_tested() {
    printf '%s\n' rival_k,win,spread,median 1,5/12,1.708,3 1,0.42,1.707,4 >in.csv
    expect 1 puzzlebatch solve dice in.csv die=d6 k=1 --correct-digits 4 \
        --expect win=win --expect sd_total=spread --expect total_at_percentile=median
    has out ,ok,ok,ok,ok,
    has out ,wrong,wrong,wrong,wrong,
    # shellcheck disable=SC2016 # the dollars are awk's
    expect 1 puzzlebatch test dice k=1..9 percentile=1..100 --defaults die=d2 --answers draws_at_percentile -- awk '{ print $1 }'
    has out $'Input:\n2 1'
}

test_a_short_game_against_a_rival_is_cheap_with_any_deck() {
    expect 0 puzzlebatch solve cards deck=d100 k=1 rival_k=1 --answers win,tie
    has out ,0.5,0,
}

test_a_bust_face_is_no_natural() {
    expect 0 puzzlebatch solve dice 'die=d{0 2 bust}' k=2 n=0 max_draws=10 --answers natural
    has out ,10,0,
}

test_rows_that_share_a_deviation_keep_their_own_rules() {
    local sweep=(solve dice 'die=d{ace 0..6},d{0..6}' k=9..12 n=11..22 --answers 'sd_total,sd_draws,sd_score')
    expect 0 puzzlebatch "${sweep[@]}" --no-memo
    mv out plain
    expect 0 puzzlebatch "${sweep[@]}"
    cmp out plain
}

test_explain_spends_the_steps_that_it_is_given() {
    expect 0 puzzlebatch explain dice die=d100 k=2000 n=2050 --max-steps 2000000000
    lacks out max_steps
    has out 'The chance of each number of draws'
}

test_charts_leave_out_thin_ends_and_say_only_what_is_true() {
    expect 0 puzzlebatch explain dice 'die=d{0..6}' k=100 max_draws=100 n=103
    has out 'The chance of each final total'
    has out 'Any other total comes in under one game of 10,000'
    expect 0 puzzlebatch explain dice 'die=d{0:1000000000000000000 1}' k=8
    lacks out 'Any other number'
}

# Only a ten is left to draw to the ten in the hand.
test_a_rival_s_cards_leave_the_deck_for_every_answer() {
    local game=('deck=d{1,10,10}' k=11 n=11 hand=10 rival_k=1)
    expect 0 puzzlebatch solve cards "${game[@]}" rival_hand=1,10 --answers bust,expected_total,fraction
    grep -o ',10,1,.*' out >found
    is found ,10,1,1,1,20,0, ,10,1,10,0,11,1,
    expect 0 puzzlebatch solve cards "${game[@]}" rival_hand=1 --answers question,bust
    has out 'a hand that holds just one 1 is taken out of the deck'
}

run_tests
