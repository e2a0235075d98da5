/* Reads a grid as if it were a file. A block holds the values of its rows, side by side. */
#include "formats/grid/grid.h"

#include "formats/format.h"

struct grid_reader {
    struct reader reader;
    const struct grid *grid;
    uint64_t rows_taken;
    struct dial {
        size_t range;
        uint64_t index; /* within the range */
    } dials[MAX_AXES];
};

/* True if the dial came full circle, so that the next must turn too. */
static bool turn(struct dial *dial, const struct grid_axis *axis)
{
    if (++dial->index < axis->ranges[dial->range].count)
        return false;
    *dial = (struct dial){(dial->range + 1) % axis->range_count};
    return dial->range == 0;
}

static bool take(struct reader *base, struct block *block, size_t size, struct error *error)
{
    (void)error;
    struct grid_reader *reader = (struct grid_reader *)base;
    const struct grid *grid = reader->grid;
    block->lines = LESSER(size / 16 + 1, grid->row_count - reader->rows_taken);
    uint64_t *out =
        (uint64_t *)buffer_reserve(&block->notes, block->lines * grid->axis_count * sizeof *out);
    for (uint64_t row = 0; row < block->lines; row++) {
        for (size_t i = 0; i < grid->axis_count; i++) {
            const struct grid_range *range = &grid->axes[i].ranges[reader->dials[i].range];
            *out++ = range->first + reader->dials[i].index * range->step;
        }
        for (size_t i = grid->axis_count; i-- > 0 && turn(&reader->dials[i], &grid->axes[i]);)
            continue;
    }
    reader->rows_taken += block->lines;
    block->last = reader->rows_taken == grid->row_count;
    block->progress = (double)reader->rows_taken / (double)grid->row_count;
    return true;
}

static bool split(const struct reader *reader, struct block *block, struct rows *rows,
                  struct error *error)
{
    (void)error;
    const size_t width = reader->names.count;
    char *end = rows_restart(rows, block->lines * width * MAX_DIGITS);
    rows->wholes = (const uint64_t *)block->notes.bytes;
    for (size_t row = 0; row < block->lines; row++) {
        for (size_t i = 0; i < width; i++) {
            const char *start = end;
            end = write_digits(end, rows->wholes[row * width + i]);
            ARRAY_PUSH(rows->cells, (struct text){start, (size_t)(end - start)});
        }
        rows_add(rows, rows->cells.items + row * width, width, row, 0);
    }
    return true;
}

static uint64_t lines_before(const struct reader *reader, const struct block *block, size_t origin)
{
    (void)reader, (void)block;
    return origin;
}

static struct reader *open_reader(struct input *input, const struct read_settings *settings,
                                  struct error *error)
{
    (void)error;
    static const struct reader_methods methods = {take, split, lines_before};
    struct grid_reader *reader = memory_zeroed(1, sizeof *reader);
    /* A row's line is the one that it has in the result, below the header. */
    *reader = (struct grid_reader){{&methods, input, settings->names, .lines_skipped = 1},
                                   settings->grid};
    return &reader->reader;
}

const struct format grid_format = {"grid", 0, open_reader};
