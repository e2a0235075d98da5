#include "solver/draws/cards.h"

#include <stdlib.h>

#include "solver/draws/cards_subsets.h"
#include "solver/draws/cards_walk.h"

static const char distribution_owner[] = "cards", steps_owner[] = "cards' steps";
static const char joint_owner[] = "cards' joint", joint_steps_owner[] = "cards' joint steps";

/* For dividing one count out. */
enum { STEPS_PER_COUNT = 40 };

uint64_t cards_whole_total(const struct draws_game *game)
{
    struct deck deck = deck_deal(game);
    deck_clear(&deck);
    return game->hand.total + deck.sum;
}

/* All that shapes a distribution. */
static struct memo_key key_for(struct game_name *name, const void *owner,
                               const struct draws_game *game, size_t limbs)
{
    const uint64_t numbers[] = {game->faces->serial, limbs,
                                game->decks,         game->k,
                                soft_k_of(game),     game->faces->has_ace ? game->n : 0,
                                max_draws_of(game),  game->is_cut_short,
                                game->hand.count};
    const struct memo_key key = draws_name(name, owner, BYTES_OF(numbers), &game->hand);
    return draws_name_other_hand(name, key, game->other_hand);
}

bool cards_denominator(mpz_ptr denominator, const struct draws_game *game, size_t most_bits)
{
    struct deck deck = deck_deal(game);
    const uint64_t most_draws = deck_longest_draw(&deck);
    uint64_t draws = 0;
    mpz_set_ui(denominator, 1);
    for (; draws < most_draws && mpz_sizeinbase(denominator, 2) <= most_bits; draws++)
        mpz_mul_ui(denominator, denominator, deck.size - draws);
    deck_clear(&deck);
    return draws == most_draws;
}

/* With no counts yet. */
static struct ways shape_ways(const struct deck *deck, const struct draws_game *game, bool by_draws)
{
    /* A deck that runs out ends one below its goal, and a hand with an ace may stand on soft_k. */
    const uint64_t least_k = MIN(game->k, soft_k_of(game));
    uint64_t first = MIN(EXCESS(deck->goal, 1), EXCESS(least_k, game->hand.total));
    if (deck->most_below == deck->max_draws)
        first = 0;
    const uint64_t end = deck->goal + (size_t)game->faces->die->highest + ACE_BONUS + 1;
    return (struct ways){
        .rows = by_draws ? deck_longest_draw(deck) + 1 : 1, .first = first, .width = end - first};
}

static void count_ways(struct ways *ways, const struct draws_game *game, bool by_draws)
{
    struct deck deck = deck_deal(game);
    *ways = shape_ways(&deck, game, by_draws);
    ways->counts = memory_zeroed(ways_size(ways), sizeof(mpz_t));
    for (size_t i = 0; i < ways_size(ways); i++)
        mpz_init(ways->counts[i]);
    mpz_init(ways->draws);
    mpz_init_set_ui(ways->denominator, 1);
    if (game->faces->has_ace)
        cards_walk_hands(ways, &deck, game);
    else
        cards_count_subsets(ways, &deck);
    deck_clear(&deck);
}

/* Divides out the counts for so many draws. */
static void divide_row(struct floats lost, struct floats chances, const struct ways *ways,
                       uint64_t draws)
{
    float_set_ratio(lost, ways_lost(ways, draws), ways->denominator);
    for (size_t i = 0; i < ways->width; i++)
        float_set_ratio(floats_at(chances, (int64_t)i), ways_to(ways, draws, ways->first + i),
                        ways->denominator);
}

static void ways_clear(struct ways *ways)
{
    for (size_t i = 0; i < ways_size(ways); i++)
        mpz_clear(ways->counts[i]);
    free(ways->counts);
    mpz_clears(ways->draws, ways->denominator, NULL);
}

static const struct distribution *find_distribution(const struct draws_game *game, unsigned bits)
{
    /* A division, and then the running sums. */
    const uint128 operations = (uint128)2 * MAX_TRACKED_TOTAL;
    const size_t limbs = limbs_for(bits, operations);
    struct game_name name;
    const struct memo_key key = key_for(&name, distribution_owner, game, limbs);
    const struct memo_table *known = memo_find(game->memo, key, 0);
    if (known)
        return (const struct distribution *)known->contents;

    struct ways ways;
    count_ways(&ways, game, false);
    struct memo_table *table = distribution_create(key, ways.width, limbs, operations);
    struct distribution *distribution = (struct distribution *)table->contents;
    distribution->first = game->hand.total + ways.first;
    float_set_ratio(distribution_part(distribution, PART_DRAWS), ways.draws, ways.denominator);
    divide_row(distribution_part(distribution, PART_LOST),
               distribution_part(distribution, PART_CHANCE), &ways, 0);
    ways_clear(&ways);
    return distribution_complete(table, game->memo);
}

