#include "solver/draws/hands.h"

#include <stdlib.h>

#include "base/map.h"

size_t hands_limbs_for(const struct deck *deck, uint64_t most_size)
{
    return most_size * (uint64_t)bit_length(deck->size | 1) / 64 + 1;
}

static void apply_rules(struct drawn_hand *hand, const struct draws_game *game)
{
    const bool has_enough = stands(game, hand->hard, hand->has_ace, &hand->total);
    hand->draws = !has_enough && hand->size < max_draws_of(game);
}

/* The hands, while they are listed. */
struct listing {
    struct hands *hands;
    const struct draws_game *game;
    struct map by_cards;
    uint32_t *taken; /* by the hand that is looked at */
};

/* Its index. It is added if it is new. */
static uint32_t find_hand(struct listing *listing, struct drawn_hand hand)
{
    struct hands *hands = listing->hands;
    const size_t pile_count = hands->deck->piles.count;
    const struct text cards =
        text_at((const char *)listing->taken, pile_count * sizeof *listing->taken);
    const uint64_t *known = map_find(&listing->by_cards, cards);
    if (known)
        return (uint32_t)*known;

    map_put(&listing->by_cards, cards, hands->list.count);
    apply_rules(&hand, listing->game);
    ARRAY_PUSH(hands->list, hand);
    for (size_t i = 0; i < pile_count; i++)
        ARRAY_PUSH(hands->taken, listing->taken[i]);
    return (uint32_t)hands->list.count - 1;
}

static void link_hand(struct listing *listing, size_t index)
{
    struct hands *hands = listing->hands;
    const struct drawn_hand hand = hands->list.items[index];
    const size_t pile_count = hands->deck->piles.count;
    for (size_t i = 0; i < pile_count; i++)
        listing->taken[i] = hands_cards_of(hands, index)[i];

    for (uint32_t i = 0; i < pile_count; i++) {
        const struct pile *pile = &hands->deck->piles.items[i];
        const struct drawn_hand longer = {
            .hard = hand.hard + pile->value,
            .size = hand.size + 1,
            .has_ace = hand.has_ace || pile->is_ace,
        };
        if (listing->taken[i] == pile->count || longer.hard > listing->game->n)
            continue;
        struct link link = {.pile = i, .held = listing->taken[i]};
        listing->taken[i]++;
        link.hand = find_hand(listing, longer);
        listing->taken[i]--;
        ARRAY_PUSH(hands->links, link);
    }
}

void hands_init(struct hands *hands, const struct deck *deck, const struct draws_game *game)
{
    *hands = (struct hands){.deck = deck};
    struct listing listing = {.hands = hands, .game = game};
    listing.taken = memory_zeroed(deck->piles.count, sizeof *listing.taken);
    ARRAY_MAKE_ROOM(hands->taken, 1);
    if (game->hand.total <= game->n)
        find_hand(&listing,
                  (struct drawn_hand){.hard = game->hand.total, .has_ace = game->hand.has_ace});

    for (size_t i = 0; i < hands->list.count; i++) {
        const struct drawn_hand hand = hands->list.items[i];
        hands->list.items[i].first_link = (uint32_t)hands->links.count;
        if (!hand_is_final(&hand, deck->size)) {
            hands->most_size = hand.size + 1;
            link_hand(&listing, i);
        }
        hands->list.items[i].end_link = (uint32_t)hands->links.count;
    }
    hands->limbs = hands_limbs_for(deck, hands->most_size);
    hands->orders = memory_zeroed(hands->list.count * hands->limbs, sizeof(mp_limb_t));
    free(listing.taken);
    map_clear(&listing.by_cards);
}

void hands_clear(struct hands *hands)
{
    free(hands->list.items);
    free(hands->links.items);
    free(hands->taken.items);
    free(hands->orders);
}

void hands_take_rules(struct hands *hands, const struct draws_game *game)
{
    FOR_EACH(hand, hands->list)
        apply_rules(hand, game);
}

/* These are too short for a call to GMP to pay. No sum overflows. */
static void add_multiple(mp_limb_t *sum, const mp_limb_t *orders, uint64_t factor, size_t limbs)
{
    uint128 carry = 0;
    for (size_t i = 0; i < limbs; i++) {
        carry += (uint128)orders[i] * factor + sum[i];
        sum[i] = (mp_limb_t)carry;
        carry >>= 64;
    }
}

void hands_count_orders(struct hands *hands, const uint32_t *gone)
{
    if (hands->list.count == 0)
        return;
    const size_t limbs = hands->limbs;
    const struct pile *piles = hands->deck->piles.items;
    mpn_zero(hands->orders, (mp_size_t)(hands->list.count * limbs));
    hands->orders[0] = 1;
    for (size_t i = 0; i < hands->list.count; i++) {
        const struct drawn_hand *hand = &hands->list.items[i];
        const mp_limb_t *orders = hands_orders_of(hands, i);
        if (!hand->draws || mpn_zero_p(orders, (mp_size_t)limbs))
            continue;
        /* A hand that has some order holds no more of a pile than there are. */
        for (uint32_t j = hand->first_link; j < hand->end_link; j++) {
            const struct link link = hands->links.items[j];
            const uint64_t there = piles[link.pile].count - (gone ? gone[link.pile] : 0);
            add_multiple(hands_orders_of(hands, link.hand), orders, there - link.held, limbs);
        }
    }
}
