/* Going through a grid's rows in their order. */
#pragma once

#include "base/error.h"
#include "io/grid/grid.h"

/* The values of one range, given those of the earlier axes. */
struct span {
    uint64_t first, step, count;
};

struct span grid_span(const struct grid *grid, size_t axis, size_t range, const uint64_t *values);

/* Begin with {.grid = ...}. */
struct walk {
    const struct grid *grid;
    uint64_t values[MAX_AXES];
    struct dial {
        size_t range;
        uint64_t index;
        struct span span;
    } dials[MAX_AXES];
    uint64_t effort; /* values that were tried one by one, and gave no row of their own */
};

enum { MAX_EFFORT = 20000000 };

#define TOO_INTRICATE                                                                              \
    "the grid has too many values to try one by one; narrow the ranges that later ones depend on"

/* Both are false at the grid's end, and once the effort is past its limit. */
bool walk_to_first(struct walk *walk);
bool walk_to_next(struct walk *walk);

/* For a grid that has been counted: goes to a row by its number, or so many rows on. */
void walk_to_row(struct walk *walk, uint64_t row);
void walk_skip(struct walk *walk, uint64_t count);

/* Sets the row count. */
bool grid_count(struct grid *grid, struct error *error);

/* Moves each value down to the nearest that the grid has, or else up. False if that is no row. */
bool grid_fit(const struct grid *grid, uint64_t *values);
