/*
 * The least k with the highest expected score. Ties are real, so close calls are decided exactly.
 */
#include <stdlib.h>

#include "core/draws/ending.h"

/* True if one more draw from `total` beats standing: what it may add, against what it may lose. */
static bool pays_to_draw(const struct draws_game *game, uint64_t total)
{
    const struct die *die = game->faces->die;
    if (total > game->n)
        return false;
    mpz_t gain, view;
    mpz_init(gain);
    mpz_submul_ui(gain, die_weight(die, FACE_BUST, view), total);
    for (int face = 1; face <= die->highest; face++) {
        if ((uint64_t)face <= game->n - total)
            mpz_addmul_ui(gain, die_weight(die, face, view), (uint64_t)face);
        else
            mpz_submul_ui(gain, die_weight(die, face, view), total);
    }
    const bool pays = mpz_sgn(gain) > 0;
    mpz_clear(gain);
    return pays;
}

/* The greatest sum of faces that is at most `bound`, both in units of the divisor. */
static uint64_t greatest_sum(const struct faces *faces, uint64_t bound)
{
    /* least[r] is the least sum that leaves r when divided by the lowest face. */
    const uint64_t lowest = (uint64_t)faces->lowest;
    if (bound >= lowest * (uint64_t)faces->highest)
        return bound;
    uint64_t *least = memory_resize(NULL, lowest * sizeof *least), greatest = 0;
    for (uint64_t r = 0; r < lowest; r++)
        least[r] = r == 0 ? 0 : UINT64_MAX / 2;
    for (uint64_t face = lowest + 1; face <= (uint64_t)faces->highest; face++) {
        if (!die_has(faces->die, (int)(face * faces->divisor)))
            continue;
        /* Adding the face leads round cycles of remainders, and two rounds of each settle it. */
        const uint64_t cycles = common_divisor(lowest, face);
        for (uint64_t start = 0; start < cycles; start++)
            for (uint64_t i = 0, r = start, next; i < 2 * lowest / cycles; i++, r = next) {
                next = (r + face) % lowest; /* NOLINT(*.DivideZero): a face is positive */
                least[next] = LESSER(least[next], least[r] + face);
            }
    }
    for (uint64_t r = 0; r < lowest; r++)
        if (least[r] <= bound)
            greatest = GREATER(greatest, bound - (bound - least[r]) % lowest);
    free(least);
    return greatest;
}

/* With a plain die, drawing pays up to some total and never after it. */
static bool find_by_comparing(const struct draws_game *game, uint64_t *best, struct error *error)
{
    if (game->n == DRAWS_UNSET && !game->faces->has_bust)
        return fail(error, "there is no best k, since with no n and no bust face every draw pays");
    if (pays_to_draw(game, INT64_MAX))
        return fail(error, "the best k is past the limit of 2^63 - 1");
    uint64_t stand_at = 0;
    for (uint64_t step = UINT64_C(1) << (bit_length(LESSER(game->n, INT64_MAX) | 1) - 1); step > 0;
         step /= 2)
        stand_at += pays_to_draw(game, stand_at + step - 1) ? step : 0;
    /* A lower k does as well if it only leaves out totals that cannot occur. */
    const uint64_t held = game->hand.total, divisor = game->faces->divisor;
    *best = stand_at <= held
                ? 0
                : held + divisor * greatest_sum(game->faces, (stand_at - 1 - held) / divisor) + 1;
    return true;
}

/* Sets `*is_as_good` to whether the game scores at least as much as `rival`. */
static bool compare_exactly(const struct draws_game *game, const struct draws_game *rival,
                            uint64_t *steps, bool *is_as_good, struct error *error)
{
    mpq_t ours, theirs;
    mpq_inits(ours, theirs, NULL);
    const bool compared = draws_exact(ours, game, DRAWS_EXPECTED_SCORE, steps, error) &&
                          draws_exact(theirs, rival, DRAWS_EXPECTED_SCORE, steps, error);
    *is_as_good = mpq_cmp(ours, theirs) >= 0;
    mpq_clears(ours, theirs, NULL);
    return compared;
}

/* Tries each k downwards, until no total that it allows could match the best score. */
static bool find_by_trying(const struct draws_game *given, uint64_t steps, uint64_t *best,
                           struct error *error)
{
    struct draws_game game = *given, leader = *given;
    const uint64_t bonus = game.faces->has_ace ? ACE_BONUS : 0,
                   reach = (uint64_t)game.faces->die->highest + bonus + 1;
    game.k = LESSER(game.n, game.decks > 0 ? cards_whole_total(given) + bonus : INT64_MAX - 1) + 1;
    const uint64_t each = ending_steps(&game, QUICK_BITS);
    if (each != DRAWS_TOO_LARGE && each > steps / LESSER(game.k, reach))
        return fail(error, "trying each k would go past max_steps");
    const size_t kept = game.memo->loose.count;
    double highest = -1;
    for (game.k++; game.k-- > 0 &&
                   highest <= (double)(GREATER(last_goal_of(&game), game.hand.total) + reach);) {
        double score;
        memo_view_trim(game.memo, kept);
        if (!draws_rough_score(&game, &steps, &score, error))
            return false;
        bool is_as_good = score > highest;
        if (fabs(score - highest) <= highest * 0x1p-48 &&
            !compare_exactly(&game, &leader, &steps, &is_as_good, error))
            return false;
        if (is_as_good) {
            leader.k = game.k;
            highest = score;
        }
    }
    *best = leader.k;
    return true;
}

bool draws_best_k(const struct draws_game *game, uint64_t max_steps, uint64_t *best,
                  struct error *error)
{
    return game->decks == 0 && !game->faces->has_ace ? find_by_comparing(game, best, error)
                                                     : find_by_trying(game, max_steps, best, error);
}
