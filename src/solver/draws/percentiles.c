/* A range that holds the answer is narrowed by ever finer tables, of which the last decides all. */
#include "solver/draws/percentiles.h"

#include <inttypes.h>

#include "solver/draws/draws.h"
#include "solver/draws/lengths.h"

/* A comparison goes by so many bits fewer than its table has. */
enum { GUARD_BITS = 8, CLOSE_BITS = 141 };

/* Two chances over D and over 100 that differ do so by more than 1 / (2^7 D). */
enum { HUNDREDTH_BITS = 9 };

struct search {
    struct draws_game game;
    closed_form *shortcut;
    unsigned percentile;
    bool is_of_draws;
    uint64_t least, most; /* that the answer may be */

    unsigned bits;
    struct placed_distribution placed; /* for a total, */
    const struct joint *joint;         /* or for draws */
};

enum standing { TOO_FEW, TOO_CLOSE, ENOUGH };

static void find_table(struct search *search, unsigned bits)
{
    search->bits = bits;
    if (search->is_of_draws)
        search->joint = joint_find(&search->game, bits);
    else
        search->placed = distribution_find(&search->game, bits);
}

/* The sign of the chance less so many hundredths, or 0 if they agree. */
static int compare_chance(const struct search *search, struct floats chance, unsigned hundredths)
{
    struct float_room scaled_room, target_room, one_room;
    const struct floats scaled = float_in(&scaled_room, chance.limbs);
    const struct floats target = float_in(&target_room, chance.limbs);
    const struct floats one = float_in(&one_room, chance.limbs);
    float_set_one(one);
    float_add_multiple(scaled, chance, 100);
    float_add_multiple(target, one, hundredths);
    const int agreement = (int)search->bits - GUARD_BITS;
    if (float_is_surely_above(scaled, target, agreement))
        return 1;
    return float_is_surely_above(target, scaled, agreement) ? -1 : 0;
}

/* Of the games that do not pass the value. */
static enum standing weigh(const struct search *search, uint64_t value)
{
    struct float_room room;
    if (search->is_of_draws) {
        const struct floats beyond = float_in(&room, search->joint->limbs);
        lengths_get_tail(beyond, search->joint, &search->game, value);
        return (enum standing)(TOO_CLOSE -
                               compare_chance(search, beyond, 100 - search->percentile));
    }
    const struct distribution *distribution = search->placed.distribution;
    const struct floats within = float_in(&room, distribution->limbs);
    distribution_get_answer(within, &search->placed, value, DRAWS_PROBABILITY);
    float_add(within, distribution_part(distribution, PART_LOST));
    return (enum standing)(TOO_CLOSE + compare_chance(search, within, search->percentile));
}

/* The least value in the range that stands at least so well; or else its end. */
static uint64_t bisect(const struct search *search, enum standing wanted)
{
    uint64_t least = search->least;
    uint64_t most = search->most;
    while (least < most) {
        const uint64_t middle = least + (most - least) / 2;
        if (weigh(search, middle) >= wanted)
            most = middle;
        else
            least = middle + 1;
    }
    return least;
}

static void narrow(struct search *search)
{
    search->least = bisect(search, TOO_CLOSE);
    if (search->least < search->most && weigh(search, search->least) == ENOUGH)
        search->most = search->least;
    search->most = bisect(search, ENOUGH);
}

static uint64_t find_greatest_total(const struct placed_distribution *placed)
{
    for (int64_t i = (int64_t)placed->distribution->count - 1; i >= 0; i--)
        if (!float_is_zero(distribution_chance_at(placed, i)))
            return distribution_total_at(placed, i);
    return 0;
}

static void bound_total(struct search *search)
{
    search->most = find_greatest_total(&search->placed);
    if (search->percentile == 100)
        search->least = search->most;
    else if (weigh(search, 0) == TOO_FEW)
        search->least = search->placed.first;
}

static bool bound_draws(struct search *search, struct error *error)
{
    if (search->percentile == 100) {
        if (!lengths_find_greatest(search->joint, &search->game, &search->most))
            return fail(error, "no number of draws is enough for all games, since a face is 0");
        search->least = search->most;
        return true;
    }
    while (weigh(search, search->most) != ENOUGH) {
        if (search->most == INT64_MAX)
            return fail(error, "the draws at that percentile are past the limit of 2^63 - 1");
        search->most = 2 * search->most + 1;
    }
    return true;
}

static bool find_finer_table(struct search *search, unsigned bits, uint64_t *steps,
                             struct error *error)
{
    const uint64_t cost = search->is_of_draws ? joint_steps(&search->game, bits)
                                              : distribution_steps(&search->game, bits);
    if (!draws_spend(steps, cost, error))
        return false;
    find_table(search, bits);
    return true;
}

static bool decide_by_closed_form(struct search *search)
{
    mpq_t within;
    mpq_init(within);
    while (search->least < search->most && search->shortcut(within, &search->game, search->least)) {
        if (mpq_cmp_ui(within, search->percentile, 100) >= 0)
            search->most = search->least;
        else
            search->least++;
    }
    mpq_clear(within);
    return search->least == search->most;
}

static bool decide_by_denominator(struct search *search, uint64_t *steps, struct error *error)
{
    mpz_t denominator;
    mpz_init(denominator);
    const bool is_known = draws_denominator(denominator, &search->game, error);
    const unsigned bits = (unsigned)mpz_sizeinbase(denominator, 2) + HUNDREDTH_BITS + GUARD_BITS;
    mpz_clear(denominator);
    if (!is_known || !find_finer_table(search, bits, steps, error))
        return false;
    /* What is still too close is equal. */
    search->least = bisect(search, TOO_CLOSE);
    return true;
}

static bool decide(struct search *search, uint64_t steps, struct error *error)
{
    /* No later draw changes the chance of passing fewer. */
    if (search->is_of_draws && search->most < max_draws_of(&search->game)) {
        search->game.has_max_draws = true;
        search->game.max_draws = search->most;
    }
    if (!find_finer_table(search, CLOSE_BITS, &steps, error))
        return false;
    narrow(search);
    if (search->least == search->most)
        return true;
    if (!search->is_of_draws && decide_by_closed_form(search))
        return true;
    return decide_by_denominator(search, &steps, error);
}

bool percentile_find(const struct draws_query *query, enum draws_answer answer,
                     closed_form *shortcut, uint64_t max_steps, uint64_t *value,
                     struct error *error)
{
    struct search search = {.game = *query->game,
                            .shortcut = shortcut,
                            .percentile = query->percentile,
                            .is_of_draws = answer == DRAWS_DRAWS_AT_PERCENTILE};
    find_table(&search, QUICK_BITS);
    if (!search.is_of_draws)
        bound_total(&search);
    else if (!bound_draws(&search, error))
        return false;
    narrow(&search);

    struct error obstacle;
    if (search.least < search.most && !decide(&search, max_steps, &obstacle))
        return fail(error,
                    "the %s at that percentile is %" PRIu64 " or %" PRIu64
                    ", and too close to call: %.400s",
                    search.is_of_draws ? "number of draws" : "total", search.least, search.most,
                    obstacle.message);
    *value = search.least;
    return true;
}
