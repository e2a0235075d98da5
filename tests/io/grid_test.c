#include "io/grid/reader.h"
#include "io/grid/walk.h"

#include "../support/task.h"

/* Adds the cells of each row, with a space after each and a bar after the row. */
static void read_slice(struct grid_slice slice, struct buffer *out)
{
    struct reader *reader = grid_open(slice);
    struct block block = {0};
    struct rows rows = {0};
    struct error error;
    while (!block.last) {
        assert_true(reader->methods->take(reader, &block, random_of_any_size(8), &error));
        assert_true(reader->methods->split(reader, &block, &rows, &error));
        FOR_EACH(row, rows.list) {
            const struct cells cells = rows_cells(&rows, row);
            for (size_t i = 0; i < cells.count; i++)
                buffer_format(out, "%.*s ", TEXT_FORMAT(cells.at[i]));
            buffer_add_byte(out, '|');
        }
    }
    block_clear(&block);
    rows_clear(&rows);
    reader_close(reader);
}

TEST(a_grid_s_parts_are_the_rows_of_nested_loops_at_any_size)
{
    struct job job;
    struct error error;
    const struct text yaml =
        TEXT("tasks: [{puzzle: new21, output: a, grid: {k: 0..9:3, max_pts: [2, 5..6], n: k..7}}]");
    assert_true(job_parse(&job, yaml, "job.yaml", &error));
    struct buffer wanted = {0};
    const int dice[] = {2, 5, 6};
    for (int k = 0; k <= 9; k += 3)
        for (size_t die = 0; die < COUNT_OF(dice); die++)
            for (int n = k; n <= 7; n++)
                buffer_format(&wanted, "%d %d %d |", k, dice[die], n);

    const struct grid *grid = job.tasks->grid;
    for (uint64_t size = 1; size <= grid->row_count + 1; size++) {
        struct grid_cursor cursor = {.walk.grid = grid};
        struct buffer found = {0};
        for (uint64_t part = 0; part < grid_count_parts(grid, size); part++)
            read_slice(grid_slice_of(&cursor, part, size), &found);
        assert_string_equal(buffer_string(&found), buffer_string(&wanted));
        buffer_clear(&found);
    }
    buffer_clear(&wanted);
    job_clear(&job);
}

RUN_TESTS(cmocka_unit_test(a_grid_s_parts_are_the_rows_of_nested_loops_at_any_size))
