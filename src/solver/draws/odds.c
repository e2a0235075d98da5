#include "solver/draws/odds.h"

static const char owner[] = "odds";

void weigh_draws_that_count(mpz_ptr weight, const struct die *die)
{
    mpz_t all, zero;
    mpz_sub(weight, die_weight(die, ALL_FACES, all), die_weight(die, 0, zero));
}

/* A table runs from ALL_FACES, which is negative. From the origin, each face is its own index. */
static struct floats origin_of(const struct memo_table *table, size_t limbs)
{
    const struct floats all = {.data = (mp_limb_t *)table->contents, .limbs = limbs};
    return floats_at(all, -ALL_FACES);
}

static struct memo_table *build(struct memo_key key, const struct faces *faces, size_t limbs)
{
    const size_t count = (size_t)(faces->highest + 1 - ALL_FACES);
    struct memo_table *table = memo_table_create(key, 0, floats_size(count, limbs));
    mpz_t total, view;
    mpz_init(total);
    weigh_draws_that_count(total, faces->die);
    for (int i = ALL_FACES; i <= faces->highest; i++) {
        const int face = i < 0 ? i : i * (int)faces->divisor;
        const struct floats odds = floats_at(origin_of(table, limbs), i);
        /* faces->highest is at least 1, even for a die with no such face. */
        if (face <= faces->die->highest)
            float_set_ratio(odds, die_weight(faces->die, face, view), total);
        else
            floats_set_zero(odds, 1);
    }
    mpz_clear(total);
    return table;
}

struct odds odds_find(const struct draws_game *game, size_t limbs)
{
    const uint64_t name[] = {game->faces->serial, limbs};
    const struct memo_key key = {.owner = owner, .bytes = BYTES_OF(name)};
    const struct memo_table *table = memo_find(game->memo, key, 0);
    if (!table)
        table = memo_keep(game->memo, build(key, game->faces, limbs));
    const struct floats of_face = origin_of(table, limbs);
    return (struct odds){
        .faces = game->faces,
        .of_face = of_face,
        .of_ace = floats_at(of_face, FACE_ACE),
        .of_bust = floats_at(of_face, FACE_BUST),
        .draws = floats_at(of_face, ALL_FACES), /* all the weight, over that which counts */
    };
}
