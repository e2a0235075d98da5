/*
 * Counts the subsets of a deck by size and sum. A row holds the counts for one size side by side,
 * as one long number, so that adding a card is a shift and an addition.
 */
#include <stdlib.h>

#include "core/draws/cards.h"

enum { MAX_TABLE_SIZE = 64 << 20 };

struct subsets {
    const struct deck *deck;
    size_t limbs, row_size; /* of a count, and of the counts for all sums below the goal */
    mp_limb_t *rows;
    mpz_t
        *orders; /* for each size: the ways to draw a subset, then some one card, then any others */
};

static size_t limbs_per_count(const struct deck *deck)
{
    return LESSER(deck->size, deck->most_below * (uint64_t)bit_length(deck->size | 1)) / 64 + 1;
}

uint64_t cards_subset_steps(const struct deck *deck)
{
    const uint128 table = (uint128)(deck->most_below + 1) * deck->goal * limbs_per_count(deck);
    const uint128 order_limbs = deck->most_below * (uint64_t)bit_length(deck->size | 1) / 64 + 1;
    if ((table + (deck->most_below + 1) * order_limbs) * sizeof(mp_limb_t) > MAX_TABLE_SIZE)
        return DRAWS_TOO_LARGE;
    uint128 steps = 0;
    FOR_EACH(pile, deck->piles)
        steps +=
            (pile->value < deck->goal ? (uint128)(pile->count + 2) * (table / 4 + deck->most_below)
                                      : 0) +
            (uint128)(deck->most_below + 1) * LESSER(pile->value, deck->goal) *
                (8 + order_limbs * limbs_per_count(deck) / 4);
    return (uint64_t)LESSER(steps, DRAWS_TOO_LARGE - 1);
}

static void count_subsets(struct subsets *subsets)
{
    const struct deck *deck = subsets->deck;
    uint64_t added = 0;
    subsets->rows[0] = 1;
    FOR_EACH(pile, deck->piles) {
        const size_t shift = pile->value * subsets->limbs;
        for (uint64_t card = 0; card < pile->count && pile->value < deck->goal; card++) {
            added++;
            for (uint64_t size = LESSER(added, deck->most_below); size > 0; size--) {
                mp_limb_t *row = subsets->rows + size * subsets->row_size;
                mpn_add_n(row + shift, row + shift, row - subsets->row_size,
                          (mp_size_t)(subsets->row_size - shift));
            }
        }
    }
}

/*
 * All games are taken to go on for as many draws as the longest, so that they share a denominator.
 */
static void count_orders(struct subsets *subsets, mpz_ptr denominator)
{
    const struct deck *deck = subsets->deck;
    for (uint64_t size = deck->most_below + 1; size-- > 0;) {
        mpz_init(subsets->orders[size]);
        mpz_fac_ui(subsets->orders[size], size);
        mpz_mul(subsets->orders[size], subsets->orders[size], denominator);
        mpz_mul_ui(denominator, denominator, deck->size - size);
    }
}

/* Counts the games that end on a card of `pile`, from the subsets that do not hold that card. */
static void count_endings(struct ways *ways, const struct subsets *subsets, const struct pile *pile,
                          mp_limb_t *scratch)
{
    const uint64_t goal = subsets->deck->goal;
    const size_t shift = pile->value * subsets->limbs, row_size = subsets->row_size;
    mpz_t orders, view;
    mpz_init(orders);
    for (uint64_t size = 0; size <= subsets->deck->most_below; size++) {
        const mp_limb_t *without = subsets->rows + size * row_size;
        if (pile->value < goal) {
            mp_limb_t *row = scratch + size % 2 * row_size;
            mpn_copyi(row, without, (mp_size_t)row_size);
            if (size > 0)
                mpn_sub_n(row + shift, row + shift, scratch + (size - 1) % 2 * row_size,
                          (mp_size_t)(row_size - shift));
            without = row;
        }
        mpz_mul_ui(orders, subsets->orders[size], pile->count);
        for (uint64_t sum = goal - LESSER(goal, pile->value); sum < goal; sum++)
            mpz_addmul(
                ways->to_total[sum + pile->value - goal + 1], orders,
                mpz_roinit_n(view, without + sum * subsets->limbs, (mp_size_t)subsets->limbs));
    }
    mpz_clear(orders);
}

static void count_draws(struct ways *ways, const struct subsets *subsets)
{
    const struct deck *deck = subsets->deck;
    mpz_t below, view;
    mpz_init(below);
    for (uint64_t size = 0; size <= deck->most_below; size++) {
        mpz_set_ui(below, 0);
        for (uint64_t sum = 0; sum < deck->goal; sum++)
            mpz_add(below, below,
                    mpz_roinit_n(view,
                                 subsets->rows + size * subsets->row_size + sum * subsets->limbs,
                                 (mp_size_t)subsets->limbs));
        mpz_mul(below, below, subsets->orders[size]);
        mpz_addmul_ui(ways->draws, below, deck->size - size);
        mpz_addmul_ui(ways->lost, below, deck->bust_count);
    }
    mpz_clear(below);
}

void cards_count_subsets(struct ways *ways, const struct deck *deck)
{
    /* No card is drawn, or all of them are. */
    if (deck->goal == 0 || deck->most_below == deck->size) {
        mpz_set_ui(ways->to_total[0], 1);
        mpz_set_ui(ways->draws, deck->most_below);
        return;
    }
    const size_t limbs = limbs_per_count(deck), row_size = deck->goal * limbs,
                 sizes = deck->most_below + 1;
    struct subsets subsets = {deck, limbs, row_size,
                              memory_zeroed((sizes + 2) * row_size, sizeof(mp_limb_t)),
                              memory_zeroed(sizes, sizeof(mpz_t))};
    count_subsets(&subsets);
    count_orders(&subsets, ways->denominator);
    count_draws(ways, &subsets);
    FOR_EACH(pile, deck->piles)
        if (pile->value > 0)
            count_endings(ways, &subsets, pile, subsets.rows + sizes * row_size);
    for (size_t size = 0; size < sizes; size++)
        mpz_clear(subsets.orders[size]);
    free(subsets.orders);
    free(subsets.rows);
}
