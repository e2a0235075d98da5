#include "solver/draws/lengths.h"

#include <stdlib.h>

#include "solver/draws/dice_joint.h"
#include "solver/draws/odds.h"
#include "solver/draws/zeros.h"
#include "solver/real/spread.h"

enum { STEPS_PER_ROW_AND_DRAW = 12 };

/* A deck's zeros are cards like any others. */
static bool leaves_out_zeros(const struct draws_game *game)
{
    return game->decks == 0 && game->faces->has_zero;
}

static bool is_cut(const struct joint *joint)
{
    return joint->shape.cut_count > 0;
}

/* Adds the chance of the total that is `rise` above the hand's, if it is among those given. */
static void add_total(struct floats sum, struct floats chances, uint64_t first, uint64_t count,
                      const struct joint *joint, uint64_t rise)
{
    const uint64_t place = rise / joint->shape.stride;
    if (rise % joint->shape.stride == 0 && place >= first && place - first < count)
        float_add(sum, floats_at(chances, (int64_t)(place - first)));
}

/* Of the event's total, or of any, in one row. */
static void get_row_chance(struct floats chance, const struct joint *joint, uint64_t row,
                           const struct draws_game *game, struct draws_event event)
{
    floats_set_zero(chance, 1);
    if (row >= joint->shape.rows)
        return;
    if (!event.has_total) {
        float_add(chance, joint_part(joint, row, JOINT_ENDED));
        return;
    }
    if (event.total == 0 && !event.spares_bust_faces)
        float_add(chance, joint_part(joint, row, JOINT_LOST));
    if (event.total >= game->hand.total)
        add_total(chance, joint_part(joint, row, JOINT_TOTALS), joint->shape.first,
                  joint->shape.width, joint, event.total - game->hand.total);
}

/* The last draw is not 0, and of those before it, one fewer than the row has are not. */
static void get_chance_among_zeros(struct floats chance, const struct joint *joint,
                                   const struct draws_game *game, struct draws_event event)
{
    const uint64_t rows = joint->shape.rows;
    const struct floats weights = floats_create(rows, joint->limbs);
    zeros_weigh_exactly(weights, rows, game->faces, event.draws - 1);
    struct float_room term_room, other_room;
    const struct floats term = float_in(&term_room, joint->limbs);
    floats_set_zero(chance, 1);
    for (uint64_t row = 1; row < rows; row++) {
        get_row_chance(term, joint, row, game, event);
        float_add_products(chance, term, floats_at(weights, (int64_t)row - 1), 1);
    }
    const struct floats other = float_in(&other_room, joint->limbs);
    zeros_weigh_draw(term, other, game->faces);
    float_multiply(chance, other);
    free(weights.data);
}

static void add_cuts(struct floats sum, const struct joint *joint, const struct draws_game *game,
                     struct draws_event event)
{
    const uint64_t count = joint->shape.cut_count;
    if (!event.has_total) {
        for (int64_t i = 0; i < (int64_t)count; i++)
            float_add(sum, floats_at(joint_cuts(joint), i));
    } else if (event.total >= game->hand.total) {
        add_total(sum, joint_cuts(joint), 0, count, joint, event.total - game->hand.total);
    }
}

void lengths_get_chance(struct floats chance, const struct joint *joint,
                        const struct draws_game *game, struct draws_event event)
{
    if (event.draws > max_draws_of(game))
        floats_set_zero(chance, 1);
    else if (leaves_out_zeros(game) && event.draws > 0)
        get_chance_among_zeros(chance, joint, game, event);
    else
        get_row_chance(chance, joint, event.draws, game, event);
    if (event.draws == max_draws_of(game))
        add_cuts(chance, joint, game, event);
}

void lengths_get_tail(struct floats chance, const struct joint *joint,
                      const struct draws_game *game, uint64_t draws)
{
    const uint64_t rows = joint->shape.rows;
    floats_set_zero(chance, 1);
    if (draws >= max_draws_of(game))
        return;
    if (!leaves_out_zeros(game)) {
        if (draws < rows)
            float_add(chance, joint_part(joint, draws, JOINT_GOING));
        return;
    }
    const struct floats weights = floats_create(rows, joint->limbs);
    zeros_weigh_exactly(weights, rows, game->faces, draws);
    for (uint64_t row = 0; row < rows; row++)
        float_add_products(chance, joint_part(joint, row, JOINT_GOING),
                           floats_at(weights, (int64_t)row), 1);
    free(weights.data);
}

