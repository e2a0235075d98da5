/*
 * Counts the subsets of a deck by size and sum. A row holds the counts for one size side by side,
 * as one long number, so that adding a card is a shift and an addition.
 */
#include "solver/draws/cards_subsets.h"

#include <stdlib.h>

#include "solver/draws/distribution.h"

enum { MAX_TABLE_SIZE = 64 << 20 };

/* Bust cards are like a pile that no subset can hold. */
#define BUST_VALUE UINT64_MAX

struct subsets {
    const struct deck *deck;
    size_t limbs, row_size; /* of a count, and of the counts for all sums below the goal */
    mp_limb_t *rows;
    mp_limb_t *scratch; /* two more rows */

    /* For each size: the ways to draw a subset, then some one card, then any others. */
    mpz_t *orders;
};

static size_t limbs_per_count(const struct deck *deck)
{
    return MIN(deck->size / 64 + 1, limbs_per_order(deck));
}

/* The most cards of a pile that a subset can hold. */
static uint64_t most_taken(const struct deck *deck, const struct pile *pile)
{
    const uint64_t most = MIN(pile->count, deck->most_below);
    return pile->value > 0 ? MIN(most, (deck->goal - 1) / pile->value) : most;
}

/* Over the table, if the pile is added all at once. Card by card, there is one for each. */
static uint64_t passes_at_once(const struct deck *deck, const struct pile *pile)
{
    return 2 * most_taken(deck, pile) * limbs_per_count(deck);
}

/* `sums` is for how many of each row's counts the pile is then weighed. */
static uint128 steps_for_pile(const struct deck *deck, const struct pile *pile, uint64_t sums)
{
    const uint128 sizes = deck->most_below + 1;
    const uint128 table = sizes * deck->goal * limbs_per_count(deck);
    uint128 steps = sizes * sums * (8 + limbs_per_order(deck) * limbs_per_count(deck) / 4);
    if (pile->value < deck->goal) {
        const uint64_t passes = MIN(pile->count, passes_at_once(deck, pile)) + 2;
        steps += passes * (table / 4 + deck->most_below);
    }
    return steps;
}

static bool fits_memory(const struct deck *deck)
{
    const uint128 row = (uint128)deck->goal * limbs_per_count(deck) + limbs_per_order(deck);
    return (deck->most_below + 1) * row * sizeof(mp_limb_t) <= MAX_TABLE_SIZE;
}

/* No card is drawn, or all of them are. */
static bool has_one_outcome(const struct deck *deck)
{
    return deck->goal == 0 || deck->most_below == deck->size;
}

uint64_t cards_subset_steps(const struct deck *deck)
{
    if (has_one_outcome(deck))
        return 0;
    if (!fits_memory(deck))
        return PAST_COUNTS;
    uint128 steps = 0;
    FOR_EACH(pile, deck->piles)
        steps += steps_for_pile(deck, pile, MIN(pile->value, deck->goal));
    return clip_steps(steps);
}

uint64_t cards_weighing_steps(const struct deck *deck)
{
    if (!fits_memory(deck))
        return PAST_COUNTS;
    uint128 steps = 0;
    FOR_EACH(pile, deck->piles)
        steps += 2 * steps_for_pile(deck, pile, deck->goal);
    return clip_steps(steps);
}

static mp_limb_t *row_of(const struct subsets *subsets, uint64_t size)
{
    return subsets->rows + size * subsets->row_size;
}

static mpz_srcptr count_in(const struct subsets *subsets, const mp_limb_t *row, uint64_t sum,
                           mpz_ptr view)
{
    return mpz_roinit_n(view, row + sum * subsets->limbs, (mp_size_t)subsets->limbs);
}

/* `added` is the number of cards that the table has so far. */
static void add_card_by_card(struct subsets *subsets, const struct pile *pile, uint64_t added)
{
    const size_t shift = pile->value * subsets->limbs;
    for (uint64_t card = 1; card <= pile->count; card++) {
        for (uint64_t size = MIN(added + card, subsets->deck->most_below); size > 0; size--) {
            mp_limb_t *shifted = row_of(subsets, size) + shift;
            mpn_add_n(shifted, shifted, row_of(subsets, size - 1),
                      (mp_size_t)(subsets->row_size - shift));
        }
    }
}

