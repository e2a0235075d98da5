/*
 * The header is the first line that names the parameters. A line of one cell is only a title, if a
 * wider one names them before any query comes.
 */
#include "binding/header.h"

#include "binding/match.h"

enum { MAX_HEADER_ROWS = 50 };

/* All zeros is none. */
struct candidate {
    struct peek peek;
    struct columns columns;
    size_t width; /* without the empty cells at its end */
    size_t end;   /* of its last line, where merged cells give it several */
};

struct search {
    struct reader *reader;
    const struct header_rules *rules;
    struct error *error;
    struct candidate header;
    size_t offsets[MAX_HEADER_ROWS], row_count;

    /* For the message, if there is no header. */
    struct peek nearest;
    size_t nearness;
    uint64_t unreadable_line, too_wide_line;
};

static bool look(struct search *search, size_t way, size_t offset, struct peek *peek)
{
    *peek = (struct peek){.way = way, .offset = offset};
    return search->reader->methods->look(search->reader, peek, search->error);
}

/* Takes `better` over, and leaves it none. */
static void replace(struct candidate *candidate, struct candidate *better)
{
    columns_clear(&candidate->columns);
    *candidate = *better;
    *better = (struct candidate){0};
}

/* Keeps the row that has come nearest to a header: by the columns found, and then by its width. */
static void note_if_nearest(struct search *search, const struct candidate *candidate)
{
    const size_t found = (size_t)candidate->columns.found_count;
    const size_t nearness = found * (MAX_COLUMNS + 1) + candidate->width;
    if (nearness > search->nearness) {
        search->nearest = candidate->peek;
        search->nearness = nearness;
    }
}

/* Makes the row the `best` way to read its line, if it is a header and has more cells. */
static void try_as_header(struct search *search, const struct peek *row, struct candidate *best)
{
    struct candidate tried = {.peek = *row, .width = row->cells.count, .end = row->end};
    const struct heading heading = {.names = row->cells, .comma_groups = row->comma_groups};
    /* A header that cannot serve is still the header. It fails once it is chosen. */
    (void)columns_match(&tried.columns, search->rules, heading, &(struct error){0});
    note_if_nearest(search, &tried);
    if (columns_are_header(&tried.columns) && tried.width > best->width)
        replace(best, &tried);
    columns_clear(&tried.columns);
}

/* Reads the row at `offset` as a header, in each way. Sets the end of `best` in any case. */
static bool examine(struct search *search, size_t offset, struct candidate *best)
{
    bool has_cells = false;
    struct peek row = {0};
    for (size_t way = 0; way < search->reader->way_count; way++) {
        if (!look(search, way, offset, &row))
            return false;
        if (row.cells.count > 0)
            has_cells = true;
        if (row.too_wide && !search->too_wide_line)
            search->too_wide_line = row.line;
        try_as_header(search, &row, best);
        /* A title in quotes spans its lines only under the file's true delimiter. */
        if (best->width == 0)
            best->end = MAX(best->end, row.end);
    }
    if (!has_cells && !search->unreadable_line)
        search->unreadable_line = row.line;
    return true;
}

/* True if `a` has a column for each parameter and claim that `b` has one for. */
static bool finds_all_of(const struct columns *a, const struct columns *b)
{
    for (size_t i = 0; i < b->binding_count; i++)
        for (int j = 0; j < b->bindings[i].puzzle->parameter_count; j++)
            if (b->bindings[i].columns[j] != NOT_FOUND && a->bindings[i].columns[j] == NOT_FOUND)
                return false;
    return a->found_count >= b->found_count;
}

/* True if merged cells make the row a second tier of the header. */
static bool is_tier(const struct candidate *header, const struct peek *row)
{
    return row->is_continued && row->offset == header->end;
}

/* For a line that names the parameters too. A second tier may only repeat them, or name more. */
static void weigh(struct candidate *header, struct candidate *later)
{
    if (header->width == 0 || (header->width == 1 && later->width > 1)) {
        replace(header, later);
    } else if (is_tier(header, &later->peek)) {
        if (finds_all_of(&header->columns, &later->columns))
            header->end = later->end;
        else if (finds_all_of(&later->columns, &header->columns))
            replace(header, later);
    }
}

static bool is_settled(const struct search *search, const struct peek *next_row)
{
    const struct candidate *header = &search->header;
    if (header->width == 0)
        return false;
    if (header->width > 1 && !is_tier(header, next_row))
        return true;
    return search->rules->is_query(&header->columns, next_row->cells);
}

/* Goes down the rows, until no later one could be the header. */
static bool choose(struct search *search)
{
    struct candidate *header = &search->header;
    size_t offset = 0;
    while (search->row_count < MAX_HEADER_ROWS) {
        struct peek row;
        if (!look(search, header->peek.way, offset, &row))
            return false;
        const bool table_has_ended = row.end == row.offset;
        if (table_has_ended || is_settled(search, &row))
            break;
        search->offsets[search->row_count++] = row.offset;

        struct candidate line = {0};
        const bool is_examined = examine(search, row.offset, &line);
        offset = line.end;
        if (line.width > 0)
            weigh(header, &line);
        columns_clear(&line.columns);
        if (!is_examined)
            return false;
    }
    return true;
}

static bool match(struct search *search, struct peek *header, struct columns *columns,
                  struct error *error)
{
    /* Its cells have not outlasted the looks since. */
    if (!look(search, header->way, header->offset, header))
        return false;
    const struct heading heading = {.names = header->cells, .comma_groups = header->comma_groups};
    return columns_match(columns, search->rules, heading, error);
}

