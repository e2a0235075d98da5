/* The rules of New 21 with any die or deck, and the limits on working it out. */
#pragma once

#include "base/bits.h"
#include "solver/draws/faces.h"
#include "solver/value/hand.h"

/* An n that no total is above. */
#define DRAWS_NO_LIMIT UINT64_MAX

/* In place of a number of steps, for a game that is past a limit of size. All are above any. */
#define PAST_TOTALS (UINT64_MAX - 4)
#define PAST_COUNTS (UINT64_MAX - 3)
#define PAST_HANDS (UINT64_MAX - 2)
#define PAST_HANDS_OF_DUEL (UINT64_MAX - 1)
#define PAST_JOINT UINT64_MAX

#define MOST_STEPS (PAST_TOTALS - 1)
enum { ACE_BONUS = 10, MAX_TRACKED_TOTAL = 100000 };

struct draws_game {
    const struct faces *faces;
    struct hand hand;
    const struct hand *other_hand; /* optional: it has left the deck too */
    uint64_t k;
    uint64_t n;
    bool has_soft_k;
    uint64_t soft_k; /* in place of k while an ace counts 11 */
    bool has_max_draws;
    uint64_t max_draws;
    bool is_cut_short; /* max_draws is only how far it is followed, and ends no game */
    uint64_t decks;    /* that are dealt from. A die has none, and its faces are never used up. */
    struct memo_view *memo;
};

/* The first are those of new21.h, in its order. */
enum draws_answer {
    DRAWS_PROBABILITY,
    DRAWS_BUST,
    DRAWS_EXACTLY,
    DRAWS_EXPECTED_DRAWS,
    DRAWS_EXPECTED_TOTAL,
    DRAWS_FRACTION,
    DRAWS_EXPECTED_SCORE,
    DRAWS_BEST_K,
    DRAWS_CHANCE,
    DRAWS_NATURAL,
    DRAWS_SD_TOTAL,
    DRAWS_SD_DRAWS,
    DRAWS_SD_SCORE,
    DRAWS_TOTAL_AT_PERCENTILE,
    DRAWS_DRAWS_AT_PERCENTILE,
    DRAWS_WIN,
    DRAWS_TIE,
    DRAWS_LOSE,
    DRAWS_BEST_K_AGAINST,
};

enum { DRAWS_ANSWER_COUNT = DRAWS_BEST_K_AGAINST + 1 };

#define DUEL_ANSWERS (BIT(DRAWS_WIN) | BIT(DRAWS_TIE) | BIT(DRAWS_LOSE))
#define RIVAL_ANSWERS (DUEL_ANSWERS | BIT(DRAWS_BEST_K_AGAINST))

/* The games that end on a total, after a number of draws, or both. */
struct draws_event {
    bool has_total, has_draws;
    uint64_t total, draws;
    bool spares_bust_faces; /* which otherwise end on 0 */
};

/* A game, and what some of its answers need beside it. */
struct draws_query {
    const struct draws_game *game;
    const struct draws_game *rival; /* which differs only in its k, soft_k and hand; or NULL */
    struct draws_event event;
    unsigned percentile;
};

/* Fails if the game cannot be played with so many cards. */
bool draws_check_decks(const struct draws_game *game, struct error *error);

/* Fails if it cannot be played with its hand. */
bool draws_check_hand(const struct draws_game *game, struct error *error);

/* The cards with that face in all the decks, the hand's included. */
uint64_t draws_count_cards(const struct draws_game *game, int face);

/* Those of them that are in the other hand. */
static inline uint64_t draws_count_removed(const struct draws_game *game, int face)
{
    const struct hand *other = game->other_hand;
    return other ? hand_count_face(other, face, other->count) : 0;
}

/* Fails, and names the limit, if that is what stands in place of the steps. */
bool draws_check_size(uint64_t steps, struct error *error);

/* Takes `cost` out of `*steps`, or fails. */
bool draws_spend(uint64_t *steps, uint64_t cost, struct error *error);

/* Room for a memo key that is a few numbers, and a hand or two. */
struct game_name {
    char bytes[13 * sizeof(uint64_t) + 2 * sizeof(int16_t[MAX_HAND])];
};

