#include "solver/draws/tournament.h"

#include <stdlib.h>

#include "solver/draws/dice.h"
#include "solver/draws/duel.h"
#include "solver/draws/rises.h"

/* Two payoffs are too close to call if they agree to all but so many of the bits asked for. */
enum { DOUBTFUL_BITS = 5 };

/* A score may have 64 bits before its point. */
enum { WHOLE_BITS = 64 + 2 * DOUBTFUL_BITS };

/* For each of a distribution's totals, to sum its chances and to meet the rival's. */
enum { PRODUCTS_PER_TOTAL = 64 };

struct tournament {
    struct draws_game game;
    const struct draws_game *rival;
    uint64_t steps;
    ARRAY(uint64_t) entrants; /* from the least k up */
};

/* The score; or twice the chance to win and that to tie, which is 1 more than win less lose. */
static void find_payoff(struct floats payoff, const struct draws_game *game,
                        const struct placed_distribution *rival, unsigned bits)
{
    const struct placed_distribution placed = dice_distribution(game, bits);
    if (!rival) {
        struct float_room room;
        const struct floats score = float_in(&room, placed.distribution->limbs);
        distribution_get_answer(score, &placed, game->n, DRAWS_EXPECTED_SCORE);
        float_copy_across(payoff, score);
        return;
    }
    const struct duel duel = duel_of_distributions(&placed, rival, game->n);
    const struct floats points = floats_at(duel.chances, DUEL_TIE);
    float_add_multiple(points, floats_at(duel.chances, DUEL_WIN), 2);
    float_copy_across(payoff, points);
    free(duel.chances.data);
}

static bool pay_for_round(struct tournament *tournament, unsigned bits, struct error *error)
{
    struct draws_game *game = &tournament->game;
    const uint64_t per_total = PRODUCTS_PER_TOTAL * steps_per_product(limbs_for(bits, 1));
    const uint64_t totals = (uint64_t)game->faces->highest + ACE_BONUS;
    uint128 cost = tournament->rival ? dice_steps(tournament->rival, bits) : 0;
    FOR_EACH(k, tournament->entrants) {
        game->k = *k;
        const uint64_t steps = dice_steps(game, bits);
        if (!draws_check_size(steps, error))
            return false;
        cost += (uint128)steps + (uint128)totals * per_total;
    }
    return draws_spend(&tournament->steps, clip_steps(cost), error);
}

/* Keeps those that may be the best. */
static void play_round(struct tournament *tournament, unsigned bits)
{
    struct draws_game *game = &tournament->game;
    struct placed_distribution rival;
    if (tournament->rival)
        rival = dice_distribution(tournament->rival, bits);
    const size_t count = tournament->entrants.count;
    const struct floats payoffs = floats_create(count, limbs_for(bits, 1));
    struct floats highest = payoffs;
    const size_t kept_tables = game->memo->loose.count;
    for (size_t i = 0; i < count; i++) {
        const struct floats payoff = floats_at(payoffs, (int64_t)i);
        game->k = tournament->entrants.items[i];
        find_payoff(payoff, game, tournament->rival ? &rival : NULL, bits);
        memo_view_trim(game->memo, kept_tables);
        if (float_is_surely_above(payoff, highest, (int)bits))
            highest = payoff;
    }

    tournament->entrants.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!float_is_surely_above(highest, floats_at(payoffs, (int64_t)i),
                                   (int)bits - DOUBTFUL_BITS))
            tournament->entrants.items[tournament->entrants.count++] =
                tournament->entrants.items[i];
    /* A 0 is exact. */
    if (float_is_zero(highest))
        tournament->entrants.count = 1;
    free(payoffs.data);
}

