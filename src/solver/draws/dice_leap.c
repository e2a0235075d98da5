/*
 * A die's distribution for a distant goal, in about m^2 log(goal / m) products, where m is its
 * highest face. Two games in a row make one with twice the goal, once the few totals that still
 * fall short have been played on. That is x^e modulo the die's polynomial, by repeated squaring.
 */
#include "solver/draws/dice_leap.h"

#include <stdlib.h>

#include "solver/draws/dice_flow.h"
#include "solver/real/convolution.h"

/* The second game's draws are made only if the first was not lost. */
static void double_draws(struct floats draws, struct floats chances, int64_t m,
                         struct floats scratch)
{
    const struct floats survival = scratch;
    const struct floats before = floats_at(scratch, 1);
    floats_set_zero(survival, 1);
    for (int64_t i = 0; i < m; i++)
        float_add_multiple(survival, floats_at(chances, i), 1);
    floats_copy(before, draws, 1);
    float_add_products(draws, before, survival, 1);
}

void dice_leap(struct distribution *distribution, const struct odds *odds, uint64_t goal)
{
    const int64_t m = odds->faces->highest;
    const size_t count = (size_t)m;
    const struct floats chances = distribution_part(distribution, PART_CHANCE);
    const struct floats draws = distribution_part(distribution, PART_DRAWS);
    const struct floats longer = floats_create(2 * count, distribution->limbs);

    /* The last m totals are played apart, to see whether their chances have settled. */
    const uint64_t exponent = goal - 1;
    /* The exponent's first bits, while they are below m, make a power that is only one total. */
    int bits_left = bit_length(exponent);
    while (exponent >> (bits_left - 1) < count)
        bits_left--;
    const int64_t first_power = (int64_t)(exponent >> bits_left);
    float_set_one(floats_at(chances, m - 1 - first_power));

    for (int bit = bits_left - 1; bit >= 0; bit--) {
        double_draws(draws, chances, m, longer);
        floats_set_zero(longer, 2 * count);
        const struct series game = {.at = chances, .count = m};
        series_add_product((struct series){.at = longer, .count = 2 * m - 1}, 0, game, game);
        const int64_t short_count = m - 1 + (int64_t)(exponent >> bit & 1);
        flow_play_on(odds, longer, short_count, draws);
        floats_copy(chances, floats_at(longer, short_count), count);
    }

    floats_copy(longer, chances, count);
    floats_set_zero(floats_at(longer, m), count);
    flow_play_on(odds, longer, m, draws);
    floats_copy(chances, floats_at(longer, m), count);
    if (!odds->faces->has_bust)
        distribution_note_settling(distribution, longer);
    free(longer.data);
}
