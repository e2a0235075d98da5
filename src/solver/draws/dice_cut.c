#include "solver/draws/dice_cut.h"

#include <stdlib.h>

#include "solver/draws/dice_joint.h"
#include "solver/draws/odds.h"
#include "solver/draws/zeros.h"

static const char owner[] = "cut dice";

/* A row's games come to their own end only if enough of the draws are not 0. */
static void add_rows(struct distribution *distribution, const struct joint *joint,
                     const struct draws_game *game)
{
    const struct joint_shape *shape = &joint->shape;
    const struct floats in_time = floats_create(shape->rows + 1, joint->limbs);
    zeros_weigh_at_least(in_time, shape->rows + 1, game->faces, game->max_draws);
    const struct floats chances =
        floats_at(distribution_part(distribution, PART_CHANCE), (int64_t)shape->first);
    for (uint64_t row = 0; row < shape->rows; row++) {
        const struct floats weight = floats_at(in_time, (int64_t)row);
        const struct floats totals = joint_part(joint, row, JOINT_TOTALS);
        for (int64_t i = 0; i < (int64_t)shape->width; i++)
            float_add_products(floats_at(chances, i), floats_at(totals, i), weight, 1);
        float_add_products(distribution_part(distribution, PART_LOST),
                           joint_part(joint, row, JOINT_LOST), weight, 1);
        float_add_products(distribution_part(distribution, PART_DRAWS),
                           joint_part(joint, row, JOINT_GOING), floats_at(weight, 1), 1);
    }
    /* By Wald's identity, the zeros keep their share of the draws. */
    float_multiply(distribution_part(distribution, PART_DRAWS),
                   odds_find(game, joint->limbs).draws);
    free(in_time.data);
}

static const struct distribution *find(const struct draws_game *game, unsigned bits)
{
    struct game_name name;
    const struct memo_key key = dice_name_joint(&name, owner, game, dice_joint_limbs(game, bits));
    const struct memo_table *known = memo_find(game->memo, key, 0);
    if (known)
        return (const struct distribution *)known->contents;

    const struct joint *joint = dice_joint(game, bits);
    const struct joint_shape *shape = &joint->shape;
    struct memo_table *table =
        distribution_create(key, shape->first + shape->width, joint->limbs, shape->operations);
    struct distribution *distribution = (struct distribution *)table->contents;
    floats_copy(distribution_part(distribution, PART_CHANCE), joint_cuts(joint), shape->cut_count);
    add_rows(distribution, joint, game);
    return distribution_complete(table, game->memo);
}

struct placed_distribution dice_cut_distribution(const struct draws_game *game, unsigned bits)
{
    const struct distribution *distribution = find(game, bits);
    return (struct placed_distribution){
        .distribution = distribution,
        .first = game->hand.total,
        .stride = game->faces->divisor,
        .good_bits = distribution->good_bits,
    };
}
