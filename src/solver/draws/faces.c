#include "solver/draws/faces.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/wide.h"

static const char owner[] = "faces";

static bool is_fair(const struct die *die)
{
    if (die_has(die, FACE_ACE) || die_has(die, FACE_BUST) || die_has(die, 0))
        return false;
    mpz_t one, other;
    for (int face = 1; face < die->highest; face++)
        if (mpz_cmp(die_weight(die, face, one), die_weight(die, die->highest, other)) != 0)
            return false;
    return true;
}

/* An ace counts as a 1 in these two, and a die with no positive face as if it had one. */
static int find_lowest(const struct die *die)
{
    if (die_has(die, FACE_ACE))
        return 1;
    for (int face = 1; face <= die->highest; face++)
        if (die_has(die, face))
            return face;
    return 1;
}

static uint64_t find_divisor(const struct die *die)
{
    uint64_t divisor = (uint64_t)find_lowest(die);
    for (int face = 1; face <= die->highest && divisor > 1; face++)
        if (die_has(die, face))
            divisor = common_divisor(divisor, (uint64_t)face);
    return divisor;
}

static uint64_t count_faces(const struct die *die)
{
    uint64_t count = 0;
    for (int face = 1; face <= die->highest; face++)
        if (die_has(die, face))
            count++;
    return count;
}

static struct faces describe(const struct die *die)
{
    static _Atomic uint64_t next_serial = 1;
    const uint64_t divisor = find_divisor(die);
    return (struct faces){
        .die = die,
        .serial = atomic_fetch_add(&next_serial, 1),
        .divisor = divisor,
        .lowest = find_lowest(die) / (int64_t)divisor,
        .highest = MAX(die->highest / (int64_t)divisor, 1),
        .count = count_faces(die),
        .has_ace = die_has(die, FACE_ACE),
        .has_bust = die_has(die, FACE_BUST),
        .has_zero = die_has(die, 0),
        .is_fair = is_fair(die),
    };
}

const struct faces *faces_find(struct text text, struct memo_view *memo, struct error *error)
{
    const struct memo_key key = {.owner = owner, .bytes = text};
    const struct memo_table *known = memo_find(memo, key, 0);
    if (known)
        return (const struct faces *)known->contents;
    struct die *die = die_read(text, error);
    if (!die)
        return NULL;
    struct memo_table *table = memo_table_create(key, 0, sizeof(struct faces) + die->size);
    struct faces *faces = (struct faces *)table->contents;
    const struct die *copy = memcpy(faces + 1, die, die->size);
    *faces = describe(copy);
    free(die);
    memo_keep(memo, table);
    return faces;
}