/* A subset may take any number of the pile's cards, in as many ways as the binomial says. */
static void add_all_at_once(struct subsets *subsets, const struct pile *pile)
{
    const uint64_t most = most_taken(subsets->deck, pile);
    mpz_t choices;
    mpz_init(choices);
    for (uint64_t size = subsets->deck->most_below; size > 0; size--) {
        mpz_set_ui(choices, 1);
        for (uint64_t taken = 1; taken <= MIN(size, most); taken++) {
            mpz_mul_ui(choices, choices, pile->count - taken + 1);
            mpz_divexact_ui(choices, choices, taken);
            for (size_t limb = 0; limb < mpz_size(choices); limb++) {
                const size_t shift = taken * pile->value * subsets->limbs + limb;
                mpn_addmul_1(row_of(subsets, size) + shift, row_of(subsets, size - taken),
                             (mp_size_t)(subsets->row_size - shift),
                             mpz_getlimbn(choices, (mp_size_t)limb));
            }
        }
    }
    mpz_clear(choices);
}

static void count_subsets(struct subsets *subsets)
{
    const struct deck *deck = subsets->deck;
    uint64_t added = 0;
    subsets->rows[0] = 1;
    FOR_EACH(pile, deck->piles) {
        if (pile->value >= deck->goal)
            continue;
        if (passes_at_once(deck, pile) < pile->count)
            add_all_at_once(subsets, pile);
        else
            add_card_by_card(subsets, pile, added);
        added += pile->count;
    }
}

/*
 * All games are taken to go on for as many draws as the longest, so that they share a denominator.
 */
static void count_orders(struct subsets *subsets, mpz_ptr denominator)
{
    const struct deck *deck = subsets->deck;
    COUNT_DOWN(size, deck->most_below + 1) {
        mpz_init(subsets->orders[size]);
        mpz_fac_ui(subsets->orders[size], size);
        mpz_mul(subsets->orders[size], subsets->orders[size], denominator);
        mpz_mul_ui(denominator, denominator, deck->size - size);
    }
}

/* The denominator begins as 1. */
static struct subsets subsets_of(const struct deck *deck, mpz_ptr denominator)
{
    const size_t sizes = deck->most_below + 1;
    struct subsets subsets = {.deck = deck, .limbs = limbs_per_count(deck)};
    subsets.row_size = deck->goal * subsets.limbs;
    subsets.rows = memory_zeroed((sizes + 2) * subsets.row_size, sizeof(mp_limb_t));
    subsets.scratch = row_of(&subsets, sizes);
    subsets.orders = memory_zeroed(sizes, sizeof(mpz_t));
    count_subsets(&subsets);
    count_orders(&subsets, denominator);
    return subsets;
}

static void subsets_clear(struct subsets *subsets)
{
    for (size_t size = 0; size <= subsets->deck->most_below; size++)
        mpz_clear(subsets->orders[size]);
    free(subsets->orders);
    free(subsets->rows);
}

/* The subsets that lack one given card of the pile. The sizes must be asked for in order. */
static const mp_limb_t *row_without(const struct subsets *subsets, const struct pile *pile,
                                    uint64_t size)
{
    if (pile->value >= subsets->deck->goal)
        return row_of(subsets, size);
    const size_t shift = pile->value * subsets->limbs;
    const size_t row_size = subsets->row_size;
    mp_limb_t *row = subsets->scratch + size % 2 * row_size;
    mpn_copyi(row, row_of(subsets, size), (mp_size_t)row_size);
    if (size > 0) {
        const mp_limb_t *smaller = subsets->scratch + (size - 1) % 2 * row_size;
        mpn_sub_n(row + shift, row + shift, smaller, (mp_size_t)(row_size - shift));
    }
    return row;
}

/* The subsets of fewer cards than this are drawn to. */
static uint64_t count_drawing_sizes(const struct deck *deck)
{
    return MIN(deck->most_below + 1, deck->max_draws);
}

/* Counts the games that end on a card of `pile`. */
static void count_distributions(struct ways *ways, const struct subsets *subsets,
                                const struct pile *pile)
{
    const uint64_t goal = subsets->deck->goal;
    mpz_t orders, view;
    mpz_init(orders);
    for (uint64_t size = 0; size < count_drawing_sizes(subsets->deck); size++) {
        const mp_limb_t *without = row_without(subsets, pile, size);
        mpz_mul_ui(orders, subsets->orders[size], pile->count);
        for (uint64_t sum = EXCESS(goal, pile->value); sum < goal; sum++)
            mpz_addmul(ways_to(ways, size + 1, sum + pile->value), orders,
                       count_in(subsets, without, sum, view));
    }
    mpz_clear(orders);
}

