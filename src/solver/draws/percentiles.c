#include "solver/draws/percentiles.h"

#include <assert.h>

#include "solver/draws/estimates.h"
#include "solver/draws/lengths.h"

/* The bits to which a chance must agree with a percentile, in a first try and to count as equal. */
enum { QUICK_AGREEMENT = QUICK_BITS - 6, CLOSE_AGREEMENT = 133, CLOSE_BITS = CLOSE_AGREEMENT + 8 };

/* One search, with tables of some precision. */
struct search {
    const struct draws_game *game;
    unsigned percentile;
    int agreement;
    struct placed_distribution placed; /* for a total, */
    const struct joint *joint;         /* or for draws */
    bool met_close_call;
};

/* The sign of the chance less so many hundredths, or 0 if they agree. */
static int compare_chance(struct search *search, struct floats chance, unsigned hundredths)
{
    struct float_room scaled_room, target_room, one_room;
    const struct floats scaled = float_in(&scaled_room, chance.limbs);
    const struct floats target = float_in(&target_room, chance.limbs);
    const struct floats one = float_in(&one_room, chance.limbs);
    float_set_one(one);
    float_add_multiple(scaled, chance, 100);
    float_add_multiple(target, one, hundredths);
    if (float_is_surely_above(scaled, target, search->agreement))
        return 1;
    if (float_is_surely_above(target, scaled, search->agreement))
        return -1;
    search->met_close_call = true;
    return 0;
}

/* True if enough games do not pass the value. */
static bool is_enough(struct search *search, uint64_t value)
{
    struct float_room room;
    if (search->joint) {
        const struct floats beyond = float_in(&room, search->joint->limbs);
        lengths_get_tail(beyond, search->joint, search->game, value);
        return compare_chance(search, beyond, 100 - search->percentile) <= 0;
    }
    const struct distribution *distribution = search->placed.distribution;
    assert(distribution);
    const struct floats within = float_in(&room, distribution->limbs);
    distribution_get_answer(within, &search->placed, value, DRAWS_PROBABILITY);
    float_add(within, distribution_part(distribution, PART_LOST));
    return compare_chance(search, within, search->percentile) >= 0;
}

/* The least value from `least` on that is enough; or `end`, if none below it is. */
static uint64_t bisect(struct search *search, uint64_t least, uint64_t end)
{
    while (least < end) {
        const uint64_t middle = least + (end - least) / 2;
        if (is_enough(search, middle))
            end = middle;
        else
            least = middle + 1;
    }
    return least;
}

static uint64_t find_greatest_total(const struct placed_distribution *placed)
{
    for (int64_t i = (int64_t)placed->distribution->count - 1; i >= 0; i--)
        if (!float_is_zero(distribution_chance_at(placed, i)))
            return distribution_total_at(placed, i);
    return 0;
}

static uint64_t search_totals(struct search *search, unsigned bits)
{
    search->placed = distribution_find(search->game, bits);
    const uint64_t greatest = find_greatest_total(&search->placed);
    if (search->percentile == 100)
        return greatest;
    if (is_enough(search, 0))
        return 0;
    return bisect(search, search->placed.first, greatest);
}

uint64_t percentile_of_total(const struct draws_game *game, unsigned percentile)
{
    struct search search = {.game = game, .percentile = percentile, .agreement = QUICK_AGREEMENT};
    const uint64_t total = search_totals(&search, QUICK_BITS);
    if (!search.met_close_call)
        return total;
    search.agreement = CLOSE_AGREEMENT;
    return search_totals(&search, CLOSE_BITS);
}

/* UINT64_MAX if there is none, or it is past INT64_MAX. */
static uint64_t search_draws(struct search *search, unsigned bits)
{
    search->joint = joint_find(search->game, bits);
    uint64_t greatest;
    const bool has_end = lengths_find_greatest(search->joint, search->game, &greatest);
    if (search->percentile == 100)
        return has_end ? greatest : UINT64_MAX;

    uint64_t least = 0;
    uint64_t end = 1;
    while (!is_enough(search, end - 1)) {
        if (end > INT64_MAX)
            return UINT64_MAX;
        least = end;
        end *= 2;
    }
    return bisect(search, least, end - 1);
}

bool percentile_of_draws(const struct draws_game *game, unsigned percentile, uint64_t *draws,
                         struct error *error)
{
    struct search search = {.game = game, .percentile = percentile, .agreement = QUICK_AGREEMENT};
    *draws = search_draws(&search, QUICK_BITS);
    if (search.met_close_call) {
        search.agreement = CLOSE_AGREEMENT;
        *draws = search_draws(&search, CLOSE_BITS);
    }
    if (*draws < UINT64_MAX)
        return true;
    if (percentile == 100)
        return fail(error, "no number of draws is enough for all games, since a face is 0");
    return fail(error, "the draws at that percentile are past the limit of 2^63 - 1");
}
