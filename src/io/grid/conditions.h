/* Working out, before any row is made, which values of an axis can lead to one. */
#pragma once

#include "base/memory.h"
#include "io/grid/grid.h"

/* What it finds belongs to `pool`. */
void grid_prepare(struct grid *grid, struct pool *pool);