static void count_draws(struct ways *ways, const struct subsets *subsets)
{
    const struct deck *deck = subsets->deck;
    mpz_t below, view;
    mpz_init(below);
    for (uint64_t size = 0; size < count_drawing_sizes(deck); size++) {
        mpz_set_ui(below, 0);
        for (uint64_t sum = 0; sum < deck->goal; sum++)
            mpz_add(below, below, count_in(subsets, row_of(subsets, size), sum, view));
        mpz_mul(below, below, subsets->orders[size]);
        mpz_addmul_ui(ways->draws, below, deck->size - size);
        mpz_addmul_ui(ways_lost(ways, size + 1), below, deck->bust_count);
    }
    mpz_clear(below);
}

/* Counts the games that max_draws ends. */
static void count_cuts(struct ways *ways, const struct subsets *subsets)
{
    const struct deck *deck = subsets->deck;
    const uint64_t size = deck->max_draws;
    mpz_t orders, view;
    mpz_init(orders);
    mpz_mul_ui(orders, subsets->orders[size], deck->size - size);
    for (uint64_t sum = 0; sum < deck->goal; sum++)
        mpz_addmul(ways_to(ways, size, sum), orders,
                   count_in(subsets, row_of(subsets, size), sum, view));
    mpz_clear(orders);
}

void cards_count_subsets(struct ways *ways, const struct deck *deck)
{
    if (has_one_outcome(deck)) {
        mpz_set_ui(ways_to(ways, deck->most_below, EXCESS(deck->goal, 1)), 1);
        mpz_set_ui(ways->draws, deck->most_below);
        return;
    }
    struct subsets subsets = subsets_of(deck, ways->denominator);
    count_draws(ways, &subsets);
    if (deck->most_below == deck->max_draws && !deck->is_cut_short)
        count_cuts(ways, &subsets);
    FOR_EACH(pile, deck->piles)
        if (pile->value > 0)
            count_distributions(ways, &subsets, pile);
    subsets_clear(&subsets);
}

/*
 * Adds to gains[sum] what the score changes by, over all games that draw such a card at that sum.
 */
static void weigh_pile(mpz_t *gains, const struct subsets *subsets, const struct pile *pile,
                       const struct draws_game *game)
{
    const bool is_bust = pile->value == BUST_VALUE;
    mpz_t orders, ways, view;
    mpz_inits(orders, ways, NULL);
    for (uint64_t size = 0; size <= subsets->deck->most_below; size++) {
        const mp_limb_t *without = row_without(subsets, pile, size);
        mpz_mul_ui(orders, subsets->orders[size], pile->count);
        for (uint64_t sum = 0; sum < subsets->deck->goal; sum++) {
            const uint64_t total = game->hand.total + sum;
            mpz_mul(ways, orders, count_in(subsets, without, sum, view));
            if (is_bust || pile->value > game->n - total)
                mpz_submul_ui(gains[sum], ways, total);
            else
                mpz_addmul_ui(gains[sum], ways, pile->value);
        }
    }
    mpz_clears(orders, ways, NULL);
}

/* Raising k by one adds a draw at the total k, and changes nothing else. */
uint64_t cards_weigh_each_k(const struct deck *deck, const struct draws_game *game)
{
    mpz_t denominator, lead;
    mpz_init_set_ui(denominator, 1);
    mpz_init(lead);
    struct subsets subsets = subsets_of(deck, denominator);
    mpz_t *gains = memory_zeroed(deck->goal, sizeof *gains);
    for (uint64_t sum = 0; sum < deck->goal; sum++)
        mpz_init(gains[sum]);
    FOR_EACH(pile, deck->piles)
        weigh_pile(gains, &subsets, pile, game);
    weigh_pile(gains, &subsets, &(struct pile){.value = BUST_VALUE, .count = deck->bust_count},
               game);

    uint64_t best = 0;
    for (uint64_t sum = 0; sum < deck->goal; sum++) {
        mpz_add(lead, lead, gains[sum]);
        mpz_clear(gains[sum]);
        if (mpz_sgn(lead) > 0) {
            best = game->hand.total + sum + 1;
            mpz_set_ui(lead, 0);
        }
    }
    free(gains);
    subsets_clear(&subsets);
    mpz_clears(denominator, lead, NULL);
    return best;
}
