/*
 * The New 21 Game: draw from 1..max_pts while the total is below k. Real answers are correctly
 * rounded for all arguments below 2^63, at a cost that depends on the precision alone.
 */
#pragma once

#include "solver/memo.h"
#include "solver/new21/game.h"
#include "solver/solver.h"
#include "solver/value/decimal.h"

/* Fills answers[i] for each bit i of `wanted`. */
void new21_solve(struct new21_game game, unsigned wanted, struct precision precision,
                 struct memo_view *memo, struct value answers[NEW21_REAL_ANSWERS]);
