/* Which totals can occur. A k plays like k - 1 unless the total k - 1 can. */
#pragma once

#include "solver/draws/game.h"

/* Sets bit i if the total may come to i above the hand's, as far as the game's k lets it. */
void rises_find(mpz_ptr rises, const struct draws_game *game);

static inline bool rises_set_k_apart(mpz_srcptr rises, uint64_t held, uint64_t k)
{
    return k == 0 || (k > held && mpz_tstbit(rises, k - 1 - held));
}
