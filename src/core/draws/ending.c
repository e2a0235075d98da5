#include "core/draws/ending.h"

struct memo_table *ending_create(struct memo_key key, size_t count, size_t limbs,
                                 uint128 operations)
{
    const size_t numbers = PART_CHANCE + (PART_COUNT - PART_CHANCE) * count;
    struct memo_table *table =
        memo_table_create(key, 0, sizeof(struct ending) + floats_size(numbers, limbs));
    struct ending *ending = (struct ending *)table->contents;
    *ending = (struct ending){limbs, count, 64 * (int)limbs - bits_lost_to(operations)};
    floats_set_zero(ending_part(ending, PART_DRAWS), numbers);
    return table;
}

/*
 * Makes the running sums of the chances, upwards or downwards, perhaps weighted by their indices.
 */
static void accumulate(struct floats sums, struct floats chances, int64_t count, int64_t step,
                       bool is_weighted)
{
    const int64_t first = step > 0 ? 0 : count - 1;
    for (int64_t i = first; i >= 0 && i < count; i += step) {
        if (i != first)
            floats_copy(floats_at(sums, i), floats_at(sums, i - step), 1);
        float_add_multiple(floats_at(sums, i), floats_at(chances, i),
                           is_weighted ? (uint64_t)i : 1);
    }
}

const struct ending *ending_complete(struct memo_table *table, struct memo_view *memo)
{
    const struct ending *ending = (const struct ending *)table->contents;
    const struct floats chances = ending_part(ending, PART_CHANCE);
    const int64_t count = (int64_t)ending->count;
    floats_copy(floats_at(ending_part(ending, PART_ABOVE), count - 1),
                ending_part(ending, PART_LOST), 1);
    accumulate(ending_part(ending, PART_UP_TO), chances, count, 1, false);
    accumulate(ending_part(ending, PART_ABOVE), chances, count, -1, false);
    accumulate(ending_part(ending, PART_EXCESS), chances, count, 1, true);
    memo_keep(memo, table);
    return ending;
}

struct placed_ending ending_find(const struct draws_game *game, unsigned bits)
{
    return (game->decks > 0 ? cards_ending : dice_ending)(game, bits);
}

uint64_t ending_steps(const struct draws_game *game, unsigned bits)
{
    return game->decks > 0 ? cards_steps(game) : dice_steps(game, bits);
}

void ending_get_answer(struct floats sum, const struct placed_ending *placed, uint64_t n,
                       enum draws_answer answer)
{
    const struct ending *ending = placed->ending;
    const uint64_t last = ending->count - 1, past_first = n - placed->first;
    const uint64_t index = placed->stride == 1 ? past_first : past_first / placed->stride;
    /* The last total that counts, or -1 if none does. */
    const int64_t through = answer == DRAWS_EXPECTED_TOTAL ? (int64_t)last
                            : n < placed->first            ? -1
                                                           : (int64_t)LESSER(index, last);
    const struct floats up_to = floats_at(ending_part(ending, PART_UP_TO), through);
    if (answer == DRAWS_EXPECTED_DRAWS) {
        floats_copy(sum, ending_part(ending, PART_DRAWS), 1);
        float_add_multiple(sum, ending_part(ending, PART_DRAWS_PER_TOTAL), placed->further);
    } else if (answer == DRAWS_BUST) {
        floats_copy(sum,
                    through == (int64_t)last
                        ? ending_part(ending, PART_LOST)
                        : floats_at(ending_part(ending, PART_ABOVE), through + 1),
                    1);
    } else if (through < 0 || (answer == DRAWS_EXACTLY &&
                               (index > last || index * placed->stride != past_first))) {
        floats_set_zero(sum, 1);
    } else if (answer == DRAWS_PROBABILITY || answer == DRAWS_EXACTLY) {
        floats_copy(sum,
                    answer == DRAWS_EXACTLY ? floats_at(ending_part(ending, PART_CHANCE), through)
                                            : up_to,
                    1);
    } else {
        floats_set_zero(sum, 1);
        float_add_multiple(sum, up_to, placed->first);
        float_add_multiple(sum, floats_at(ending_part(ending, PART_EXCESS), through),
                           placed->stride);
    }
}
