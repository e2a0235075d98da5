#include "marking/loader.h"

#include <stdlib.h>

#include "base/packing.h"
#include "binding/arguments.h"
#include "binding/match.h"
#include "binding/opening.h"
#include "binding/second_header.h"

enum { BLOCK_SIZE = 64 << 10 };

static void match(const struct header_rules *rules, struct matcher *matcher)
{
    keys_match_of_questions(rules->context, matcher);
    match_parameters(matcher);
}

void loader_init(struct loader *loader, struct bank *bank, const struct settings *settings)
{
    *loader = (struct loader){
        .bank = bank,
        /* What the task says of its input's format is about the replies alone. */
        .read = {.paths = settings->files.read.paths, .rows_may_differ = true},
        .rules = rules_for_queries(&settings->queries),
    };
    loader->rules.match = match;
    loader->rules.context = settings;
}

void loader_clear(struct loader *loader)
{
    map_clear(&loader->headers);
    free(loader->files.items);
}

/* One file, while it is read. */
struct reading {
    struct loader *loader;
    struct reader *reader;
    struct outcome *outcome;
    uint32_t header; /* of the next row */

    struct block block;
    struct rows rows;
    uint64_t lines; /* above the block */
};

static bool take_heading(struct reading *reading, struct heading heading)
{
    struct loader *loader = reading->loader;
    struct buffer spelling = {0};
    pack_count(&spelling, heading.comma_groups);
    pack_count(&spelling, heading.hidden_count);
    for (size_t i = 0; i < heading.names.count; i++)
        pack_sized(&spelling, heading.names.at[i]);
    const uint64_t *known = map_find(&loader->headers, buffer_text(&spelling));
    const bool is_new = !known;
    reading->header = (uint32_t)(is_new ? loader->bank->headers.count : *known);
    map_put(&loader->headers, buffer_text(&spelling), reading->header);
    buffer_clear(&spelling);
    if (!is_new)
        return true;

    struct error *error = &reading->outcome->error;
    struct columns columns;
    if (columns_match(&columns, &loader->rules, heading, error))
        return bank_add_header(loader->bank, columns, error);
    columns_clear(&columns);
    return false;
}

static bool follow_own_names(struct reading *reading, size_t index)
{
    const struct own_names *names = reading->rows.own_names.items + index;
    if (index > 0 && own_names_are_shared(names - 1, names))
        return true;
    return take_heading(reading, heading_of_row(&reading->rows, names));
}

static const char *name_file_of(const struct loader *loader, uint32_t question)
{
    const struct loaded_file *file = loader->files.items + loader->files.count - 1;
    while (file->first_question > question)
        file--;
    return file->name;
}

static bool check_key(const struct loader *loader, struct question_key key, struct error *error)
{
    const struct bank *bank = loader->bank;
    if (key.id.size == 0)
        return fail(error, "this question has no id");
    const bool has_set = key.set.size > 0;
    if (bank->entries.count > 0 && has_set != bank->has_sets)
        return fail(error, "this question has %s set, unlike the first in %.400s",
                    has_set ? "a" : "no", name_file_of(loader, 0));
    const uint32_t twin = bank_find(bank, key);
    if (twin == NO_QUESTION)
        return true;

    struct buffer name = {0};
    buffer_add_quoted(&name, key.id);
    if (has_set) {
        buffer_add_string(&name, " of the set ");
        buffer_add_quoted(&name, key.set);
    }
    error_set(error, NOWHERE, "the id %s is given twice, first in %.400s%s", buffer_string(&name),
              name_file_of(loader, twin),
              has_set ? "" : "; a column called set would tell them apart");
    buffer_clear(&name);
    return false;
}

/* A query that is bad costs only its replies. A row that cannot be told by its id fails all. */
static bool add_row(struct reading *reading, size_t index)
{
    struct bank *bank = reading->loader->bank;
    const struct rows *rows = &reading->rows;
    struct error *error = &reading->outcome->error;
    const struct row *source = &rows->list.items[index];
    if (source->flaw)
        return fail(error, "%s", rows_explain_flaw(rows, source));
    if (rows->own_names.count > 0 && !follow_own_names(reading, index))
        return false;

    const struct bank_header *header = bank->headers.items[reading->header];
    const struct columns *columns = &header->columns;
    struct result_row row = {.source = source, .cells = rows_cells(rows, source)};
    if (row.cells.count > columns->names.count)
        return fail(error, "the row has more cells than the header has columns");
    if (rows->types.size > 0) {
        row.types = rows->types.bytes + source->first_cell;
        row.cells.count = MIN(row_width(source), columns->names.count);
    }
    const struct question_key key = question_key_of(header->keys, &row);
    const bool may_be_header = key.id.size > 0 && !is_digit(*key.id.bytes);
    if (may_be_header && is_second_header(&reading->loader->rules, columns, row.cells))
        return fail(error, SECOND_HEADER);
    if (!check_key(reading->loader, key, error))
        return false;
    return bank_add(bank, key, reading->header, &row, error);
}

static uint64_t line_of(const struct reading *reading, size_t origin)
{
    const struct reader *reader = reading->reader;
    return reading->lines + reader->methods->lines_before(reader, &reading->block, origin) + 1;
}

static bool read_block(struct reading *reading)
{
    struct reader *reader = reading->reader;
    struct error *error = &reading->outcome->error;
    if (!reader->methods->take(reader, &reading->block, BLOCK_SIZE, error) ||
        !reader->methods->split(reader, &reading->block, &reading->rows, error) ||
        !reader_flag_total(reader, &reading->block, &reading->rows, error)) {
        error_move_down(error, reading->lines);
        return false;
    }
    for (size_t i = 0; i < reading->rows.list.count; i++) {
        if (!add_row(reading, i)) {
            error->position = AT_LINE(line_of(reading, reading->rows.list.items[i].origin));
            return false;
        }
    }
    reading->lines += reading->block.lines;
    return true;
}

static bool read_header(struct reading *reading)
{
    struct columns columns = {0};
    bool may_lack_queries; /* which its rows will then show */
    bool is_read = opening_find_columns(reading->reader, &reading->loader->rules, &columns,
                                        &may_lack_queries, reading->outcome);
    const struct rows *above = &reading->reader->rows_above;
    if (is_read && above->list.count > 0)
        is_read = fail_at(&reading->outcome->error, AT_LINE(above->list.items->origin), "%s",
                          rows_explain_flaw(above, above->list.items));
    const struct heading heading = {
        .names = columns.names,
        .hidden_count = columns.hidden_count,
        .comma_groups = columns.style.comma_groups,
    };
    if (is_read && !reading->reader->rows_differ)
        is_read = take_heading(reading, heading);
    columns_clear(&columns);
    reading->lines = reading->reader->lines_skipped;
    return is_read;
}

bool loader_read(struct loader *loader, struct reader *reader, struct outcome *outcome)
{
    const struct loaded_file file = {.name = outcome->input,
                                     .first_question = loader->bank->entries.count};
    ARRAY_PUSH(loader->files, file);
    struct reading reading = {.loader = loader, .reader = reader, .outcome = outcome};
    bool is_read = read_header(&reading);
    while (is_read && !reading.block.last)
        is_read = read_block(&reading);
    block_clear(&reading.block);
    rows_clear(&reading.rows);
    return is_read;
}