struct placed_distribution cards_distribution(const struct draws_game *game, unsigned bits)
{
    const struct distribution *distribution = find_distribution(game, bits);
    return (struct placed_distribution){.distribution = distribution,
                                        .first = distribution->first,
                                        .stride = 1,
                                        .good_bits = distribution->good_bits};
}

/*
 * More than the rows and the width of any joint distribution that fits, times what a variance adds
 * for each.
 */
#define JOINT_OPERATIONS ((uint128)4 * MAX_JOINT_SIZE / 16)

static struct joint_shape shape_joint(const struct ways *ways)
{
    return (struct joint_shape){
        .rows = ways->rows,
        .first = ways->first,
        .width = ways->width,
        .stride = 1,
        .operations = JOINT_OPERATIONS,
    };
}

static uint64_t count_steps(const struct deck *deck, const struct draws_game *game, bool by_draws)
{
    if (deck->goal > MAX_TRACKED_TOTAL)
        return PAST_TOTALS;
    const struct ways ways = shape_ways(deck, game, by_draws);
    const uint64_t counting =
        game->faces->has_ace ? cards_walk_steps(deck, &ways) : cards_subset_steps(deck);
    if (counting > MOST_STEPS)
        return counting;
    const uint64_t limbs = counting > 0 ? limbs_per_order(deck) : 1;
    const bool has_long_counts = ways_size(&ways) * limbs > MAX_JOINT_SIZE / sizeof(mp_limb_t);
    if (by_draws && (!joint_fits(shape_joint(&ways)) || has_long_counts))
        return PAST_JOINT;
    return clip_steps((uint128)counting + (uint128)ways_size(&ways) * (STEPS_PER_COUNT + limbs));
}

static uint64_t recall_steps(const struct draws_game *game, bool by_draws)
{
    struct game_name name;
    const struct memo_key key = key_for(&name, by_draws ? joint_steps_owner : steps_owner, game, 0);
    uint64_t steps;
    if (memo_find_whole(game->memo, key, &steps))
        return steps;
    struct deck deck = deck_deal(game);
    steps = count_steps(&deck, game, by_draws);
    deck_clear(&deck);
    memo_keep_whole(game->memo, key, steps);
    return steps;
}

uint64_t cards_steps(const struct draws_game *game)
{
    return recall_steps(game, false);
}

uint64_t cards_joint_steps(const struct draws_game *game)
{
    return recall_steps(game, true);
}

const struct joint *cards_joint(const struct draws_game *game, unsigned bits)
{
    const size_t limbs = limbs_for(bits, JOINT_OPERATIONS);
    struct game_name name;
    const struct memo_key key = key_for(&name, joint_owner, game, limbs);
    const struct memo_table *known = memo_find(game->memo, key, 0);
    if (known)
        return (const struct joint *)known->contents;

    struct ways ways;
    count_ways(&ways, game, true);
    struct memo_table *table = joint_create(key, shape_joint(&ways), limbs);
    const struct joint *joint = (const struct joint *)table->contents;
    for (uint64_t row = 0; row < ways.rows; row++)
        divide_row(joint_part(joint, row, JOINT_LOST), joint_part(joint, row, JOINT_TOTALS), &ways,
                   row);
    ways_clear(&ways);
    return joint_complete(table, game->memo);
}

bool cards_best_k(const struct draws_game *given, uint64_t max_steps, uint64_t *best)
{
    struct draws_game game = *given;
    game.k = MIN(game.n, MAX_TRACKED_TOTAL + game.hand.total) + 1;
    struct deck deck = deck_deal(&game);
    *best = 0;
    const bool can_draw = deck.goal > 0 && deck.size > 0 && deck.max_draws > 0;
    bool is_found = !can_draw;
    if (can_draw && deck.goal <= MAX_TRACKED_TOTAL) {
        /* Nothing is drawn after the last card. */
        deck.most_below = deck_longest_draw(&deck) - 1;
        is_found = cards_weighing_steps(&deck) <= MIN(max_steps, MOST_STEPS);
        if (is_found)
            *best = cards_weigh_each_k(&deck, &game);
    }
    deck_clear(&deck);
    return is_found;
}
