#include "solver/draws/game.h"

#include <inttypes.h>

enum { MAX_CARDS = 1000000000 };

bool draws_check_decks(const struct draws_game *game, struct error *error)
{
    if (game->decks == 0)
        return true;
    mpz_t view;
    mpz_srcptr cards_per_deck = die_weight(game->faces->die, ALL_FACES, view);
    if (mpz_cmp_ui(cards_per_deck, MAX_CARDS / game->decks) > 0)
        return fail(error, "the cards are past the limit of 10^9");
    return true;
}

uint64_t draws_count_cards(const struct draws_game *game, int face)
{
    mpz_t view;
    return game->decks * mpz_get_ui(die_weight(game->faces->die, face, view));
}

/* Why the hand cannot have the face at `index`, given those before it; or NULL. */
static const char *find_fault(const struct draws_game *game, size_t index)
{
    const int face = game->hand.faces[index];
    if (!die_has(game->faces->die, face))
        return "which is no face here";
    const uint64_t held = hand_count_face(&game->hand, face, index + 1);
    const uint64_t gone = draws_count_removed(game, face);
    if (game->decks > 0 && held + gone > draws_count_cards(game, face))
        return gone > 0 ? "more often than the other hand leaves it"
                        : "more often than the deck has it";
    return NULL;
}

bool draws_check_hand(const struct draws_game *game, struct error *error)
{
    for (size_t i = 0; i < game->hand.count; i++) {
        const char *fault = find_fault(game, i);
        if (!fault)
            continue;
        if (game->hand.faces[i] == FACE_ACE)
            return fail(error, "it holds ace, %s", fault);
        return fail(error, "it holds %d, %s", game->hand.faces[i], fault);
    }
    return true;
}

static const char *name_limit(uint64_t past)
{
    switch (past) {
    case PAST_TOTALS:
        return "100,000 for a total with an ace or a deck";
    case PAST_COUNTS:
        return "64 MiB for a deck's table of counts";
    case PAST_HANDS:
        return "5 * 10^7 / (kinds of card + 20) for the hands from a deck with aces";
    case PAST_HANDS_OF_DUEL:
        return "2 * 10^7 / (kinds of card + 12) for the hands of each side";
    default:
        return "128 MiB for the chances after each number of draws";
    }
}

bool draws_check_size(uint64_t steps, struct error *error)
{
    if (steps > MOST_STEPS)
        return fail(error, "the game is past the limit of %s", name_limit(steps));
    return true;
}

bool draws_spend(uint64_t *steps, uint64_t cost, struct error *error)
{
    if (!draws_check_size(cost, error))
        return false;
    if (cost > *steps)
        return fail(error, "needs about %" PRIu64 " more steps, which is past max_steps", cost);
    *steps -= cost;
    return true;
}

static uint64_t name_soft_k(const struct draws_game *game)
{
    return game->has_soft_k ? game->soft_k : UINT64_MAX;
}

struct memo_key draws_name_fully(struct game_name *name, const void *owner,
                                 const struct draws_game *game, const struct draws_game *rival,
                                 uint64_t detail)
{
    const uint64_t numbers[] = {
        game->faces->serial,
        game->decks,
        game->n,
        game->k,
        name_soft_k(game),
        max_draws_of(game),
        game->hand.count,
        rival ? rival->k : UINT64_MAX,
        rival ? name_soft_k(rival) : 0,
        detail,
    };
    const struct memo_key key = draws_name(name, owner, BYTES_OF(numbers), &game->hand);
    return draws_name_other_hand(name, key, rival ? &rival->hand : game->other_hand);
}
