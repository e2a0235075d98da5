/* New 21 in double-double balls: by the closed sums for few windows, by the limits for many. */
#pragma once

#include "solver/memo.h"
#include "solver/new21/game.h"
#include "solver/real/ball.h"

/* Encloses the answers in double-double arithmetic, though perhaps too loosely to round. */
void new21_enclose(struct new21_game game, unsigned wanted, struct memo_view *memo,
                   struct ball answers[NEW21_REAL_ANSWERS]);
