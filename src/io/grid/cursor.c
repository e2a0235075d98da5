#include "io/grid/cursor.h"

#include <assert.h>

const uint64_t *grid_cursor_move(struct grid_cursor *cursor, uint64_t row)
{
    const struct grid *grid = cursor->walk.grid;
    if (grid->is_sampled)
        return grid->sample + row * grid->axis_count;

    /* The grid has been counted, so every row is within reach. */
    cursor->walk.effort = 0;
    if (!cursor->is_on_row || row < cursor->row) {
        walk_to_row(&cursor->walk, row);
    } else if (row == cursor->row + 1) {
        const bool has_next = walk_to_next(&cursor->walk);
        assert(has_next);
    } else if (row > cursor->row) {
        walk_skip(&cursor->walk, row - cursor->row);
    }
    cursor->is_on_row = true;
    cursor->row = row;
    return cursor->walk.values;
}
