#include "solver/draws/plain_best_k.h"

#include <assert.h>
#include <stdlib.h>

#include "solver/draws/distribution.h"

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

/* least[r] is the least sum that leaves r when divided by `lowest`. This lets it use `face` too. */
static void allow_face(uint64_t *least, uint64_t lowest, uint64_t face)
{
    /* Adding the face leads round cycles of remainders, and two rounds of each settle it. */
    const uint64_t cycles = common_divisor(lowest, face);
    for (uint64_t start = 0; start < cycles; start++) {
        uint64_t r = start;
        for (uint64_t i = 0; i < 2 * lowest / cycles; i++) {
            const uint64_t next = (r + face) % lowest;
            least[next] = MIN(least[next], least[r] + face);
            r = next;
        }
    }
}

/* The greatest sum of faces that is at most `bound`, both in units of the divisor. */
static uint64_t greatest_sum(const struct faces *faces, uint64_t bound)
{
    const uint64_t lowest = (uint64_t)faces->lowest;
    assert(lowest > 0);
    if (bound >= lowest * (uint64_t)faces->highest)
        return bound; /* so large a number is always a sum */

    const uint64_t out_of_reach = UINT64_MAX / 2;
    uint64_t *least = memory_zeroed(lowest, sizeof *least);
    for (uint64_t r = 1; r < lowest; r++)
        least[r] = out_of_reach;
    for (uint64_t face = lowest + 1; face <= (uint64_t)faces->highest; face++)
        if (die_has(faces->die, (int)(face * faces->divisor)))
            allow_face(least, lowest, face);

    uint64_t greatest = 0;
    for (uint64_t r = 0; r < lowest; r++)
        if (least[r] <= bound)
            greatest = MAX(greatest, bound - (bound - least[r]) % lowest);
    free(least);
    return greatest;
}

/* The greatest sum up to `bound` that takes at most `count` faces, found sum by sum. */
static uint64_t search_short_sums(const struct faces *faces, uint64_t bound, uint64_t count)
{
    uint32_t *fewest = memory_zeroed(bound + 1, sizeof *fewest);
    for (uint64_t sum = 1; sum <= bound; sum++)
        fewest[sum] = UINT32_MAX - 1;
    for (uint64_t face = (uint64_t)faces->lowest; face <= (uint64_t)faces->highest; face++)
        if (die_has(faces->die, (int)(face * faces->divisor)))
            for (uint64_t sum = face; sum <= bound; sum++)
                fewest[sum] = MIN(fewest[sum], fewest[sum - face] + 1);
    uint64_t greatest = bound;
    while (fewest[greatest] > MIN(count, bound))
        greatest--;
    free(fewest);
    return greatest;
}

/* As greatest_sum(), but of at most `count` faces. */
static bool find_greatest_short_sum(const struct faces *faces, uint64_t bound, uint64_t count,
                                    uint64_t steps, uint64_t *sum, struct error *error)
{
    const uint64_t m = (uint64_t)faces->highest;
    if (count >= bound / (uint64_t)faces->lowest) {
        *sum = greatest_sum(faces, bound);
        return true;
    }
    if (count <= bound / m) {
        *sum = count * m;
        return true;
    }
    /*
     * Among any m lower faces, some sum to a multiple of m, so all but m of them may as well be m.
     */
    const uint64_t highest_count = EXCESS(bound / m, m + 1);
    const uint64_t rest = bound - highest_count * m;
    if (!draws_spend(&steps, rest * (m - (uint64_t)faces->lowest + 1) + 16 * rest, error))
        return false;
    *sum = highest_count * m + search_short_sums(faces, rest, count - highest_count);
    return true;
}

/* The least total at which drawing does not pay, found bit by bit. It is at most 2^63. */
static uint64_t find_last_stand(const struct draws_game *game)
{
    uint64_t stand_at = 0;
    const int bit_count = bit_length(MIN(game->n, INT64_MAX) | 1);
    for (int bit = bit_count - 1; bit >= 0; bit--) {
        const uint64_t step = UINT64_C(1) << bit;
        if (pays_to_draw(game, stand_at + step - 1))
            stand_at += step;
    }
    return pays_to_draw(game, stand_at) ? stand_at + 1 : stand_at;
}

bool plain_best_k(const struct draws_game *game, uint64_t max_steps, uint64_t *best,
                  struct error *error)
{
    if (game->n == DRAWS_NO_LIMIT && !game->faces->has_bust && !game->has_max_draws)
        return fail(error, "there is no best k, since with no n and no bust face every draw pays");
    const uint64_t stand_at = find_last_stand(game);
    const uint64_t held = game->hand.total;
    *best = 0;
    if (stand_at <= held || max_draws_of(game) == 0)
        return true;

    /* A lower k does as well if it only leaves out totals that cannot occur before a draw. */
    const struct faces *faces = game->faces;
    const uint64_t bound = (stand_at - 1 - held) / faces->divisor;
    uint64_t sum;
    if (!find_greatest_short_sum(faces, bound, max_draws_of(game) - 1, max_steps, &sum, error))
        return false;
    *best = held + faces->divisor * sum + 1;
    const bool may_be_higher = stand_at > INT64_MAX && sum + (uint64_t)faces->highest > bound;
    if (may_be_higher)
        return fail(error, "the best k is past the limit of 2^63 - 1");
    return true;
}
