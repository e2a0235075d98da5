/* Each hand is built from its lowest card up, so that it is met just once. */
#include "solver/draws/census.h"

struct taker {
    const struct deck *deck;
    uint64_t room, goal, limit;
    struct census census;
};

struct partial_hand {
    uint64_t sum, size, kinds;
};

static size_t count_piles_up_to(const struct deck *deck, uint64_t value)
{
    size_t least = 0;
    size_t most = deck->piles.count;
    while (least < most) {
        const size_t middle = least + (most - least) / 2;
        if (deck->piles.items[middle].value <= value)
            least = middle + 1;
        else
            most = middle;
    }
    return least;
}

static bool draws(const struct taker *taker, struct partial_hand hand)
{
    return hand.sum < taker->goal && hand.size < taker->deck->max_draws;
}

/* `next_pile` is the first that has a card left which is as high as any in the hand. */
static void count_hand(struct taker *taker, struct partial_hand hand, size_t next_pile)
{
    struct census *census = &taker->census;
    const size_t fitting = count_piles_up_to(taker->deck, taker->room - hand.sum);
    census->drawing++;
    census->all += EXCESS(fitting, next_pile);
    census->links += fitting;
    census->returns += hand.kinds;
    census->longest = MAX(census->longest, hand.size);
}

/* NOLINTNEXTLINE(misc-no-recursion): one call for each kind of card in a hand, so below 500 */
static void add_higher_cards(struct taker *taker, struct partial_hand hand, size_t first_pile)
{
    for (size_t i = first_pile; i < taker->deck->piles.count; i++) {
        const struct pile *pile = &taker->deck->piles.items[i];
        struct partial_hand longer = {
            .sum = hand.sum + pile->value, .size = hand.size + 1, .kinds = hand.kinds + 1};
        if (!draws(taker, longer))
            return;
        for (uint64_t taken = 1; taken <= pile->count && draws(taker, longer); taken++) {
            if (taker->census.drawing > taker->limit)
                return;
            count_hand(taker, longer, taken < pile->count ? i : i + 1);
            add_higher_cards(taker, longer, i + 1);
            longer.sum += pile->value;
            longer.size++;
        }
    }
}

struct census census_take(const struct deck *deck, uint64_t room, uint64_t limit)
{
    struct taker taker = {
        .deck = deck, .room = room, .goal = deck->goal, .limit = limit, .census.all = 1};
    if (room < deck->goal)
        taker.goal = room + 1;
    const struct partial_hand empty = {0};
    if (draws(&taker, empty)) {
        count_hand(&taker, empty, 0);
        add_higher_cards(&taker, empty, 0);
    }
    return taker.census;
}
