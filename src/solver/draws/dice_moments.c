/*
 * This is the one method that subtracts. A bound on how small the variance can be tells beforehand
 * how many bits may cancel. docs/algorithms.md derives it.
 */
#include "solver/draws/dice_moments.h"

#include <stdlib.h>

#include "solver/draws/dice_flow.h"
#include "solver/draws/distribution.h"
#include "solver/draws/lengths.h"

enum {
    LEAST_STRETCH = 4096,
    STRETCH_IN_FACES = 4,
    STEPS_PER_TOTAL = 12,
    MAX_CANCELLED_BITS = 30000
};

/* True if every game has just as many draws that are not 0. */
static bool has_one_length(const struct draws_game *game)
{
    const uint64_t highest = (uint64_t)game->faces->highest;
    const uint64_t shortest = (goal_of(game) + highest - 1) / highest;
    const uint64_t longest = longest_roll_of(game);
    return longest <= 1 || (shortest == longest && !game->faces->has_bust);
}

/* The face's chance is above 2 to the minus this. */
static uint64_t bits_against(const struct die *die, int face)
{
    mpz_t all, own;
    return mpz_sizeinbase(die_weight(die, ALL_FACES, all), 2) -
           mpz_sizeinbase(die_weight(die, face, own), 2) + 1;
}

static uint64_t count_cancelled_bits(const struct draws_game *game)
{
    if (has_one_length(game))
        return 0;
    const struct faces *faces = game->faces;
    const uint64_t longest = longest_roll_of(game);
    const uint64_t of_lowest =
        bits_against(faces->die, (int)(faces->lowest * (int64_t)faces->divisor));
    const uint64_t of_other =
        bits_against(faces->die, faces->has_bust ? FACE_BUST : faces->die->highest);
    uint64_t run = 1;
    if (!faces->has_bust)
        run = MIN((uint64_t)((faces->highest - 1) / (faces->highest - faces->lowest)) + 1, longest);
    return run * MAX(of_lowest, of_other) + 2 * (uint64_t)bit_length(longest) + 4;
}

static uint128 count_operations(const struct draws_game *game)
{
    return operations_for(game->faces, goal_of(game));
}

static size_t count_limbs(const struct draws_game *game, unsigned bits)
{
    return limbs_for(bits + (unsigned)count_cancelled_bits(game), count_operations(game));
}

int dice_moments_good_bits(const struct draws_game *game, unsigned bits)
{
    const int all_bits = 64 * (int)count_limbs(game, bits);
    return all_bits - bits_lost_to(count_operations(game)) - (int)count_cancelled_bits(game);
}

uint64_t dice_moments_steps(const struct draws_game *game, unsigned bits)
{
    const struct faces *faces = game->faces;
    const bool has_numbered_face = faces->die->highest > 0;
    if (game->decks > 0 || faces->has_ace || roll_is_cut(game) || !has_numbered_face)
        return PAST_JOINT;
    if (count_cancelled_bits(game) > MAX_CANCELLED_BITS)
        return PAST_JOINT;
    if (has_one_length(game))
        return 0;
    const uint64_t goal = goal_of(game);
    const uint64_t span = (uint64_t)(faces->highest - faces->lowest + 1);
    const size_t limbs = count_limbs(game, bits);
    const uint128 others = ((uint128)goal + span) * STEPS_PER_TOTAL * steps_per_product(limbs);
    return clip_steps(2 * ((uint128)goal * steps_per_sum(faces, span, limbs) + others));
}

/* Moves the totals that follow the first `count` to the start. */
static void carry_over(struct floats chances, int64_t count, int64_t highest)
{
    floats_copy(chances, floats_at(chances, count), (size_t)highest);
    floats_set_zero(floats_at(chances, highest), (size_t)count);
}

/*
 * With J draws, `mean` gains that of J, and `pairs` that of J (J + 1) / 2. A game is counted once
 * at each total that it draws from, and in the second table again at each later one.
 */
static void add_moments(struct floats mean, struct floats pairs, const struct draws_game *game)
{
    const struct odds odds = odds_find(game, mean.limbs);
    const int64_t highest = game->faces->highest;
    uint64_t left = goal_of(game);
    const int64_t stretch =
        (int64_t)MIN(left, (uint64_t)MAX(STRETCH_IN_FACES * highest, LEAST_STRETCH));
    const struct floats once = floats_create((size_t)(2 * (stretch + highest)), mean.limbs);
    const struct floats again = floats_at(once, stretch + highest);
    float_set_one(once);
    while (left > 0) {
        const int64_t count = (int64_t)MIN(left, (uint64_t)stretch);
        flow_play_on(&odds, once, count, mean);
        for (int64_t total = 0; total < count; total++)
            float_add(floats_at(again, total), floats_at(once, total));
        flow_play_on(&odds, again, count, pairs);
        carry_over(once, count, highest);
        carry_over(again, count, highest);
        left -= (uint64_t)count;
    }
    free(once.data);
}

struct floats dice_moments_deviation(struct float_room *room, const struct draws_game *game,
                                     unsigned bits)
{
    const struct floats variance = float_in(room, count_limbs(game, bits));
    const struct floats mean = floats_create(2, variance.limbs);
    const struct floats spare = floats_at(mean, 1);
    if (has_one_length(game)) {
        float_set_one(spare);
        float_add_multiple(mean, spare, longest_roll_of(game));
    } else {
        add_moments(mean, spare, game);
        float_add_multiple(variance, spare, 2);
        floats_copy(spare, mean, 1);
        float_add_products(spare, mean, mean, 1);
        float_subtract(variance, spare);
    }
    lengths_add_waits(variance, mean, game);
    float_take_square_root(variance);
    free(mean.data);
    return variance;
}
