/*
 * With aces, whether a player stands depends on the order of the cards. So this walks through all
 * the hands that can be drawn, one size at a time, and counts the orders that lead to each.
 */
#include "solver/draws/cards_walk.h"

#include <stdlib.h>

#include "base/map.h"
#include "solver/draws/census.h"
#include "solver/draws/distribution.h"

enum { MAX_WALK_SIZE = 50000000 };

/* For drawing a kind of card, for finding the hand that this leads to, and for keeping one. */
enum { STEPS_PER_CARD = 8, STEPS_PER_SEARCH = 40, STEPS_PER_HAND = 150 };

struct drawn {
    mpz_t orders;
    uint64_t hard; /* the total, with aces as 1 */
    bool has_ace;
};

/* The walk, while it draws one more card to each hand of a layer. */
struct walk {
    struct ways *ways;
    const struct deck *deck;
    const struct draws_game *game;
    uint32_t *taken; /* from each pile, by the hand that is looked at */
    uint64_t left;   /* in the deck, before the draw */
};

/* The hands of one size on which the player draws again. */
struct layer {
    struct map by_cards; /* from the number drawn from each pile, to an index of `hands` */
    ARRAY(struct drawn) hands;
};

uint64_t cards_walk_steps(const struct deck *deck, const struct ways *ways)
{
    const uint64_t piles = deck->piles.count;
    const uint64_t limit = MAX_WALK_SIZE / (piles + 20);
    const struct census hands = census_take(deck, UINT64_MAX, limit);
    const uint64_t limbs = limbs_per_order(deck);
    if (hands.drawing > limit)
        return PAST_HANDS;
    const uint128 drawing = (uint128)hands.links * (STEPS_PER_CARD + limbs / 4);
    const uint128 keeping =
        hands.returns * (STEPS_PER_SEARCH + 2 * piles) + hands.drawing * STEPS_PER_HAND;
    /* Only the counts that some link has led to are long. */
    const uint128 long_counts = MIN(ways_size(ways), hands.links);
    const uint128 lengthening =
        (hands.longest + 1) * (2 * (uint128)ways_size(ways) + long_counts * limbs / 8);
    return clip_steps(drawing + keeping + lengthening);
}

static void clear_layer(struct layer *layer)
{
    FOR_EACH(hand, layer->hands)
        mpz_clear(hand->orders);
    free(layer->hands.items);
    map_clear(&layer->by_cards);
}

/*
 * Where to count the orders that lead to the hand that is taken: in the distribution, or in `next`.
 * NULL if its game is not followed.
 */
static mpz_ptr count_for(const struct walk *walk, struct layer *next, struct drawn hand,
                         uint64_t draws)
{
    uint64_t total;
    const bool is_over =
        stands(walk->game, hand.hard, hand.has_ace, &total) || draws == walk->deck->size;
    const bool is_cut = !is_over && draws == walk->deck->max_draws;
    if (is_cut && walk->deck->is_cut_short)
        return NULL;
    if (is_over || is_cut)
        return ways_to(walk->ways, draws, total - walk->game->hand.total);

    const struct text cards =
        text_at((const char *)walk->taken, walk->deck->piles.count * sizeof *walk->taken);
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
    for (size_t i = 0; i < ways_size(ways); i++)
        mpz_mul_ui(ways->counts[i], ways->counts[i], cards_left);
    mpz_mul_ui(ways->draws, ways->draws, cards_left);
    mpz_mul_ui(ways->denominator, ways->denominator, cards_left);
}

static void draw_each_card(const struct walk *walk, const struct drawn *hand, struct layer *next)
{
    const uint64_t draws = walk->deck->size - walk->left + 1;
    mpz_addmul_ui(walk->ways->draws, hand->orders, walk->left);
    mpz_addmul_ui(ways_lost(walk->ways, draws), hand->orders, walk->deck->bust_count);
    for (size_t i = 0; i < walk->deck->piles.count; i++) {
        const struct pile *pile = &walk->deck->piles.items[i];
        const uint64_t choices = pile->count - walk->taken[i];
        if (choices == 0)
            continue;
        const struct drawn longer = {.hard = hand->hard + pile->value,
                                     .has_ace = hand->has_ace || pile->is_ace};
        walk->taken[i]++;
        mpz_ptr count = count_for(walk, next, longer, draws);
        if (count)
            mpz_addmul_ui(count, hand->orders, choices);
        walk->taken[i]--;
    }
}

static struct layer draw_to_layer(const struct walk *walk, const struct layer *layer)
{
    struct layer next = {0};
    lengthen(walk->ways, walk->left);
    for (size_t i = 0; i < layer->by_cards.capacity; i++) {
        const struct map_entry *entry = &layer->by_cards.slots[i];
        if (!entry->key)
            continue;
        memcpy(walk->taken, entry->key, entry->key_size);
        draw_each_card(walk, &layer->hands.items[entry->value], &next);
    }
    return next;
}

void cards_walk_hands(struct ways *ways, const struct deck *deck, const struct draws_game *game)
{
    struct walk walk = {.ways = ways, .deck = deck, .game = game, .left = deck->size};
    walk.taken = memory_zeroed(deck->piles.count, sizeof *walk.taken);
    struct layer layer = {0};
    const struct drawn held = {.hard = game->hand.total, .has_ace = game->hand.has_ace};
    mpz_ptr count = count_for(&walk, &layer, held, 0);
    if (count)
        mpz_set_ui(count, 1);

    for (; layer.hands.count > 0; walk.left--) {
        const struct layer next = draw_to_layer(&walk, &layer);
        clear_layer(&layer);
        layer = next;
    }
    clear_layer(&layer);
    free(walk.taken);
}
