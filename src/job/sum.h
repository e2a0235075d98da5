/*
 * The values in a grid: expressions that come to a sum of a number and multiples of earlier keys.
 */
#pragma once

#include "base/error.h"
#include "io/grid/grid.h"
#include "io/rows.h"

/* `keys` names the earlier axes. An empty name is one that cannot be part of a sum. */
bool sum_read(struct text text, struct cells keys, struct linear *sum, struct error *error);

bool sum_is_constant(const struct linear *sum);
