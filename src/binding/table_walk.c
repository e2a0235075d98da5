#include "binding/table_walk.h"

#include "binding/opening.h"
#include "io/read_ahead.h"

struct walk {
    const struct table_visitor *visitor;
    struct reader *reader;
    struct outcome *outcome;
    size_t width; /* of the heading */

    const struct table_block *current;
    uint64_t lines; /* above the block */
};

static bool take_heading(struct walk *walk, struct heading heading)
{
    walk->width = heading.names.count;
    return walk->visitor->take_heading(walk->visitor->context, heading, &walk->outcome->error);
}

static bool follow_own_names(struct walk *walk, size_t index)
{
    const struct own_names *names = walk->current->rows.own_names.items + index;
    if (index > 0 && own_names_are_shared(names - 1, names))
        return true;
    return take_heading(walk, heading_of_row(&walk->current->rows, names));
}

static bool take_row(struct walk *walk, size_t index)
{
    const struct rows *rows = &walk->current->rows;
    struct error *error = &walk->outcome->error;
    const struct row *source = &rows->list.items[index];
    if (source->flaw)
        return fail(error, "%s", rows_explain_flaw(rows, source));
    if (rows->own_names.count > 0 && !follow_own_names(walk, index))
        return false;

    struct result_row row = {.source = source, .cells = rows_cells(rows, source)};
    if (row.cells.count > walk->width)
        return fail(error, "the row has more cells than the header has columns");
    if (rows->types.size > 0) {
        row.types = rows->types.bytes + source->first_cell;
        row.cells.count = MIN(row_width(source), walk->width);
    }
    return walk->visitor->take_row(walk->visitor->context, &row, error);
}

static uint64_t line_of(const struct walk *walk, size_t origin)
{
    const struct reader *reader = walk->reader;
    return walk->lines + reader->methods->lines_before(reader, &walk->current->block, origin) + 1;
}

static bool take_block(struct walk *walk)
{
    const struct table_block *current = walk->current;
    struct error *error = &walk->outcome->error;
    if (current->has_failed) {
        *error = current->error;
        error_move_down(error, walk->lines);
        return false;
    }
    for (size_t i = 0; i < current->rows.list.count; i++) {
        if (!take_row(walk, i)) {
            error->position = AT_LINE(line_of(walk, current->rows.list.items[i].origin));
            return false;
        }
    }
    walk->lines += current->block.lines;
    return true;
}

static bool read_header(struct walk *walk)
{
    struct columns columns = {0};
    bool may_lack_queries; /* which its rows will then show */
    bool is_read = opening_find_columns(walk->reader, &walk->visitor->rules, &columns,
                                        &may_lack_queries, walk->outcome);
    const struct rows *above = &walk->reader->rows_above;
    if (is_read && above->list.count > 0)
        is_read = fail_at(&walk->outcome->error, AT_LINE(above->list.items->origin), "%s",
                          rows_explain_flaw(above, above->list.items));
    const struct heading heading = {
        .names = columns.names,
        .hidden_count = columns.hidden_count,
        .comma_groups = columns.style.comma_groups,
    };
    if (is_read && !walk->reader->rows_differ)
        is_read = take_heading(walk, heading);
    columns_clear(&columns);
    walk->lines = walk->reader->lines_skipped;
    return is_read;
}

bool table_walk(const struct table_visitor *visitor, struct reader *reader, struct outcome *outcome)
{
    struct walk walk = {.visitor = visitor, .reader = reader, .outcome = outcome};
    if (!read_header(&walk))
        return false;
    struct read_ahead *ahead = read_ahead_open(reader, visitor->may_read_ahead);
    bool is_read;
    do {
        walk.current = read_ahead_next(ahead);
        is_read = take_block(&walk);
    } while (is_read && !walk.current->block.last);
    read_ahead_close(ahead);
    return is_read;
}
