#include <stdatomic.h>
#include <stdlib.h>

#include "base/wide.h"
#include "core/draws/draws.h"

enum { MAX_CARDS = 1000000000 };

static const char owner[] = "faces";

static void describe(struct faces *faces, const struct die *die)
{
    static _Atomic uint64_t serial;
    const bool has_ace = die_has(die, FACE_ACE), has_bust = die_has(die, FACE_BUST);
    *faces = (struct faces){die,      ++serial,
                            has_ace,  .has_ace = has_ace,
                            has_bust, !has_ace && !has_bust && !die_has(die, 0)};
    uint64_t lowest = has_ace;
    mpz_t one, other;
    for (int face = 1; face <= die->highest; face++) {
        faces->is_fair &=
            mpz_cmp(die_weight(die, face, one), die_weight(die, die->highest, other)) == 0;
        if (die_has(die, face)) {
            faces->divisor = common_divisor(faces->divisor, (uint64_t)face);
            lowest = lowest ? lowest : (uint64_t)face;
        }
    }
    faces->divisor = GREATER(faces->divisor, 1);
    faces->lowest = (int64_t)GREATER(lowest / faces->divisor, 1);
    faces->highest = GREATER(die->highest / (int64_t)faces->divisor, 1);
}

const struct faces *faces_find(struct text text, struct memo_view *memo, struct error *error)
{
    const struct memo_key key = {owner, text};
    const struct memo_table *known = memo_find(memo, key, 0);
    if (known)
        return (const struct faces *)known->contents;
    struct die *die = die_read(text, error);
    if (!die)
        return NULL;
    struct memo_table *table = memo_table_create(key, 0, sizeof(struct faces) + die->size);
    struct faces *faces = (struct faces *)table->contents;
    describe(faces, memcpy(faces + 1, die, die->size));
    free(die);
    memo_keep(memo, table);
    return faces;
}

bool draws_check_decks(const struct draws_game *game, struct error *error)
{
    mpz_t view;
    return game->decks == 0 ||
           mpz_cmp_ui(die_weight(game->faces->die, ALL_FACES, view), MAX_CARDS / game->decks) <=
               0 ||
           fail(error, "the cards are past the limit of 10^9");
}

bool draws_check_hand(const struct draws_game *game, struct error *error)
{
    const struct hand *hand = &game->hand;
    for (size_t i = 0; i < hand->count; i++) {
        const int face = hand->faces[i];
        uint64_t held = 0;
        for (size_t j = 0; j <= i; j++)
            held += hand->faces[j] == face;
        mpz_t view;
        const bool exists = die_has(game->faces->die, face);
        if (exists && (game->decks == 0 ||
                       held <= game->decks * mpz_get_ui(die_weight(game->faces->die, face, view))))
            continue;
        const char *fault = exists ? "more often than the deck has it" : "which is no face here";
        return face == FACE_ACE ? fail(error, "it holds ace, %s", fault)
                                : fail(error, "it holds %d, %s", face, fault);
    }
    return true;
}
