#include "solver/draws/deck.h"

#include <stdlib.h>

static uint64_t count_left(const struct draws_game *game, int face)
{
    const uint64_t held = hand_count_face(&game->hand, face, game->hand.count);
    return draws_count_cards(game, face) - held - draws_count_removed(game, face);
}

static void add_pile(struct deck *deck, int face, uint64_t count)
{
    const bool is_ace = face == FACE_ACE;
    const struct pile pile = {
        .value = is_ace ? 1 : (uint64_t)face, .count = count, .is_ace = is_ace};
    if (pile.count > 0)
        ARRAY_PUSH(deck->piles, pile);
    deck->size += pile.count;
    deck->sum += pile.count * pile.value;
}

/* The lowest cards make the longest draw. */
static uint64_t count_most_below(const struct deck *deck)
{
    if (deck->goal == 0)
        return 0;
    uint64_t count = 0;
    uint64_t room = deck->goal - 1;
    FOR_EACH(pile, deck->piles) {
        const uint64_t taken = pile->value > 0 ? MIN(pile->count, room / pile->value) : pile->count;
        count += taken;
        room -= taken * pile->value;
    }
    return count;
}

struct deck deck_deal(const struct draws_game *game)
{
    const int highest = game->faces->die->highest;
    struct deck deck = {.bust_count = count_left(game, FACE_BUST),
                        .max_draws = max_draws_of(game),
                        .is_cut_short = game->is_cut_short};
    deck.size = deck.bust_count;
    add_pile(&deck, 0, count_left(game, 0));
    add_pile(&deck, FACE_ACE, count_left(game, FACE_ACE));
    for (int face = 1; face <= highest; face++)
        add_pile(&deck, face, count_left(game, face));

    const uint64_t most_cards = MIN(deck.max_draws, deck.size);
    const uint64_t most_drawn = MIN(deck.sum, most_cards * (uint64_t)MAX(highest, 1));
    deck.goal = MIN(shortfall_of(game), most_drawn + 1);
    deck.most_below = MIN(count_most_below(&deck), deck.max_draws);
    return deck;
}

void deck_clear(struct deck *deck)
{
    free(deck->piles.items);
}