static inline struct memo_key draws_name(struct game_name *name, const void *owner,
                                         struct text numbers, const struct hand *hand)
{
    char *end = mempcpy(name->bytes, numbers.bytes, numbers.size);
    end = mempcpy(end, hand->faces, hand->count * sizeof *hand->faces);
    return (struct memo_key){.owner = owner, .bytes = text_between(name->bytes, end)};
}

/* Lengthens a key that draws_name() made, whose numbers tell the size of its hand. */
static inline struct memo_key draws_name_other_hand(struct game_name *name, struct memo_key key,
                                                    const struct hand *other)
{
    if (!other)
        return key;
    const size_t size = other->count * sizeof *other->faces;
    memcpy(name->bytes + key.bytes.size, other->faces, size);
    key.bytes.size += size;
    return key;
}

/*
 * A key for all the rules of a game and of its rival, who may be NULL, and for one `detail` more.
 */
struct memo_key draws_name_fully(struct game_name *name, const void *owner,
                                 const struct draws_game *game, const struct draws_game *rival,
                                 uint64_t detail);

/* UINT64_MAX if there is no limit. */
static inline uint64_t max_draws_of(const struct draws_game *game)
{
    return game->has_max_draws ? game->max_draws : UINT64_MAX;
}

/* The soft_k in force: no total with an ace as 11 is above n. */
static inline uint64_t soft_k_of(const struct draws_game *game)
{
    const uint64_t soft_k = game->has_soft_k ? game->soft_k : game->k;
    return game->faces->has_ace ? MIN(soft_k, game->n + 1) : game->k;
}

/* No game goes on from this total or above, with its aces counted as 1. */
static inline uint64_t last_goal_of(const struct draws_game *game)
{
    const uint64_t soft_k = soft_k_of(game);
    const uint64_t soft_goal = EXCESS(soft_k, ACE_BONUS);
    return MAX(game->k, soft_goal);
}

/* No game ends above this total. */
static inline uint64_t top_total_of(const struct draws_game *game)
{
    const uint64_t highest = (uint64_t)MAX(game->faces->die->highest, 1);
    const uint64_t drawn_to = last_goal_of(game) + highest - 1;
    return MAX(drawn_to, game->hand.total) + (game->faces->has_ace ? ACE_BONUS : 0);
}

/* How far the hand is below the last goal. */
static inline uint64_t shortfall_of(const struct draws_game *game)
{
    const uint64_t goal = last_goal_of(game);
    return EXCESS(goal, game->hand.total);
}

/* For a die: the same, in units of its divisor. */
static inline uint64_t goal_of(const struct draws_game *game)
{
    const uint64_t shortfall = shortfall_of(game);
    const uint64_t divisor = game->faces->divisor;
    if (divisor == 1)
        return shortfall; /* as for most dice, which spares a division */
    return (shortfall + divisor - 1) / divisor;
}

/* For a die: the most draws that are not 0 in one game, were there no max_draws. */
static inline uint64_t longest_roll_of(const struct draws_game *game)
{
    const uint64_t lowest = (uint64_t)game->faces->lowest;
    return (goal_of(game) + lowest - 1) / lowest;
}

/* For a die: true if max_draws may end a game. */
static inline bool roll_is_cut(const struct draws_game *game)
{
    if (!game->has_max_draws)
        return false;
    const uint64_t longest = longest_roll_of(game);
    return game->max_draws < longest || (game->faces->has_zero && longest > 0);
}

/* True if it is New 21, which has closed forms that hold at any size. */
static inline bool is_new21(const struct draws_game *game)
{
    return game->faces->is_fair && game->decks == 0 && game->hand.count == 0 && !roll_is_cut(game);
}

/* Sets the total that the player has, and says whether they stand on it. */
static inline bool stands(const struct draws_game *game, uint64_t hard, bool has_ace,
                          uint64_t *total)
{
    const bool is_soft = has_ace && hard + ACE_BONUS <= game->n;
    *total = hard + (is_soft ? ACE_BONUS : 0);
    return *total >= (is_soft ? soft_k_of(game) : game->k);
}