static bool fail_with_advice(struct search *search, uint64_t line, const struct error *mismatch,
                             const char *advice)
{
    const char *scope = search->row_count == MAX_HEADER_ROWS ? " in the first 50 records" : "";
    return fail_at(search->error, AT_LINE(line), "no header%s: %.700s%s", scope, mismatch->message,
                   advice);
}

/* The matches here are made only for their messages. */
static bool fail_without_header(struct search *search, struct columns *columns)
{
    if (search->too_wide_line > 0)
        return fail_at(search->error, AT_LINE(search->too_wide_line), TOO_WIDE);
    struct error mismatch = {0};
    if (search->reader->advice) {
        (void)columns_match(columns, search->rules, (struct heading){0}, &mismatch);
        return fail_with_advice(search, 0, &mismatch, search->reader->advice);
    }

    (void)match(search, &search->nearest, columns, &mismatch);
    const bool is_partial = columns->found_count > 0 || columns->lacks_only_named;
    if (is_partial && search->nearest.cells.count > 0)
        return fail_at(search->error, AT_LINE(search->nearest.line), "%.900s", mismatch.message);
    if (search->unreadable_line > 0)
        return fail_with_advice(search, search->unreadable_line, &mismatch,
                                "; if this line is the header, mend its quotes");
    if (search->reader->table_name)
        return fail_with_advice(search, 0, &mismatch, "; see the keys columns, sheet and header");
    return fail_with_advice(
        search, 0, &mismatch,
        "; see the keys columns, delimiter and header, or format if it is not CSV");
}

static bool keep_queries_above(struct search *search)
{
    const struct candidate *header = &search->header;
    for (size_t i = 0; search->offsets[i] < header->peek.offset; i++) {
        struct peek row;
        if (!look(search, header->peek.way, search->offsets[i], &row))
            return false;
        if (search->rules->is_query(&header->columns, row.cells))
            reader_keep_above(search->reader, &row);
    }
    return true;
}

/* True if the cells without their first are a query, and leave no more parameters empty. */
static bool looks_like_named_query(const struct header_rules *rules, const struct columns *columns,
                                   struct cells cells)
{
    if (cells.count == 0)
        return false;
    const struct cells rest = {.at = cells.at + 1, .count = cells.count - 1};
    for (size_t i = 0; i < columns->binding_count; i++)
        FOR_EACH(column, columns->bindings[i].read_columns)
            if (cell_at(cells, (size_t)*column).size > 0 &&
                cell_at(rest, (size_t)*column).size == 0)
                return false;
    return rules->is_query(columns, rest);
}

/*
 * R names each row in a first cell that its header lacks. A row that ends in an empty cell would
 * then be answered from the wrong columns, where the others are only bad.
 */
static bool check_for_row_names(struct search *search)
{
    const struct candidate *header = &search->header;
    struct peek row = {.end = header->end};
    bool would_answer = false;
    int count = 0;
    for (; count < MAX_HEADER_ROWS; count++) {
        if (!look(search, header->peek.way, row.end, &row))
            return false;
        if (row.end == row.offset)
            break;
        if (row.width != header->peek.width + 1)
            return true;
        if (count == 0 && !looks_like_named_query(search->rules, &header->columns, row.cells))
            return true;
        if (row.cells.count <= header->width)
            would_answer = true;
    }
    if (!would_answer && count < MAX_HEADER_ROWS)
        return true;
    return fail_at(search->error, AT_LINE(header->peek.line),
                   "every row has a cell more than the header; if the first is a row name, as R "
                   "writes it, begin the header with a delimiter, and otherwise end it with one");
}

static bool accept_header(struct search *search, struct columns *columns)
{
    struct candidate *header = &search->header;
    if (!match(search, &header->peek, columns, search->error)) {
        search->error->position.line = header->peek.line;
        return false;
    }
    if (!keep_queries_above(search) || !check_for_row_names(search))
        return false;
    header->peek.end = header->end;
    return search->reader->methods->begin(search->reader, &header->peek, search->error);
}

bool header_find(struct reader *reader, const struct header_rules *rules, struct columns *columns,
                 struct error *error)
{
    struct search search = {.reader = reader, .rules = rules, .error = error};
    bool is_found = choose(&search);
    if (is_found && search.header.width > 0)
        is_found = accept_header(&search, columns);
    else if (is_found)
        is_found = fail_without_header(&search, columns);
    columns_clear(&search.header.columns);
    return is_found;
}

/* True if one of the rows soon below the header looks like a query. */
static bool has_query_below(struct search *search)
{
    const struct candidate *header = &search->header;
    struct peek row = {.end = header->end};
    for (int i = 0; i < MAX_HEADER_ROWS; i++) {
        if (!look(search, header->peek.way, row.end, &row))
            return false;
        if (search->rules->is_query(&header->columns, row.cells))
            return true;
    }
    return false;
}

struct survey header_survey(struct reader *reader, const struct header_rules *rules)
{
    struct error ignored; /* header_find() meets it again */
    struct search search = {.reader = reader, .rules = rules, .error = &ignored};
    struct survey survey = {.has_header = true};
    if (reader_has_header(reader)) {
        survey.has_failed = !choose(&search);
        survey.has_header = search.header.width > 0;
        survey.nearness = search.nearness;
    } else {
        const struct heading heading = {.names = reader->names};
        (void)columns_match(&search.header.columns, rules, heading, &ignored);
    }
    if (survey.has_header && !survey.has_failed)
        survey.has_queries = has_query_below(&search);
    columns_clear(&search.header.columns);
    return survey;
}