/* Payoffs that agree to so many bits are equal, as both are whole numbers over one denominator. */
static uint64_t count_exact_bits(struct tournament *tournament)
{
    const struct draws_game *sides[] = {&tournament->game, tournament->rival};
    uint64_t bits = WHOLE_BITS;
    mpz_t denominator;
    mpz_init(denominator);
    tournament->game.k = tournament->entrants.items[tournament->entrants.count - 1];
    for (size_t i = 0; i < COUNT_OF(sides) && sides[i]; i++) {
        const bool is_known = dice_denominator(denominator, sides[i], MAX_EXACT_BITS);
        bits += is_known ? mpz_sizeinbase(denominator, 2) : MAX_EXACT_BITS;
    }
    mpz_clear(denominator);
    return bits;
}

static bool play_rounds(struct tournament *tournament, struct error *error)
{
    for (uint64_t bits = QUICK_BITS; tournament->entrants.count > 1;) {
        if (!pay_for_round(tournament, (unsigned)bits, error))
            return false;
        play_round(tournament, (unsigned)bits);
        const uint64_t exact_bits = count_exact_bits(tournament);
        if (tournament->entrants.count == 1 || bits >= exact_bits)
            break;
        if (bits == MAX_EXACT_BITS)
            return fail(error, TOO_LONG_TO_BE_EXACT);
        bits = MIN(MIN(4 * bits, exact_bits), MAX_EXACT_BITS);
    }
    return true;
}

/* The range of the rival's totals within n. With none, the first is past n and the last is 0. */
static void find_rival_totals(const struct draws_game *rival, uint64_t *lowest, uint64_t *highest)
{
    const struct placed_distribution placed = dice_distribution(rival, QUICK_BITS);
    *lowest = UINT64_MAX;
    *highest = 0;
    for (int64_t i = 0; i < distribution_count_up_to(&placed, rival->n); i++) {
        if (float_is_zero(distribution_chance_at(&placed, i)))
            continue;
        *highest = distribution_total_at(&placed, i);
        *lowest = MIN(*lowest, *highest);
    }
}

/* Lists the k that may be the best. Beyond the rival's highest total, standing wins for sure. */
static bool enter_all(struct tournament *tournament, struct error *error)
{
    struct draws_game *game = &tournament->game;
    const uint64_t held = game->hand.total;
    uint64_t lowest = 0;
    uint64_t highest = game->n;
    if (tournament->rival) {
        if (!draws_spend(&tournament->steps, dice_steps(tournament->rival, QUICK_BITS), error))
            return false;
        find_rival_totals(tournament->rival, &lowest, &highest);
    }
    const uint128 most_drawn =
        (uint128)max_draws_of(game) * (uint64_t)game->faces->highest * game->faces->divisor;
    const uint64_t top = (uint64_t)MIN(highest, held + most_drawn + ACE_BONUS) + 1;
    if (EXCESS(top, held) > MAX_TRACKED_TOTAL)
        return fail(error, "the k to try are past the limit of 100,000");

    mpz_t rises;
    mpz_init(rises);
    game->k = top;
    struct draws_game without_soft_k = *game;
    without_soft_k.has_soft_k = false;
    rises_find(rises, &without_soft_k);
    ARRAY_PUSH(tournament->entrants, 0);
    for (game->k = held + 1; game->k <= top; game->k++) {
        /* A player who always ends below the rival does as well by standing at once. */
        const bool stays_below = top_total_of(game) < lowest;
        if (!stays_below && rises_set_k_apart(rises, held, game->k))
            ARRAY_PUSH(tournament->entrants, game->k);
    }
    mpz_clear(rises);
    return true;
}

bool tournament_find_best_k(const struct draws_game *game, const struct draws_game *rival,
                            uint64_t max_steps, uint64_t *best, struct error *error)
{
    struct tournament tournament = {.game = *game, .rival = rival, .steps = max_steps};
    const bool is_found = enter_all(&tournament, error) && play_rounds(&tournament, error);
    if (is_found)
        *best = tournament.entrants.items[0];
    free(tournament.entrants.items);
    return is_found;
}
