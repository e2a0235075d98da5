/*
 * The best k for a die with an ace, in one pass. Raising k by one changes what the player does at a
 * total of k alone. So the score changes by the chance of coming to that total, times what drawing
 * there is worth, less what standing is. Both sums are kept apart, so nothing cancels, and totals
 * that are hardly ever reached are still told apart.
 *
 * A place is a total with aces as 1. `rise` counts places from the hand, and `room` from n down.
 */
#include "solver/draws/dice_best_k.h"

#include <stdlib.h>

#include "solver/draws/dice_flow.h"
#include "solver/draws/draws.h"

enum { LIMBS = 2, DOUBT_BITS = 60 };

enum { SUMS_PER_PLACE = 4, PLACES_NEAR_N = 2 * ACE_BONUS + 2 };

struct search {
    struct draws_game game;
    struct odds odds;
    int64_t last; /* the rise of n, and the room of the hand */

    /* By rise: the chance of coming to each place, and of going on from it with an ace. */
    struct floats plain_reach, soft_reach, soft_going;

    /* By room: the expected score on drawing there, and on coming there. */
    struct floats plain_draw, soft_draw, plain_worth, soft_worth;

    struct floats one, gain, loss; /* the last two are since the leading k */
};

static bool stands_with_ace(const struct search *search, int64_t rise, uint64_t *total)
{
    return stands(&search->game, search->game.hand.total + (uint64_t)rise, true, total);
}

static void set_whole(const struct search *search, struct floats x, uint64_t whole)
{
    floats_set_zero(x, 1);
    float_add_multiple(x, search->one, whole);
}

/* For the game's k. The places below `first` are as they were. */
static void find_soft_reach(struct search *search, int64_t first)
{
    const int64_t end = search->last + 1;
    struct flow flow = {
        .odds = &search->odds, .at = search->soft_going, .sources = end, .end = end};
    floats_set_zero(floats_at(flow.at, first), (size_t)(end - first));
    if (first == 0 && search->game.hand.has_ace)
        float_set_one(flow.at);
    for (int64_t rise = first; rise < end; rise++) {
        const struct floats going = floats_at(flow.at, rise);
        flow_reach(&flow, rise);
        if (rise > 0) {
            float_add_products(going, floats_at(search->plain_reach, rise - 1), search->odds.of_ace,
                               1);
            float_add_products(going, floats_at(going, -1), search->odds.of_ace, 1);
        }
        floats_copy(floats_at(search->soft_reach, rise), going, 1);
        uint64_t total;
        if (stands_with_ace(search, rise, &total))
            floats_set_zero(going, 1);
    }
}

/* For the game's k, and the rooms below `end`. */
static void find_soft_worth(struct search *search, int64_t end)
{
    struct flow flow = {
        .odds = &search->odds, .at = search->soft_worth, .sources = end, .end = end};
    floats_set_zero(flow.at, (size_t)end);
    for (int64_t room = 0; room < end; room++) {
        const struct floats worth = floats_at(flow.at, room);
        flow_reach(&flow, room);
        if (room > 0)
            float_add_products(worth, floats_at(worth, -1), search->odds.of_ace, 1);
        floats_copy(floats_at(search->soft_draw, room), worth, 1);
        uint64_t total;
        if (stands_with_ace(search, search->last - room, &total))
            set_whole(search, worth, total);
    }
}

/* With no ace, k is only ever raised to a total from which every draw leads past it. */
static void find_plain_tables(struct search *search)
{
    const int64_t end = search->last + 1;
    struct flow reach = {
        .odds = &search->odds, .at = search->plain_reach, .sources = end, .end = end};
    struct flow worth = {
        .odds = &search->odds, .at = search->plain_worth, .sources = end, .end = end};
    if (!search->game.hand.has_ace)
        float_set_one(reach.at);
    for (int64_t i = 0; i < end; i++) {
        flow_reach(&reach, i);
        flow_reach(&worth, i);
        const struct floats draw = floats_at(search->plain_draw, i);
        floats_copy(draw, floats_at(worth.at, i), 1);
        if (i > 0)
            float_add_products(draw, floats_at(search->soft_worth, i - 1), search->odds.of_ace, 1);
        set_whole(search, floats_at(worth.at, i), search->game.n - (uint64_t)i);
    }
}

