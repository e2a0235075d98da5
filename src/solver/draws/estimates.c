#include "solver/draws/estimates.h"

#include <stdlib.h>

#include "solver/draws/cards.h"
#include "solver/draws/cards_duel.h"
#include "solver/draws/dice.h"
#include "solver/draws/dice_joint.h"
#include "solver/draws/dice_moments.h"
#include "solver/draws/lengths.h"

#define DEVIATIONS (BIT(DRAWS_SD_TOTAL) | BIT(DRAWS_SD_DRAWS) | BIT(DRAWS_SD_SCORE))

/* Following a game further than a row needs may cost so many times more, for later rows' sake. */
enum { FORESIGHT = 8 };

static const char deviation_owner[] = "deviation";

struct placed_distribution distribution_find(const struct draws_game *game, unsigned bits)
{
    return game->decks > 0 ? cards_distribution(game, bits) : dice_distribution(game, bits);
}

uint64_t distribution_steps(const struct draws_game *game, unsigned bits)
{
    return game->decks > 0 ? cards_steps(game) : dice_steps(game, bits);
}

const struct joint *joint_find(const struct draws_game *game, unsigned bits)
{
    return game->decks > 0 ? cards_joint(game, bits) : dice_joint(game, bits);
}

uint64_t joint_steps(const struct draws_game *game, unsigned bits)
{
    return game->decks > 0 ? cards_joint_steps(game) : dice_joint_steps(game, bits);
}

/* A bit for each answer that is about the number of draws. */
static unsigned answers_of_draws(const struct draws_query *query)
{
    const unsigned always = BIT(DRAWS_NATURAL) | BIT(DRAWS_SD_DRAWS);
    return query->event.has_draws ? always | BIT(DRAWS_CHANCE) : always;
}

/* For two tables, each of which may be past the limits. */
static uint64_t add_steps(uint64_t a, uint64_t b)
{
    return MAX(a, b) > MOST_STEPS ? MAX(a, b) : clip_steps((uint128)a + b);
}

static uint64_t duel_steps(const struct draws_query *query, unsigned bits)
{
    if (query->game->decks > 0)
        return cards_duel_steps(query->game, query->rival);
    return add_steps(dice_steps(query->game, bits), dice_steps(query->rival, bits));
}

static struct draws_game cut_short(const struct draws_game *game, uint64_t draws)
{
    struct draws_game shorter = *game;
    if (draws < max_draws_of(game)) {
        shorter.has_max_draws = true;
        shorter.max_draws = draws;
        shorter.is_cut_short = true;
    }
    return shorter;
}

/* The game as far as the event's draws, or up to a power of two, so that a sweep of them shares it.
 */
static struct draws_game follow_to(const struct draws_game *game, struct draws_event event)
{
    const struct draws_game needed = cut_short(game, event.draws);
    const struct draws_game shared =
        cut_short(game, (UINT64_C(2) << (bit_length(event.draws | 1) - 1)) - 1);
    const uint64_t steps = joint_steps(&shared, QUICK_BITS);
    const bool is_worth_it =
        steps <= MOST_STEPS && steps / FORESIGHT <= joint_steps(&needed, QUICK_BITS);
    return is_worth_it ? shared : needed;
}

/* A natural is ending on n with two faces in all. */
static struct draws_event event_of(const struct draws_query *query, enum draws_answer answer)
{
    if (answer == DRAWS_CHANCE)
        return query->event;
    return (struct draws_event){
        .has_total = true,
        .total = query->game->n,
        .has_draws = true,
        .draws = EXCESS(2, query->game->hand.count),
        .spares_bust_faces = true,
    };
}

static uint64_t deviation_steps_by_joint(const struct draws_game *game, unsigned bits)
{
    const uint64_t steps = joint_steps(game, bits);
    return steps > MOST_STEPS ? steps : add_steps(steps, lengths_deviation_steps(game, bits));
}

static uint64_t steps_about_draws(const struct draws_query *query, enum draws_answer answer,
                                  unsigned bits)
{
    if (answer == DRAWS_SD_DRAWS) {
        const uint64_t by_joint = deviation_steps_by_joint(query->game, bits);
        const uint64_t by_moments = dice_moments_steps(query->game, bits);
        return MIN(by_joint, by_moments);
    }
    const struct draws_game followed = follow_to(query->game, event_of(query, answer));
    return joint_steps(&followed, bits);
}

uint64_t estimates_steps(const struct draws_query *query, unsigned wanted, unsigned bits)
{
    const unsigned of_draws = answers_of_draws(query);
    if (!(wanted & (of_draws | DUEL_ANSWERS)))
        return distribution_steps(query->game, bits);
    uint64_t steps = 0;
    if (wanted & ~(of_draws | DUEL_ANSWERS))
        steps = distribution_steps(query->game, bits);
    FOR_EACH_BIT(answer, wanted & of_draws) {
        const uint64_t own = steps_about_draws(query, (enum draws_answer)answer, bits);
        steps = MAX(steps, own);
    }
    if (wanted & DUEL_ANSWERS) {
        const uint64_t by_duel = duel_steps(query, bits);
        steps = MAX(steps, by_duel);
    }
    return steps;
}