bool lengths_find_greatest(const struct joint *joint, const struct draws_game *game,
                           uint64_t *draws)
{
    *draws = 0;
    while (*draws < joint->shape.rows && !float_is_zero(joint_part(joint, *draws, JOINT_GOING)))
        *draws += 1;
    if (leaves_out_zeros(game) && *draws > 0)
        *draws = UINT64_MAX;
    *draws = MIN(*draws, max_draws_of(game));
    return *draws < UINT64_MAX;
}

/* Of the draws that the rows count. */
static void get_row_variance(struct floats variance, const struct joint *joint)
{
    const uint64_t last = joint->shape.rows - 1;
    struct spread spread = spread_begin(joint->limbs);
    for (uint64_t row = 0; row <= last; row++)
        spread_add(&spread, row, joint_part(joint, row, JOINT_ENDED));
    spread_add(&spread, last, joint_part(joint, last, JOINT_GOING));
    spread_end(&spread, variance);
}

/* Each draw that counts waits for its zeros, and those waits are independent. */
void lengths_add_waits(struct floats variance, struct floats mean, const struct draws_game *game)
{
    if (!leaves_out_zeros(game))
        return;
    struct float_room zero_room, other_room;
    const struct floats zero = float_in(&zero_room, variance.limbs);
    zeros_weigh_draw(zero, float_in(&other_room, variance.limbs), game->faces);
    float_add_products(variance, mean, zero, 1);
    const struct odds odds = odds_find(game, variance.limbs);
    float_multiply(variance, odds.draws);
    float_multiply(variance, odds.draws);
}

/* Follows Pascal's triangle from draw to draw: `weights` is its row for the draws so far. */
static void get_cut_variance(struct floats variance, const struct joint *joint,
                             const struct draws_game *game)
{
    const uint64_t rows = joint->shape.rows;
    const struct floats weights = floats_create(rows, joint->limbs);
    const struct floats odds = floats_create(4, joint->limbs); /* of a 0, and then of another */
    const struct floats chance = floats_at(odds, 2);
    const struct floats next = floats_at(odds, 3);
    zeros_weigh_draw(odds, floats_at(odds, 1), game->faces);
    float_set_one(weights);

    struct spread spread = spread_begin(joint->limbs);
    spread_add(&spread, 0, joint_part(joint, 0, JOINT_ENDED));
    for (uint64_t draws = 1; draws <= game->max_draws; draws++) {
        floats_set_zero(chance, 1);
        for (uint64_t row = MIN(draws, rows - 1); row > 0; row--) {
            const struct floats before = floats_at(weights, (int64_t)row - 1);
            float_add_products(chance, before, joint_part(joint, row, JOINT_ENDED), 1);
            floats_set_zero(next, 1);
            float_add_products(next, before, floats_at(odds, 1), 2);
            floats_copy(floats_at(before, 1), next, 1);
        }
        float_multiply(weights, odds);
        float_multiply(chance, floats_at(odds, 1));
        spread_add(&spread, draws, chance);
    }
    floats_set_zero(chance, 1);
    add_cuts(chance, joint, game, (struct draws_event){.has_total = false});
    spread_add(&spread, game->max_draws, chance);
    spread_end(&spread, variance);
    free(weights.data);
    free(odds.data);
}

void lengths_get_deviation(struct floats deviation, const struct joint *joint,
                           const struct draws_game *game)
{
    if (is_cut(joint) && dice_zeros_meet_cut(game)) {
        get_cut_variance(deviation, joint, game);
    } else {
        struct float_room room;
        const struct floats mean = float_in(&room, joint->limbs);
        for (uint64_t row = 0; row < joint->shape.rows; row++)
            float_add(mean, joint_part(joint, row, JOINT_GOING));
        get_row_variance(deviation, joint);
        lengths_add_waits(deviation, mean, game);
    }
    float_take_square_root(deviation);
}

uint64_t lengths_deviation_steps(const struct draws_game *game, unsigned bits)
{
    if (game->decks > 0 || !dice_zeros_meet_cut(game))
        return 0;
    const uint64_t rows = MIN(MIN(longest_roll_of(game), game->max_draws), UINT32_MAX);
    const uint128 products = (uint128)game->max_draws * (rows + 4) * STEPS_PER_ROW_AND_DRAW;
    return clip_steps(products * steps_per_product(dice_joint_limbs(game, bits)));
}
