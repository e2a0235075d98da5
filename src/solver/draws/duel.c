#include "solver/draws/duel.h"

/* The errors of both distributions, and that of the sums, which is no more than either's. */
enum { LOST_BITS = 2 };

/* Sets `x`, of any length, to an answer of the distribution. */
static void get_answer(struct floats x, const struct placed_distribution *placed, uint64_t n,
                       enum draws_answer answer)
{
    struct float_room room;
    const struct floats own = float_in(&room, placed->distribution->limbs);
    distribution_get_answer(own, placed, n, answer);
    float_copy_across(x, own);
}

struct duel duel_of_distributions(const struct placed_distribution *player,
                                  const struct placed_distribution *rival, uint64_t n)
{
    const size_t limbs = MAX(player->distribution->limbs, rival->distribution->limbs);
    const struct floats all = floats_create(DUEL_OUTCOMES + 4, limbs);
    const struct floats rival_bust = floats_at(all, DUEL_OUTCOMES);
    const struct floats rival_ahead = floats_at(rival_bust, 1);
    const struct floats ours = floats_at(rival_bust, 2);
    const struct floats theirs = floats_at(rival_bust, 3);
    get_answer(floats_at(all, DUEL_LOSE), player, n, DRAWS_BUST);
    get_answer(rival_bust, rival, n, DRAWS_BUST);

    /* From the top down, so that the rival's totals between the player's and n only add up. */
    int64_t rival_count = distribution_count_up_to(rival, n);
    for (int64_t i = distribution_count_up_to(player, n) - 1; i >= 0; i--) {
        const uint64_t total = distribution_total_at(player, i);
        for (; rival_count > distribution_count_up_to(rival, total); rival_count--) {
            float_copy_across(theirs, distribution_chance_at(rival, rival_count - 1));
            float_add(rival_ahead, theirs);
        }
        float_copy_across(ours, distribution_chance_at(player, i));
        float_add_products(floats_at(all, DUEL_LOSE), ours, rival_ahead, 1);
        get_answer(theirs, rival, total, DRAWS_EXACTLY);
        float_add_products(floats_at(all, DUEL_TIE), ours, theirs, 1);

        floats_set_zero(theirs, 1);
        if (total > 0)
            get_answer(theirs, rival, total - 1, DRAWS_PROBABILITY);
        float_add(theirs, rival_bust);
        float_add_products(floats_at(all, DUEL_WIN), ours, theirs, 1);
    }
    return (struct duel){.chances = all,
                         .good_bits = MIN(player->good_bits, rival->good_bits) - LOST_BITS};
}
