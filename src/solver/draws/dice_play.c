#include "solver/draws/dice_play.h"

#include <stdlib.h>

#include "solver/draws/dice_flow.h"

static const char owner[] = "opening";

/* The table for a player who never stands, which all games share until they could first stop. */
struct opening {
    struct floats plain, soft; /* the chances of each total, with no ace and with one */
    struct floats draws;       /* the mean number from the totals below each */
};

static struct opening opening_in(const struct memo_table *table, size_t limbs)
{
    const struct floats all = {.data = (mp_limb_t *)table->contents, .limbs = limbs};
    const int64_t count = (int64_t)table->reach + 1;
    return (struct opening){
        .plain = all, .soft = floats_at(all, count), .draws = floats_at(all, 2 * count)};
}

static struct opening find_opening(const struct draws_game *game, const struct odds *odds,
                                   uint64_t reach)
{
    const size_t limbs = odds->of_face.limbs;
    const uint64_t name[] = {game->faces->serial, limbs, game->hand.has_ace};
    const struct memo_key key = {.owner = owner, .bytes = BYTES_OF(name)};
    const struct memo_table *known = memo_find(game->memo, key, reach);
    if (known && known->reach >= reach)
        return opening_in(known, limbs);

    /* Overshoot, or a file of growing goals would build it again at every row. */
    if (known)
        reach = MAX(reach, known->reach + known->reach / 2);
    struct memo_table *table = memo_table_create(key, reach, floats_size(3 * (reach + 1), limbs));
    const struct opening opening = opening_in(table, limbs);
    floats_set_zero(opening.plain, 3 * (reach + 1));
    float_set_one(game->hand.has_ace ? opening.soft : opening.plain);
    struct flows flows =
        flows_over(odds, opening.plain, opening.soft, (int64_t)reach, (int64_t)reach + 1);
    for (int64_t total = 1; total <= (int64_t)reach; total++) {
        flows_reach(&flows, total);
        const struct floats draws = floats_at(opening.draws, total);
        floats_copy(draws, floats_at(draws, -1), 1);
        float_add_multiple(draws, floats_at(opening.plain, total - 1), 1);
        float_add_multiple(draws, floats_at(opening.soft, total - 1), 1);
    }
    memo_keep(game->memo, table);
    return opening;
}

/*
 * The chance of having drawn so much goes to the distribution if the player stands, or counts a
 * draw.
 */
static void stand_or_draw(struct distribution *distribution, const struct draws_game *game,
                          uint64_t goal, uint64_t drawn, bool holds_ace, struct floats chance)
{
    if (float_is_zero(chance))
        return;
    /* A distribution's totals count from the hand's, unless the die has an ace. */
    uint64_t final_total = drawn;
    bool is_final = drawn >= goal;
    if (game->faces->has_ace)
        is_final = stands(game, game->hand.total + drawn, holds_ace, &final_total);
    if (!is_final) {
        float_add_multiple(distribution_part(distribution, PART_DRAWS), chance, 1);
        return;
    }
    const int64_t index = (int64_t)(final_total - distribution->first);
    float_add_multiple(floats_at(distribution_part(distribution, PART_CHANCE), index), chance, 1);
    floats_set_zero(chance, 1); /* so that nothing flows on from it */
}

/* The least that can be drawn before the player stands. */
static uint64_t first_stop_of(const struct distribution *distribution,
                              const struct draws_game *game, uint64_t goal)
{
    if (!game->faces->has_ace)
        return goal;
    const uint64_t held_with_soft_ace = game->hand.total + ACE_BONUS;
    return EXCESS(distribution->first, held_with_soft_ace);
}

void dice_play_each_total(struct distribution *distribution, const struct draws_game *game,
                          const struct odds *odds, uint64_t goal)
{
    const uint64_t highest_face = (uint64_t)game->faces->highest;
    const uint64_t first_stop = first_stop_of(distribution, game, goal);
    const struct opening opening = find_opening(game, odds, first_stop);
    floats_copy(distribution_part(distribution, PART_DRAWS),
                floats_at(opening.draws, (int64_t)first_stop), 1);

    /* From here on, index 0 is the total `base`. */
    const uint64_t base = EXCESS(first_stop, highest_face);
    const uint64_t count = goal + highest_face - base;
    const struct floats both = floats_create(2 * count, distribution->limbs);
    struct flows flows = flows_over(odds, both, floats_at(both, (int64_t)count),
                                    (int64_t)(goal - base), (int64_t)count);
    floats_copy(flows.plain.at, floats_at(opening.plain, (int64_t)base), first_stop - base + 1);
    floats_copy(flows.soft.at, floats_at(opening.soft, (int64_t)base), first_stop - base + 1);
    for (uint64_t total = first_stop; total < goal + highest_face; total++) {
        const int64_t index = (int64_t)(total - base);
        if (total > first_stop)
            flows_reach(&flows, index);
        stand_or_draw(distribution, game, goal, total, false, floats_at(flows.plain.at, index));
        stand_or_draw(distribution, game, goal, total, true, floats_at(flows.soft.at, index));
    }
    free(both.data);
}
