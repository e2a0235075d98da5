#include "solver/draws/dice.h"

#include "solver/draws/dice_cut.h"
#include "solver/draws/dice_fair.h"
#include "solver/draws/dice_joint.h"
#include "solver/draws/dice_leap.h"
#include "solver/draws/dice_play.h"

/* Beyond so many times the highest face, leaping is quicker than playing each total. */
enum { MAX_PLAYED_WINDOWS = 16 };

/* The goals at which to see whether a die has settled, as powers of two times its highest face. */
enum { FIRST_TRIAL = 6, TRIAL_STEP = 4, LAST_TRIAL = 26 };
enum { SETTLING_GUARD_BITS = 12, MAX_SETTLED_BITS = 999, MAX_CHEAP_FACE = 2000 };

/* An estimate may take so many steps itself, to see whether the die settles long before its goal.
 */
enum { PROBING_STEPS = 300000000 };

/* A fair die this large is played by windows, unless its goal is less than those cost a total. */
enum { LEAST_WINDOWED_FACE = 512, PRODUCTS_PER_WINDOWED_TOTAL = 16, WINDOWED_TRIAL_STEP = 2 };

static const char distribution_owner[] = "dice";

static bool has_windows(const struct faces *faces, uint64_t goal)
{
    return faces->is_fair && faces->highest >= LEAST_WINDOWED_FACE &&
           goal >= PRODUCTS_PER_WINDOWED_TOTAL;
}

static bool leaps(const struct faces *faces, uint64_t goal)
{
    return !faces->has_ace && goal > MAX_PLAYED_WINDOWS * (uint64_t)faces->highest;
}

static uint64_t steps_to(const struct faces *faces, uint64_t goal, unsigned bits)
{
    const uint64_t m = (uint64_t)faces->highest;
    const uint64_t span = m - (uint64_t)faces->lowest + 1;
    const size_t limbs = limbs_for(bits, operations_for(faces, goal));
    const uint64_t per_product = steps_per_product(limbs);
    if (has_windows(faces, goal))
        return clip_steps((uint128)(goal + m) * PRODUCTS_PER_WINDOWED_TOTAL * per_product);
    if (leaps(faces, goal)) {
        /* The first ones are cheap, until the totals that a game can end on have spread over m. */
        const uint64_t doublings = (uint64_t)bit_length(goal) - (uint64_t)bit_length(m) + 2;
        const uint64_t narrow = (uint64_t)bit_length(m) - (uint64_t)bit_length(span);
        return clip_steps((uint128)m * (m + span) * MAX(EXCESS(doublings, narrow), 2) *
                          per_product);
    }
    const uint64_t tables = faces->has_ace ? 2 : 1;
    const uint64_t per_total = steps_per_sum(faces, MIN(goal, span), limbs) + 4 * per_product;
    return clip_steps((uint128)(goal + m) * per_total * tables);
}

/* The trial by which a fair die has surely settled: it gains over 2.75 bits with each window. */
static uint64_t find_fair_settling(const struct faces *faces, unsigned bits)
{
    int trial = FIRST_TRIAL;
    while ((11U << trial) / 4 < bits + SETTLING_GUARD_BITS)
        trial += WINDOWED_TRIAL_STEP;
    return (uint64_t)faces->highest << trial;
}

bool dice_denominator(mpz_ptr denominator, const struct draws_game *game, size_t most_bits)
{
    uint64_t most_draws = longest_roll_of(game);
    weigh_draws_that_count(denominator, game->faces->die);
    if (roll_is_cut(game)) {
        mpz_t view;
        most_draws = game->max_draws;
        mpz_set(denominator, die_weight(game->faces->die, ALL_FACES, view));
    }
    if ((uint128)most_draws * (mpz_sizeinbase(denominator, 2) - 1) > most_bits)
        return false;
    mpz_pow_ui(denominator, denominator, most_draws);
    return true;
}

/* With an ace: no game ends above this total. */
static uint64_t last_total_of(const struct draws_game *game, uint64_t goal)
{
    return game->hand.total + goal + (uint64_t)game->faces->highest + ACE_BONUS;
}

/* With an ace, totals are the true ones. Otherwise they count from the hand's. */
static struct memo_table *build(struct memo_key key, const struct draws_game *game, uint64_t goal,
                                size_t limbs)
{
    const struct faces *faces = game->faces;
    uint64_t first = goal;
    size_t count = (size_t)faces->highest;
    if (faces->has_ace) {
        const uint64_t least_k = MIN(game->k, soft_k_of(game));
        first = MAX(game->hand.total, least_k);
        count = last_total_of(game, goal) - first + 1;
    }
    struct memo_table *table = distribution_create(key, count, limbs, operations_for(faces, goal));
    struct distribution *distribution = (struct distribution *)table->contents;
    distribution->first = first;

    const struct odds odds = odds_find(game, limbs);
    if (has_windows(faces, goal))
        dice_play_fairly(distribution, &odds, goal);
    else if (leaps(faces, goal))
        dice_leap(distribution, &odds, goal);
    else
        dice_play_each_total(distribution, game, &odds, goal);
    float_add_products(distribution_part(distribution, PART_LOST),
                       distribution_part(distribution, PART_DRAWS), odds.of_bust, 1);
    /* The draws of a 0 count too. */
    float_multiply(distribution_part(distribution, PART_DRAWS), odds.draws);
    float_multiply(distribution_part(distribution, PART_DRAWS_PER_TOTAL), odds.draws);
    return table;
}

