#include "solver/draws/rises.h"

#include "solver/draws/deck.h"

/* Any number of like faces is a sum of 1, 2, 4 and so on of them, and of the rest. */
static void allow_faces(mpz_ptr rises, uint64_t value, uint64_t count, uint64_t goal)
{
    mpz_t shifted;
    mpz_init(shifted);
    uint64_t left = value > 0 ? MIN(count, goal / value) : 0;
    for (uint64_t group = 1; left > 0; group *= 2) {
        const uint64_t taken = MIN(group, left);
        mpz_mul_2exp(shifted, rises, taken * value);
        mpz_ior(rises, rises, shifted);
        mpz_tdiv_r_2exp(rises, rises, goal + 1);
        left -= taken;
    }
    mpz_clear(shifted);
}

static void allow_deck(mpz_ptr rises, const struct draws_game *game)
{
    struct deck deck = deck_deal(game);
    FOR_EACH(pile, deck.piles)
        allow_faces(rises, pile->value, pile->count, deck.goal);
    deck_clear(&deck);
}

static void allow_die(mpz_ptr rises, const struct draws_game *game)
{
    const struct die *die = game->faces->die;
    const uint64_t goal = shortfall_of(game);
    if (game->faces->has_ace)
        allow_faces(rises, 1, goal, goal);
    /* A face that is a sum of lower ones adds nothing. */
    for (int face = 1; face <= die->highest; face++)
        if (die_has(die, face) && !mpz_tstbit(rises, (mp_bitcnt_t)face))
            allow_faces(rises, (uint64_t)face, goal, goal);
}

void rises_find(mpz_ptr rises, const struct draws_game *game)
{
    mpz_set_ui(rises, 1);
    if (game->decks > 0)
        allow_deck(rises, game);
    else
        allow_die(rises, game);
    if (game->faces->has_ace) {
        mpz_t soft;
        mpz_init(soft);
        mpz_mul_2exp(soft, rises, ACE_BONUS);
        mpz_ior(rises, rises, soft);
        mpz_clear(soft);
    }
}
