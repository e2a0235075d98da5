/* A block's notes hold the values of its rows, side by side. */
#include "io/grid/reader.h"

#include <assert.h>

/* About what a row would take in a file, by which a block's size is turned into rows. */
enum { ROW_SIZE = 16 };

struct grid_reader {
    struct reader reader;
    const struct grid *grid;
    struct grid_slice slice;
    uint64_t next;
};

struct grid_slice grid_slice_of(struct grid_cursor *cursor, uint64_t index, uint64_t size)
{
    const uint64_t first = index * size;
    const uint64_t left = cursor->walk.grid->row_count - first;
    return (struct grid_slice){.cursor = cursor, .first = first, .end = first + MIN(size, left)};
}

static bool take(struct reader *reader, struct block *block, size_t size, struct error *error)
{
    (void)error;
    struct grid_reader *own = (struct grid_reader *)reader;
    const struct grid_slice slice = own->slice;
    const size_t width = own->grid->axis_count;
    const size_t *column_axes = own->grid->column_axes;
    block->lines = MIN(size / ROW_SIZE + 1, slice.end - own->next);
    uint64_t *out = (uint64_t *)buffer_reserve(&block->notes, block->lines * width * sizeof *out);
    for (uint64_t row = 0; row < block->lines; row++) {
        const uint64_t *values = grid_cursor_move(slice.cursor, own->next + row);
        for (size_t i = 0; i < width; i++)
            *out++ = values[column_axes[i]];
    }
    own->next += block->lines;
    block->last = own->next == slice.end;
    block->progress = (double)(own->next - slice.first) / (double)(slice.end - slice.first);
    return true;
}

static bool has_only_numbers(const struct grid *grid)
{
    for (size_t i = 0; i < grid->axis_count; i++)
        if (grid->axes[i].has_texts)
            return false;
    return true;
}

/* Numbers are laid out as a line of CSV has them, so that a writer can copy a row whole. */
static bool split(const struct reader *reader, struct block *block, struct rows *rows,
                  struct error *error)
{
    (void)error;
    const struct grid *grid = ((const struct grid_reader *)reader)->grid;
    const size_t width = grid->axis_count;
    const uint64_t *values = (const uint64_t *)block->notes.bytes;
    char *room = rows_restart(rows, block->lines * width * (MAX_DIGITS + 1));
    if (has_only_numbers(grid)) {
        rows->wholes = values;
        rows->verbatim_delimiter = ',';
    }
    const struct grid_axis *axes[MAX_AXES];
    for (size_t i = 0; i < width; i++)
        axes[i] = &grid->axes[grid->column_axes[i]];
    for (size_t row = 0; row < block->lines; row++) {
        for (size_t i = 0; i < width; i++) {
            const struct grid_axis *axis = axes[i];
            const struct text cell = grid_spell(axis, values[row * width + i], room);
            ARRAY_PUSH(rows->cells, cell);
            if (!axis->has_texts) {
                room += cell.size;
                *room++ = ',';
            }
        }
        rows_add(rows, rows->cells.items + row * width, width, row, 0);
    }
    return true;
}

static uint64_t lines_before(const struct reader *reader, const struct block *block, size_t origin)
{
    (void)reader;
    (void)block;
    return origin;
}

struct reader *grid_open(struct grid_slice slice)
{
    static const struct reader_methods methods = {
        .take = take, .split = split, .lines_before = lines_before};
    const struct grid *grid = slice.cursor->walk.grid;
    assert(slice.first < slice.end && slice.end <= grid->row_count);
    struct grid_reader *own = memory_zeroed(1, sizeof *own);
    own->reader = (struct reader){
        .methods = &methods,
        .names = {.at = grid->column_names, .count = grid->axis_count},
        .lines_skipped =
            1, /* a row's line is the one that it has in the result, below the header */
    };
    own->grid = grid;
    own->slice = slice;
    own->next = slice.first;
    return &own->reader;
}
