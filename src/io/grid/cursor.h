/* A grid's rows by their numbers, whether it is sampled or not. Going forwards is quickest. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "io/grid/walk.h"

/* Begin with {.walk.grid = ...}. */
struct grid_cursor {
    struct walk walk;
    bool is_on_row;
    uint64_t row;
};

/* The values of a row, which last until the next call. */
const uint64_t *grid_cursor_move(struct grid_cursor *cursor, uint64_t row);
