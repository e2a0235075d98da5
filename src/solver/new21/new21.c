#include "solver/new21/new21.h"

#include "base/bits.h"
#include "solver/new21/fast.h"
#include "solver/new21/precise.h"
#include "solver/real/rounding.h"

/* Fills the answers that are 0 or 1 on the face of it, and returns their bits. */
static unsigned settle_plain(struct new21_game game, struct value *answers)
{
    unsigned plain = 0;
    bool certain;
    if (new21_is_foregone(game, &certain)) {
        plain |= NEW21_CHANCES;
        round_zero_or_one(&answers[NEW21_PROBABILITY], certain);
        round_zero_or_one(&answers[NEW21_BUST], !certain);
    }
    if (game.k == 0 || game.n < game.k || game.n - game.k >= game.max_pts) {
        plain |= BIT(NEW21_EXACTLY);
        round_zero_or_one(&answers[NEW21_EXACTLY], game.k == 0 && game.n == 0);
    }
    if (game.k == 0) {
        plain |= BIT(NEW21_EXPECTED_DRAWS) | BIT(NEW21_EXPECTED_TOTAL);
        round_zero_or_one(&answers[NEW21_EXPECTED_DRAWS], false);
        round_zero_or_one(&answers[NEW21_EXPECTED_TOTAL], false);
    }
    return plain;
}

static bool approximate(const void *game, unsigned wanted, unsigned bits, mpfr_t *values)
{
    new21_approximate(*(const struct new21_game *)game, wanted, bits, values);
    return true;
}

void new21_solve(struct new21_game game, unsigned wanted, struct precision precision,
                 struct memo_view *memo, struct value answers[NEW21_REAL_ANSWERS])
{
    const unsigned plain = settle_plain(game, answers);
    wanted &= (BIT(NEW21_REAL_ANSWERS) - 1) & ~plain;
    if (!wanted)
        return;
    struct ball balls[NEW21_REAL_ANSWERS];
    new21_enclose(game, wanted, memo, balls);
    FOR_EACH_BIT(i, wanted)
        if (round_ball(&answers[i], balls[i], precision))
            wanted &= ~BIT(i);
    if (!wanted)
        return;
    const bool wants_mean = wanted & (BIT(NEW21_EXPECTED_DRAWS) | BIT(NEW21_EXPECTED_TOTAL));
    round_precisely(approximate, &game, NEW21_REAL_ANSWERS, wanted, wants_mean ? MAX_DIGITS : 0,
                    precision, answers);
}
