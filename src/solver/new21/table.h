/* New 21 for small dice, from a memoized table. */
#pragma once

#include "solver/memo.h"
#include "solver/new21/game.h"
#include "solver/real/ball.h"

/* Encloses the answers but for the expected total. False if a table would not pay. */
bool new21_look_up(struct new21_game game, unsigned wanted, struct memo_view *memo,
                   struct ball answers[NEW21_REAL_ANSWERS]);