static struct estimate read_distribution(struct estimator *estimator, enum draws_answer answer,
                                         struct float_room *room)
{
    const struct draws_query *query = estimator->query;
    const struct placed_distribution *placed = &estimator->placed;
    if (!placed->distribution)
        estimator->placed = distribution_find(query->game, estimator->bits);
    struct estimate estimate = {
        .number = {.data = room->data, .limbs = placed->distribution->limbs},
        .good_bits = placed->good_bits};
    if (answer == DRAWS_CHANCE) {
        distribution_get_answer(estimate.number, placed, query->event.total, DRAWS_EXACTLY);
        if (query->event.total == 0)
            float_add(estimate.number, distribution_part(placed->distribution, PART_LOST));
    } else {
        distribution_get_answer(estimate.number, placed, query->game->n, answer);
    }
    if (answer == DRAWS_SD_TOTAL || answer == DRAWS_SD_SCORE)
        estimate.good_bits -= BITS_LOST_IN_ESTIMATE;
    return estimate;
}

static struct estimate find_deviation_of_draws(const struct draws_game *game, unsigned bits,
                                               struct float_room *room)
{
    if (dice_moments_steps(game, bits) < deviation_steps_by_joint(game, bits))
        return (struct estimate){.number = dice_moments_deviation(room, game, bits),
                                 .good_bits = dice_moments_good_bits(game, bits)};
    const struct joint *joint = joint_find(game, bits);
    const struct floats number = float_in(room, joint->limbs);
    lengths_get_deviation(number, joint, game);
    return (struct estimate){.number = number,
                             .good_bits = joint->good_bits - BITS_LOST_IN_ESTIMATE};
}

static NEVER_INLINE struct estimate read_draws(const struct estimator *estimator,
                                               enum draws_answer answer, struct float_room *room)
{
    const struct draws_game *game = estimator->query->game;
    if (answer == DRAWS_SD_DRAWS)
        return find_deviation_of_draws(game, estimator->bits, room);
    const struct draws_event event = event_of(estimator->query, answer);
    const struct draws_game followed = follow_to(game, event);
    const struct joint *joint = joint_find(&followed, estimator->bits);
    const struct floats number = float_in(room, joint->limbs);
    if (answer == DRAWS_CHANCE || game->hand.count <= 2)
        lengths_get_chance(number, joint, game, event);
    return (struct estimate){.number = number,
                             .good_bits = joint->good_bits - BITS_LOST_IN_ESTIMATE};
}

static struct duel find_duel(const struct draws_query *query, unsigned bits)
{
    if (query->game->decks > 0)
        return cards_duel(query->game, query->rival, bits);
    const struct placed_distribution player = dice_distribution(query->game, bits);
    const struct placed_distribution rival = dice_distribution(query->rival, bits);
    return duel_of_distributions(&player, &rival, query->game->n);
}

static NEVER_INLINE struct estimate read_duel(struct estimator *estimator, enum draws_answer answer,
                                              struct float_room *room)
{
    const struct duel *duel = &estimator->duel;
    if (!duel->chances.data)
        estimator->duel = find_duel(estimator->query, estimator->bits);
    const struct floats number = float_in(room, duel->chances.limbs);
    floats_copy(number, floats_at(duel->chances, DUEL_WIN + (answer - DRAWS_WIN)), 1);
    return (struct estimate){.number = number, .good_bits = duel->good_bits};
}

static struct estimate read_table(struct estimator *estimator, enum draws_answer answer,
                                  struct float_room *room)
{
    if (bits_have(answers_of_draws(estimator->query), (int)answer))
        return read_draws(estimator, answer, room);
    return read_distribution(estimator, answer, room);
}

/* The contents of a memo table. */
struct kept_estimate {
    size_t limbs;
    int good_bits;
    mp_limb_t number[];
};

static void keep_estimate(struct memo_view *memo, struct memo_key key, struct estimate estimate)
{
    const size_t limbs = estimate.number.limbs;
    struct memo_table *table =
        memo_table_create(key, 0, sizeof(struct kept_estimate) + floats_size(1, limbs));
    struct kept_estimate *kept = (struct kept_estimate *)table->contents;
    *kept = (struct kept_estimate){.limbs = limbs, .good_bits = estimate.good_bits};
    floats_copy((struct floats){.data = kept->number, .limbs = limbs}, estimate.number, 1);
    memo_keep(memo, table);
}

/* A deviation takes a pass over a whole table, so the rows of one game share it. */
static NEVER_INLINE struct estimate
recall_deviation(struct estimator *estimator, enum draws_answer answer, struct float_room *room)
{
    struct draws_game game = *estimator->query->game;
    if (answer != DRAWS_SD_SCORE && !game.faces->has_ace)
        game.n = DRAWS_NO_LIMIT;
    struct game_name name;
    const uint64_t detail = (uint64_t)estimator->bits * DRAWS_ANSWER_COUNT + answer;
    const struct memo_key key = draws_name_fully(&name, deviation_owner, &game, NULL, detail);
    const struct memo_table *table = memo_find(game.memo, key, 0);
    if (!table) {
        const struct estimate estimate = read_table(estimator, answer, room);
        keep_estimate(game.memo, key, estimate);
        return estimate;
    }

    const struct kept_estimate *kept = (const struct kept_estimate *)table->contents;
    const struct floats number = float_in(room, kept->limbs);
    floats_copy(number, (struct floats){.data = (mp_limb_t *)kept->number, .limbs = kept->limbs},
                1);
    return (struct estimate){.number = number, .good_bits = kept->good_bits};
}

struct estimate estimator_find(struct estimator *estimator, enum draws_answer answer,
                               struct float_room *room)
{
    if (bits_have(DUEL_ANSWERS, (int)answer))
        return read_duel(estimator, answer, room);
    if (bits_have(DEVIATIONS, (int)answer))
        return recall_deviation(estimator, answer, room);
    return read_table(estimator, answer, room);
}

void estimator_clear(struct estimator *estimator)
{
    if (estimator->duel.chances.data)
        free(estimator->duel.chances.data);
}
