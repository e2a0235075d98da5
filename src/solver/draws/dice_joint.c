#include "solver/draws/dice_joint.h"

#include <stdlib.h>

#include "solver/draws/odds.h"
#include "solver/draws/zeros.h"

enum { STEPS_PER_PLACE = 16, STEPS_PER_ROW = 5000, REMOTE_DRAWS = 13000 };

static const char owner[] = "dice joint";

bool dice_zeros_meet_cut(const struct draws_game *game)
{
    if (!game->faces->has_zero || !roll_is_cut(game))
        return false;
    const uint64_t longest = MIN(longest_roll_of(game), UINT32_MAX);
    return !zeros_leave_at_least(game->faces, game->max_draws, 2 * longest + REMOTE_DRAWS);
}

static uint64_t most_draws_of(const struct draws_game *game)
{
    return MIN(longest_roll_of(game), max_draws_of(game));
}

/* A goal that the draws cannot reach may as well be just past them. */
static uint64_t reach_of(const struct draws_game *game)
{
    const uint128 most_drawn = (uint128)most_draws_of(game) * (uint64_t)game->faces->highest;
    return (uint64_t)MIN(goal_of(game), most_drawn + 1);
}

static struct joint_shape shape_of(const struct draws_game *game)
{
    const struct faces *faces = game->faces;
    const uint64_t reach = reach_of(game);
    struct joint_shape shape = {
        .rows = most_draws_of(game) + 1,
        .first = reach,
        .width = (uint64_t)faces->highest,
        .stride = faces->divisor,
    };
    if (faces->has_ace) {
        const uint64_t least_k = MIN(game->k, soft_k_of(game));
        shape.first = MIN(EXCESS(least_k, game->hand.total), reach);
        shape.width += reach + ACE_BONUS + 1 - shape.first;
    }
    if (roll_is_cut(game))
        shape.cut_count = reach + (faces->has_ace ? ACE_BONUS : 0);
    shape.operations = operations_for(faces, (uint128)shape.rows + reach);
    if (dice_zeros_meet_cut(game))
        shape.operations += 16 * (uint128)game->max_draws;
    return shape;
}

/* After j draws, the total is from j times the lowest face to j times the highest, or the last. */
static uint128 count_places(const struct faces *faces, uint64_t draws, uint64_t last_total)
{
    const uint128 highest = (uint64_t)faces->highest;
    const uint128 widening = MIN(draws, last_total / highest);
    const uint128 tops = highest * widening * (widening + 1) / 2 + (draws - widening) * last_total;
    const uint128 bottoms = (uint128)faces->lowest * draws * (draws + 1) / 2;
    return tops - bottoms + draws;
}

uint64_t dice_joint_steps(const struct draws_game *game, unsigned bits)
{
    const struct faces *faces = game->faces;
    const struct joint_shape shape = shape_of(game);
    const uint64_t reach = reach_of(game);
    if (!joint_fits(shape))
        return PAST_JOINT;

    /* Each total that goes on leads to a span of later ones. */
    const uint64_t draws = shape.rows - 1;
    const uint64_t span = (uint64_t)(faces->highest - faces->lowest + 1);
    const uint128 sources = 1 + count_places(faces, EXCESS(draws, 1), reach);
    const uint128 places = sources + (uint128)draws * span;
    const uint64_t tables = faces->has_ace ? 2 : 1;
    const size_t limbs = limbs_for(bits, shape.operations);
    const uint64_t rows_of_zeros = faces->has_zero ? shape.rows : 0;
    const uint128 cells = (uint128)shape.rows * shape.width + shape.cut_count + rows_of_zeros;
    const uint128 others = (places * tables + cells) * STEPS_PER_PLACE * steps_per_product(limbs);
    return clip_steps(sources * tables * steps_per_sum(faces, span, limbs) + others +
                      (uint128)rows_of_zeros * STEPS_PER_ROW);
}

/* The chances of having drawn each amount, with no ace and with one. */
struct layer {
    struct floats plain, soft;
    int64_t first, end; /* the others count as 0 */
};

/* Adds to `next` the chance of coming to each of its amounts by a numbered face. */
static void draw_faces(struct floats next, struct floats from, const struct layer *layer,
                       const struct odds *odds)
{
    const struct faces *faces = odds->faces;
    for (int64_t sum = layer->first + faces->lowest; sum < layer->end + faces->highest; sum++) {
        const int64_t first = MAX(sum - faces->highest, layer->first);
        const int64_t last = MIN(sum - faces->lowest, layer->end - 1);
        float_add_products(floats_at(next, sum), floats_at(from, first),
                           floats_at(odds->of_face, sum - first), (size_t)(last - first + 1));
    }
}