/* All that shapes a distribution. */
struct distribution_name {
    uint64_t serial, limbs, goal;
    /* The rest counts only with an ace. */
    uint64_t k, soft_k, n, held, holds_ace;
};

static const struct distribution *find(const struct draws_game *game, uint64_t goal, unsigned bits)
{
    const struct faces *faces = game->faces;
    const size_t limbs = limbs_for(bits, operations_for(faces, goal));
    struct distribution_name name = {.serial = faces->serial, .limbs = limbs, .goal = goal};
    struct memo_key key = {.owner = distribution_owner, .bytes = BYTES_OF(name)};
    if (faces->has_ace) {
        name.k = game->k;
        name.soft_k = soft_k_of(game);
        name.n = MIN(game->n, last_total_of(game, goal)); /* any higher is all the same */
        name.held = game->hand.total;
        name.holds_ace = game->hand.has_ace;
    } else {
        key.bytes.size = offsetof(struct distribution_name, k);
    }

    const struct memo_table *known = memo_find(game->memo, key, 0);
    if (known)
        return (const struct distribution *)known->contents;
    return distribution_complete(build(key, game, goal, limbs), game->memo);
}

/*
 * A distribution that serves this goal and all greater ones; or NULL. The trials may come to
 * nothing, so together they take no more steps than the allowance.
 */
static const struct distribution *find_settled(const struct draws_game *game, unsigned bits,
                                               uint64_t allowance, uint64_t *settled_goal)
{
    const struct faces *faces = game->faces;
    const uint64_t goal = goal_of(game);
    const uint64_t m = (uint64_t)faces->highest;
    if (faces->has_ace || faces->has_bust || bits > MAX_SETTLED_BITS)
        return NULL;
    const unsigned trial_bits = bits + SETTLING_GUARD_BITS;
    const int trial_step = has_windows(faces, goal) ? WINDOWED_TRIAL_STEP : TRIAL_STEP;
    for (int trial = FIRST_TRIAL; trial <= LAST_TRIAL && m << trial < goal; trial += trial_step) {
        *settled_goal = m << trial;
        if (allowance != UINT64_MAX) {
            const uint64_t steps = steps_to(faces, *settled_goal, trial_bits);
            if (steps > allowance)
                return NULL;
            allowance -= steps;
        }
        const struct distribution *distribution = find(game, *settled_goal, trial_bits);
        if (distribution->settled_bits >= (int)bits)
            return distribution;
    }
    return NULL;
}

uint64_t dice_steps(const struct draws_game *game, unsigned bits)
{
    if (roll_is_cut(game))
        return dice_joint_steps(game, bits);
    const struct faces *faces = game->faces;
    const uint64_t goal = goal_of(game);
    if (faces->has_ace && goal > MAX_TRACKED_TOTAL)
        return PAST_TOTALS;
    if (has_windows(faces, goal) && bits <= MAX_SETTLED_BITS)
        return steps_to(faces, MIN(goal, 2 * find_fair_settling(faces, bits)), bits);
    const uint64_t steps = steps_to(faces, goal, bits);
    uint64_t settled_goal;
    if (steps / 2 >= PROBING_STEPS && find_settled(game, bits, PROBING_STEPS, &settled_goal))
        return PROBING_STEPS;
    return steps;
}

/* Half of what the goal itself would take, unless the trials are all cheap. */
static uint64_t allow_for_trials(const struct faces *faces, uint64_t goal, unsigned bits)
{
    return faces->highest <= MAX_CHEAP_FACE ? UINT64_MAX : steps_to(faces, goal, bits) / 2;
}

struct placed_distribution dice_distribution(const struct draws_game *game, unsigned bits)
{
    if (roll_is_cut(game))
        return dice_cut_distribution(game, bits);
    const struct faces *faces = game->faces;
    const uint64_t goal = goal_of(game);
    struct placed_distribution placed = {.first = game->hand.total + goal * faces->divisor,
                                         .stride = faces->divisor};
    uint64_t settled_goal;
    placed.distribution =
        find_settled(game, bits, allow_for_trials(faces, goal, bits), &settled_goal);
    if (placed.distribution) {
        placed.further = goal - settled_goal;
        placed.good_bits = placed.distribution->settled_bits;
        return placed;
    }
    placed.distribution = find(game, goal, bits);
    placed.good_bits = placed.distribution->good_bits;
    if (faces->has_ace)
        placed.first = placed.distribution->first;
    return placed;
}
