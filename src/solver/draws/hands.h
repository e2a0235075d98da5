/*
 * All the hands within n that one side can draw from a deck, and which card leads from each to
 * which. The orders that lead to them can then be counted again and again: for other cards left in
 * the deck, or for a lower k.
 */
#pragma once

#include "solver/draws/deck.h"

struct drawn_hand {
    uint64_t hard;  /* with aces as 1 */
    uint64_t total; /* by the rules, which also say whether it draws */
    uint32_t size;
    uint32_t first_link, end_link;
    bool has_ace, draws;
};

/* One more card. */
struct link {
    uint32_t pile, held; /* of that pile, before it */
    uint32_t hand;       /* that it leads to */
};

struct hands {
    const struct deck *deck;
    ARRAY(struct drawn_hand) list; /* the smaller first */
    ARRAY(struct link) links;
    ARRAY(uint32_t) taken; /* for each hand, from each pile */
    uint32_t most_size;    /* of a hand, or of one that is lost with its last card */

    size_t limbs;
    mp_limb_t *orders; /* for each hand, as they were last counted */
};

/* The limbs of the orders of so many cards. */
size_t hands_limbs_for(const struct deck *deck, uint64_t most_size);
/* `deck` is the game's, and must outlast them. */
void hands_init(struct hands *hands, const struct deck *deck, const struct draws_game *game);
void hands_clear(struct hands *hands);

/* For the same game with a lower k. */
void hands_take_rules(struct hands *hands, const struct draws_game *game);

/*
 * Counts the orders that lead to each hand. `gone` is optional: cards of each pile that are not
 * there.
 */
void hands_count_orders(struct hands *hands, const uint32_t *gone);

static inline mp_limb_t *hands_orders_of(const struct hands *hands, size_t index)
{
    return hands->orders + index * hands->limbs;
}

static inline const uint32_t *hands_cards_of(const struct hands *hands, size_t index)
{
    return hands->taken.items + index * hands->deck->piles.count;
}

/* True if the game ends with that hand, in a deck that had `size` cards. */
static inline bool hand_is_final(const struct drawn_hand *hand, uint64_t size)
{
    return !hand->draws || hand->size == size;
}
