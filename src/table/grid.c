/* The source for grids. A block is only a run of row numbers, so the workers do the generating. */
#include "table/grid.h"

#include "table/source.h"

/* Where an axis stands. */
struct dial {
    const struct grid_range *range;
    uint64_t index; /* within the range */
    struct text cell;
};

static struct dial dial_at(const struct grid_axis *axis, uint64_t index)
{
    const struct grid_range *range = axis->ranges;
    for (size_t count = axis->range_count; count > 1; count -= count / 2)
        range += range[count / 2].values_before <= index ? count / 2 : 0;
    return (struct dial){.range = range, .index = index - range->values_before};
}

/* True if the dial came full circle, so that the next must turn too. */
static bool turn(struct dial *dial, const struct grid_axis *axis)
{
    dial->cell.size = 0;
    if (++dial->index < dial->range->count)
        return false;
    dial->index = 0;
    if (++dial->range < axis->ranges + axis->range_count)
        return false;
    dial->range = axis->ranges;
    return true;
}

static bool take(struct source *source, struct block *block, size_t size, struct error *error)
{
    (void)error;
    const uint64_t total = source->grid->row_count;
    block->first_row = source->next_row;
    block->row_count = LESSER(size / 16 + 1, total - source->next_row);
    source->next_row += block->row_count;
    block->last = source->next_row == total;
    block->progress = (double)source->next_row / (double)total;
    return true;
}

static bool split(const struct source *source, const struct block *block, struct rows *rows,
                  struct error *error)
{
    (void)error;
    const struct grid *grid = source->grid;
    struct dial dials[MAX_PARAMETERS];
    uint64_t rest = block->first_row;
    for (size_t i = grid->axis_count; i-- > 0; rest /= grid->axes[i].value_count)
        dials[i] = dial_at(&grid->axes[i], rest % grid->axes[i].value_count);

    char *end = rows_restart(rows, block->row_count * grid->axis_count * MAX_DIGITS);
    for (size_t place = 0; place < block->row_count; place++) {
        for (struct dial *dial = dials; dial < dials + grid->axis_count; dial++) {
            if (dial->cell.size == 0) {
                dial->cell.bytes = end;
                end = write_digits(end, dial->range->first + dial->index * dial->range->step);
                dial->cell.size = (size_t)(end - dial->cell.bytes);
            }
            ARRAY_PUSH(rows->cells, dial->cell);
        }
        rows_add(rows, rows->cells.items + place * grid->axis_count, grid->axis_count, place,
                 RECORD_WHOLE);
        for (size_t i = grid->axis_count; i-- > 0 && turn(&dials[i], &grid->axes[i]);)
            continue;
    }
    return true;
}

static uint64_t lines_before(const struct source *source, const struct block *block, size_t place)
{
    (void)source;
    (void)block;
    return place;
}

struct source source_of_grid(const struct grid *grid)
{
    static const struct source_methods methods = {take, split, lines_before};
    /* A row's line is the one that it has in the result, below the header. */
    return (struct source){.methods = &methods, .lines_skipped = 1, .grid = grid};
}