/* Adds what changes if the player now draws at that place, where the total is k. */
static void weigh_place(struct search *search, uint64_t k, uint64_t hard, bool has_ace)
{
    if (hard < search->game.hand.total)
        return;
    const int64_t rise = (int64_t)(hard - search->game.hand.total);
    const struct floats reach = floats_at(has_ace ? search->soft_reach : search->plain_reach, rise);
    const struct floats draw =
        floats_at(has_ace ? search->soft_draw : search->plain_draw, search->last - rise);
    float_add_products(search->gain, reach, draw, 1);
    float_add_multiple(search->loss, reach, k);
}

/* Adds what changes from k to k + 1. */
static void weigh_step(struct search *search, uint64_t k)
{
    struct draws_game *game = &search->game;
    const bool soft_follows_k = !game->has_soft_k;
    const bool ace_counts_one = k + ACE_BONUS > game->n;
    /* Only here can a hand stand as soft on its way to k, or fall below k again. */
    if (ace_counts_one && soft_follows_k) {
        game->k = k;
        find_soft_reach(search, MAX(search->last - PLACES_NEAR_N, 0));
        game->k = k + 1;
        find_soft_worth(search, MIN(search->last + 1, PLACES_NEAR_N));
    }
    weigh_place(search, k, k, false);
    if (ace_counts_one)
        weigh_place(search, k, k, true);
    if (soft_follows_k && k >= ACE_BONUS)
        weigh_place(search, k, k - ACE_BONUS, true);
}

enum lead { LEAD_KEPT, LEAD_TAKEN, LEAD_IN_DOUBT };

static enum lead weigh_lead(const struct search *search)
{
    if (float_is_zero(search->gain))
        return LEAD_KEPT;
    if (float_is_surely_above(search->gain, search->loss, DOUBT_BITS))
        return LEAD_TAKEN;
    if (float_is_surely_above(search->loss, search->gain, DOUBT_BITS))
        return LEAD_KEPT;
    return LEAD_IN_DOUBT;
}

static bool raise_k(struct search *search, uint64_t steps, uint64_t *best, struct error *error)
{
    for (uint64_t k = search->game.hand.total; k <= search->game.n; k++) {
        weigh_step(search, k);
        const enum lead lead = weigh_lead(search);
        int sign = lead == LEAD_TAKEN ? 1 : -1;
        if (lead == LEAD_IN_DOUBT &&
            !draws_compare_scores(&search->game, k + 1, *best, &steps, &sign, error))
            return false;
        if (sign > 0)
            *best = k + 1;
        if (sign >= 0) {
            floats_set_zero(search->gain, 1);
            floats_set_zero(search->loss, 1);
        }
    }
    return true;
}

bool dice_best_k(const struct draws_game *game, uint64_t max_steps, uint64_t *best,
                 struct error *error)
{
    *best = 0;
    if (game->hand.total > game->n)
        return true;
    if (game->n - game->hand.total >= MAX_TRACKED_TOTAL)
        return draws_check_size(PAST_TOTALS, error);
    const int64_t count = (int64_t)(game->n - game->hand.total) + 1;
    uint64_t steps = max_steps;
    if (!draws_spend(&steps,
                     (uint64_t)(SUMS_PER_PLACE * count * (MIN(count, game->faces->highest) + 4)),
                     error))
        return false;

    const struct floats all = floats_create((size_t)(7 * count + 3), LIMBS);
    struct search search = {
        .game = *game,
        .odds = odds_find(game, LIMBS),
        .last = count - 1,
        .plain_reach = all,
        .soft_reach = floats_at(all, count),
        .soft_going = floats_at(all, 2 * count),
        .plain_draw = floats_at(all, 3 * count),
        .soft_draw = floats_at(all, 4 * count),
        .plain_worth = floats_at(all, 5 * count),
        .soft_worth = floats_at(all, 6 * count),
        .one = floats_at(all, 7 * count),
        .gain = floats_at(all, 7 * count + 1),
        .loss = floats_at(all, 7 * count + 2),
    };
    float_set_one(search.one);
    /* Past the total that is weighed, the player stands; and below it, draws. */
    search.game.k = 0;
    find_soft_worth(&search, count);
    find_plain_tables(&search);
    search.game.k = game->n + 1;
    find_soft_reach(&search, 0);
    const bool found = raise_k(&search, steps, best, error);
    free(all.data);
    return found;
}
