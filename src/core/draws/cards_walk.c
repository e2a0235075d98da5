/*
 * With aces, whether a player stands depends on the order of the cards. So this walks through all
 * the hands that can be drawn, one size at a time, and counts the orders that lead to each.
 */
#include <stdlib.h>

#include "base/map.h"
#include "core/draws/cards.h"

enum { STEPS_PER_CARD = 40, MAX_WALK_SIZE = 50000000 };

struct drawn {
    mpz_t orders;
    uint64_t hard; /* the total, with aces as 1 */
    bool has_ace;
};

/* The hands of one size on which the player draws again. */
struct layer {
    struct map by_cards; /* from the number drawn from each pile, to an index of `hands` */
    ARRAY(struct drawn) hands;
};

uint64_t cards_walk_steps(const struct deck *deck)
{
    /* hands[sum] counts the sets of cards with that sum, pile by pile. */
    const uint64_t limit = MAX_WALK_SIZE / (deck->piles.count + 20), goal = deck->goal;
    uint64_t *hands = memory_zeroed(goal + 1, sizeof *hands), count = 1;
    hands[0] = 1;
    for (const struct pile *pile = deck->piles.items;
         count <= limit && pile < deck->piles.items + deck->piles.count; pile++) {
        const uint64_t value = pile->value, too_many = (pile->count + 1) * value;
        hands[0] *= value == 0 ? pile->count + 1 : 1;
        for (uint64_t sum = goal; value > 0 && sum-- > too_many;)
            hands[sum] -= hands[sum - too_many];
        count = 0;
        for (uint64_t sum = 0; sum < goal; count += hands[sum++])
            hands[sum] += value > 0 && sum >= value ? hands[sum - value] : 0;
    }
    free(hands);
    const uint64_t limbs = deck->most_below * (uint64_t)bit_length(deck->size | 1) / 64 + 1;
    if (count > limit || limbs > MAX_FLOAT_LIMBS || count * limbs > MAX_WALK_SIZE)
        return DRAWS_TOO_LARGE;
    return count * deck->piles.count * (STEPS_PER_CARD + deck->piles.count + limbs) +
           deck->most_below * goal * limbs;
}

static void clear_layer(struct layer *layer)
{
    FOR_EACH(hand, layer->hands)
        mpz_clear(hand->orders);
    free(layer->hands.items);
    map_clear(&layer->by_cards);
}

/* Where to count the orders that lead to a hand: in the ending, or in the next layer. */
static mpz_ptr count_for(struct ways *ways, struct layer *next, const struct draws_game *game,
                         struct drawn hand, struct text cards, bool deck_is_empty)
{
    uint64_t total;
    if (stands(game, hand.hard, hand.has_ace, &total) || deck_is_empty)
        return ways->to_total[total - ways->first];
    const uint64_t *known = map_find(&next->by_cards, cards);
    if (known)
        return next->hands.items[*known].orders; /* NOLINT(*.NullDereference): it is known */
    map_put(&next->by_cards, cards, next->hands.count);
    mpz_init(hand.orders);
    ARRAY_PUSH(next->hands, hand);
    return next->hands.items[next->hands.count - 1].orders;
}

/* One more draw multiplies the denominator, and so all that has been counted. */
static void lengthen(struct ways *ways, uint64_t cards_left)
{
    for (size_t i = 0; i < ways->count; i++)
        mpz_mul_ui(ways->to_total[i], ways->to_total[i], cards_left);
    mpz_mul_ui(ways->lost, ways->lost, cards_left);
    mpz_mul_ui(ways->draws, ways->draws, cards_left);
    mpz_mul_ui(ways->denominator, ways->denominator, cards_left);
}

void cards_walk_hands(struct ways *ways, const struct deck *deck, const struct draws_game *game)
{
    uint32_t *taken = memory_zeroed(deck->piles.count, sizeof *taken);
    const struct text cards = {(const char *)taken, deck->piles.count * sizeof *taken};
    struct layer layer = {0};
    mpz_set_ui(count_for(ways, &layer, game,
                         (struct drawn){.hard = game->hand.total, game->hand.has_ace}, cards,
                         deck->size == 0),
               1);
    for (uint64_t left = deck->size; layer.hands.count > 0; left--) {
        struct layer next = {0};
        lengthen(ways, left);
        for (const struct map_entry *entry = layer.by_cards.slots;
             entry < layer.by_cards.slots + layer.by_cards.capacity; entry++) {
            if (!entry->key)
                continue;
            const struct drawn *hand = &layer.hands.items[entry->value];
            memcpy(taken, entry->key, cards.size);
            mpz_addmul_ui(ways->draws, hand->orders, left);
            mpz_addmul_ui(ways->lost, hand->orders, deck->bust_count);
            for (size_t i = 0; i < deck->piles.count; taken[i++]--) {
                const struct pile *pile = &deck->piles.items[i];
                const struct drawn longer = {.hard = hand->hard + pile->value,
                                             hand->has_ace || pile->is_ace};
                const uint64_t choices = pile->count - taken[i]++;
                if (choices > 0)
                    mpz_addmul_ui(count_for(ways, &next, game, longer, cards, left == 1),
                                  hand->orders, choices);
            }
        }
        clear_layer(&layer);
        layer = next;
    }
    clear_layer(&layer);
    free(taken);
}
