/*
 * A total's chance is the mean of the m before it. Taken in windows of m totals, that is the end of
 * the last window and the start of this one, so two running sums serve and nothing is subtracted.
 */
#include "solver/draws/dice_fair.h"

#include <stdlib.h>

/* Adds what each total gets from those before it in the window, and the window's draws. */
static void play_window(struct floats window, const struct odds *odds, struct floats draws)
{
    struct float_room room;
    const struct floats before = float_in(&room, window.limbs);
    for (int64_t i = 0; i < odds->faces->highest; i++) {
        float_add_products(floats_at(window, i), before, floats_at(odds->of_face, 1), 1);
        float_add(before, floats_at(window, i));
    }
    float_add(draws, before);
}

/* Sets the chance of coming to each total of the next window straight from this one. */
static void pass_on(struct floats next, struct floats window, const struct odds *odds)
{
    struct float_room room;
    const struct floats sum = float_in(&room, window.limbs);
    for (int64_t i = odds->faces->highest - 1; i >= 0; i--) {
        float_add_products(sum, floats_at(window, i), floats_at(odds->of_face, 1), 1);
        floats_copy(floats_at(next, i), sum, 1);
    }
}

void dice_play_fairly(struct distribution *distribution, const struct odds *odds, uint64_t goal)
{
    const uint64_t m = (uint64_t)odds->faces->highest;
    const struct floats next = distribution_part(distribution, PART_CHANCE);
    const struct floats window = floats_create(m, distribution->limbs);

    /* The last window ends at the goal, so the first may begin below 0. */
    const uint64_t window_count = (goal + m - 1) / m;
    float_set_one(floats_at(next, (int64_t)(window_count * m - goal)));
    for (uint64_t i = 0; i < window_count; i++) {
        floats_copy(window, next, m);
        play_window(window, odds, distribution_part(distribution, PART_DRAWS));
        pass_on(next, window, odds);
    }
    distribution_note_settling(distribution, window);
    free(window.data);
}