static void draw(struct layer *next, const struct layer *layer, const struct odds *odds)
{
    next->first = layer->first + odds->faces->lowest;
    next->end = layer->end + odds->faces->highest;
    floats_set_zero(floats_at(next->plain, next->first), (size_t)(next->end - next->first));
    draw_faces(next->plain, layer->plain, layer, odds);
    if (!odds->faces->has_ace)
        return;
    floats_set_zero(floats_at(next->soft, next->first), (size_t)(next->end - next->first));
    draw_faces(next->soft, layer->soft, layer, odds);
    for (int64_t sum = layer->first; sum < layer->end; sum++) {
        const struct floats soft = floats_at(next->soft, sum + 1);
        float_add_products(soft, floats_at(layer->plain, sum), odds->of_ace, 1);
        float_add_products(soft, floats_at(layer->soft, sum), odds->of_ace, 1);
    }
}

/* The joint distribution, while one of its rows is filled. */
struct play {
    const struct draws_game *game;
    const struct joint *joint;
    uint64_t goal, row;
    struct floats going; /* the sum of the row's chances that do */
    struct floats cut;   /* the chance that max_draws comes in this row, if it can come */
};

static void stand_or_go_on(const struct play *play, uint64_t drawn, bool holds_ace,
                           struct floats chance)
{
    if (float_is_zero(chance))
        return;
    const struct draws_game *game = play->game;
    const struct joint *joint = play->joint;
    uint64_t rise = drawn;
    bool is_final = drawn >= play->goal;
    if (game->faces->has_ace) {
        is_final = stands(game, game->hand.total + drawn, holds_ace, &rise);
        rise -= game->hand.total;
    }

    if (is_final) {
        const struct floats totals = joint_part(joint, play->row, JOINT_TOTALS);
        float_add(floats_at(totals, (int64_t)(rise - joint->shape.first)), chance);
        floats_set_zero(chance, 1);
        return;
    }
    float_add(play->going, chance);
    if (joint->shape.cut_count > 0)
        float_add_products(floats_at(joint_cuts(joint), (int64_t)rise), chance, play->cut, 1);
}

static void settle_layer(const struct play *play, struct layer *layer)
{
    floats_set_zero(play->going, 1);
    for (int64_t sum = layer->first; sum < layer->end; sum++) {
        stand_or_go_on(play, (uint64_t)sum, false, floats_at(layer->plain, sum));
        if (play->game->faces->has_ace)
            stand_or_go_on(play, (uint64_t)sum, true, floats_at(layer->soft, sum));
    }
    layer->end = MIN(layer->end, (int64_t)play->goal);
}

static void play_each_draw(const struct joint *joint, const struct draws_game *game)
{
    const struct odds odds = odds_find(game, joint->limbs);
    const uint64_t rows = joint->shape.rows;
    const struct floats cuts = floats_create(rows, joint->limbs);
    if (joint->shape.cut_count > 0)
        zeros_weigh_exactly(cuts, rows, game->faces, game->max_draws);
    struct play play = {
        .game = game,
        .joint = joint,
        .goal = reach_of(game),
        .going = joint_part(joint, rows - 1, JOINT_GOING),
    };

    const int64_t size = (int64_t)play.goal + game->faces->highest + 1;
    const struct floats room = floats_create((size_t)(4 * size), joint->limbs);
    struct layer layers[2] = {
        {.plain = room, .soft = floats_at(room, size), .end = 1},
        {.plain = floats_at(room, 2 * size), .soft = floats_at(room, 3 * size)},
    };
    float_set_one(game->hand.has_ace ? layers[0].soft : layers[0].plain);
    for (; play.row < rows; play.row++) {
        struct layer *layer = &layers[play.row % 2];
        if (play.row > 0) {
            float_add_products(joint_part(joint, play.row, JOINT_LOST), play.going, odds.of_bust,
                               1);
            draw(layer, &layers[(play.row - 1) % 2], &odds);
        }
        play.cut = floats_at(cuts, (int64_t)play.row);
        settle_layer(&play, layer);
    }
    free(room.data);
    free(cuts.data);
}

struct memo_key dice_name_joint(struct game_name *name, const void *key_owner,
                                const struct draws_game *game, size_t limbs)
{
    if (game->faces->has_ace)
        return draws_name_fully(name, key_owner, game, NULL, limbs);
    const uint64_t max_draws = roll_is_cut(game) ? game->max_draws : UINT64_MAX;
    const uint64_t numbers[] = {game->faces->serial, limbs, reach_of(game), max_draws};
    return draws_name(name, key_owner, BYTES_OF(numbers), &(struct hand){0});
}

size_t dice_joint_limbs(const struct draws_game *game, unsigned bits)
{
    return limbs_for(bits, shape_of(game).operations);
}

const struct joint *dice_joint(const struct draws_game *game, unsigned bits)
{
    const struct joint_shape shape = shape_of(game);
    const size_t limbs = limbs_for(bits, shape.operations);
    struct game_name name;
    const struct memo_key key = dice_name_joint(&name, owner, game, limbs);
    const struct memo_table *known = memo_find(game->memo, key, 0);
    if (known)
        return (const struct joint *)known->contents;
    struct memo_table *table = joint_create(key, shape, limbs);
    play_each_draw((const struct joint *)table->contents, game);
    return joint_complete(table, game->memo);
}
