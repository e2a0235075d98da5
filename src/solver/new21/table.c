/*
 * New 21 for dice of ordinary size: a memoized table per die of the running sums of U, in fixed
 * point, from which any answer is a few subtractions.
 */
#include "solver/new21/table.h"

#include "base/memory.h"
#include "base/wide.h"

enum { FRACTION_BITS = 104, MIN_REACH = 64 };

static const char owner[] = "new21";

/* sums[x] = U(0) + ... + U(x - 1). They may wrap around, since only their differences are used. */
static struct memo_table *build(struct memo_key key, uint64_t m, uint64_t reach)
{
    struct memo_table *table = memo_table_create(key, reach, (reach + 1) * sizeof(uint128));
    uint128 *sums = (uint128 *)table->contents;
    sums[0] = 0;
    for (uint64_t j = 0; j < reach; j++) {
        const uint128 window = sums[j] - sums[EXCESS(j, m)];
        sums[j + 1] = sums[j] + ((uint128)1 << FRACTION_BITS) + window / m;
    }
    return table;
}

static const uint128 *find_sums(struct new21_game game, struct memo_view *memo)
{
    const uint64_t m = game.max_pts;
    if (m > NEW21_SMALL_DIE)
        return NULL;
    /* Room to grow, but not past where the limits take over. */
    const uint64_t reach = MIN(game.k + game.k / 2 + MIN_REACH, (NEW21_SETTLED_BITS + 2) * m);
    if (reach * sizeof(uint128) > memo_table_allowance(memo))
        return NULL;

    const struct memo_key key = {.owner = owner, .bytes = BYTES_OF(m)};
    const struct memo_table *table = memo_find(memo, key, game.k);
    if (!table || table->reach < game.k)
        table = memo_keep(memo, build(key, m, reach));
    return (const uint128 *)table->contents;
}

static struct ball from_fixed_point(uint128 value, double error)
{
    const struct ball high = ball_scale(ball_whole((uint64_t)(value >> 64)), 0x1p64);
    return ball_scale(ball_widen(ball_add(high, ball_whole((uint64_t)value)), error),
                      1 / (double)((uint128)1 << FRACTION_BITS));
}

bool new21_look_up(struct new21_game game, unsigned wanted, struct memo_view *memo,
                   struct ball answers[NEW21_REAL_ANSWERS])
{
    const uint128 *sums = find_sums(game, memo);
    if (!sums)
        return false;
    const uint64_t n = game.n;
    const uint64_t k = game.k;
    const uint64_t m = game.max_pts;
    const uint64_t d = n - k;
    const uint128 draws = sums[k] - sums[k - 1];
    /* Each U(j) in the table is too low, by at most U(j) units of the last bit. */
    const double error = (double)((uint64_t)(draws >> FRACTION_BITS) + 2);
    const struct ball per_face = ball_reciprocal(m);
    const uint64_t back = EXCESS(n, m);

    answers[NEW21_EXPECTED_DRAWS] = from_fixed_point(draws, error);
    if (wanted & NEW21_CHANCES) {
        const uint128 within = (d + 1) * draws - (sums[back] - sums[EXCESS(k, m + 1)]);
        answers[NEW21_PROBABILITY] =
            ball_multiply(from_fixed_point(within, error * (double)(d + 1)), per_face);
        answers[NEW21_BUST] = ball_subtract(ball_exact(1), answers[NEW21_PROBABILITY]);
    }
    if (bits_have(wanted, NEW21_EXACTLY)) {
        const uint128 too_low = back > 0 ? sums[back] - sums[back - 1] : 0;
        answers[NEW21_EXACTLY] = ball_multiply(from_fixed_point(draws - too_low, error), per_face);
    }
    return true;
}
