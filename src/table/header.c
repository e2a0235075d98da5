#include "table/header.h"

#include <stdlib.h>

#include "table/arguments.h"
#include "table/number.h"
#include "table/splitter.h"
#include "table/survey.h"

enum { MAX_HEADER_RECORDS = 50, MAX_HEADER_OFFSET = 16 << 20 };

/* A record, as one delimiter reads it. */
struct spot {
    size_t offset, size;
    char delimiter; /* 0 for no spot */
};

/* Nothing is consumed during the search, so that it can go back to any offset. */
struct search {
    struct input *input;
    const struct request *request;
    const char *delimiters;
    ARRAY(struct spot) candidates;
    struct header *header; /* holds the layout of one candidate at a time ... */
    struct spot adopted;   /* ... this one */
    struct spot favourite; /* the candidate that counts if no row is a valid query */
    bool favourite_uses_aliases;
    uint64_t faulty_line; /* of the first record whose quotes no delimiter can read */
    struct spot nearest;  /* to being a header, for the message if there is none */
    size_t nearest_score;
    struct record_copy scratch;
    struct error too_wide; /* has a line if some record was, under some delimiter */
};

static void clear_copy(struct record_copy *copy)
{
    buffer_clear(&copy->text);
    rows_clear(&copy->rows);
}

static uint64_t lines_above(const struct search *search, size_t offset)
{
    return count_line_ends(text_before(input_pending(search->input), offset));
}

/* Reads on until a byte at `offset` is pending, or the input has ended. */
static bool reach(struct search *search, size_t offset, struct error *error)
{
    while (offset >= input_pending(search->input).size && !input_ended(search->input))
        if (!input_read_more(search->input, error))
            return false;
    return true;
}

/* Sets the spot's size, and its cells: none if the record is blank, faulty or too wide. */
static bool read_record(struct search *search, struct spot *spot, struct record_copy *copy,
                        struct cells *cells, struct error *error)
{
    for (;;) {
        const struct text pending = input_pending(search->input);
        const struct text rest = text_from(pending, spot->offset);
        const struct record record = record_scan(rest, spot->delimiter, input_ended(search->input));
        const struct text text = text_before(rest, record.size);
        if (!record_check_size(text, error)) {
            error->position.line += lines_above(search, spot->offset);
            return false;
        }
        if (record.kind == RECORD_UNFINISHED) {
            if (!input_read_more(search->input, error))
                return false;
            continue;
        }

        spot->size = record.size;
        *cells = (struct cells){0};
        size_t place;
        if (record.kind != RECORD_WHOLE)
            return true;
        /* The input's window moves, so cells must not point into it. */
        copy->text.size = 0;
        buffer_add(&copy->text, text);
        struct rows *rows = &copy->rows;
        if (!split_records(buffer_text(&copy->text), NULL, 0, spot->delimiter, rows, &place,
                           &search->too_wide))
            search->too_wide.position.line = lines_above(search, spot->offset) + 1;
        else if (rows->list.count > 0)
            *cells = rows_cells(rows, rows->list.items);
        return true;
    }
}

static bool is_query(const struct layout *layout, struct cells cells)
{
    struct query query;
    struct buffer reason = {0};
    const bool valid =
        cells.count > 0 && arguments_read(layout, cells, RECORD_WHOLE, &query, &reason);
    buffer_clear(&reason);
    return valid;
}

/* Looser than is_query(): a number, any number, under some parameter. */
static bool looks_like_query(const struct layout *layout, struct cells cells)
{
    for (size_t i = 0; i < layout->binding_count; i++)
        for (size_t j = 0; j < layout->bindings[i].reading_count; j++)
            if (number_is_spelled(cell_at(cells, layout->bindings[i].readings[j].column)))
                return true;
    return false;
}

/* Lays the header out as `spot` has it. Its fault, if it has one, is in `verdict`. */
static bool adopt(struct search *search, struct spot spot, struct error *verdict)
{
    struct cells names;
    search->adopted = spot;
    return read_record(search, &spot, &search->header->record, &names, verdict) &&
           layout_match(&search->header->layout, search->request, names, spot.delimiter, verdict);
}

/*
 * The first valid query picks the header: the latest candidate that it suits. So a title that reads
 * "Players" gives way to the header, and the header does not give way to a bad row with a cell "N".
 */
static bool picks_header(struct search *search, size_t offset)
{
    struct error ignored; /* a record that is too long fails again when it is read as a row */
    for (size_t i = search->candidates.count; i-- > 0;) {
        const struct spot candidate = search->candidates.items[i];
        struct spot row = {.offset = offset, .delimiter = candidate.delimiter};
        struct cells cells;
        if (candidate.offset != search->adopted.offset ||
            candidate.delimiter != search->adopted.delimiter)
            adopt(search, candidate, &ignored);
        if (read_record(search, &row, &search->scratch, &cells, &ignored) &&
            is_query(&search->header->layout, cells)) {
            search->favourite = candidate;
            return true;
        }
    }
    return false;
}

static void add_candidate(struct search *search, struct spot spot, const struct layout *layout,
                          bool is_second_reading)
{
    ARRAY_PUSH(search->candidates, spot);
    const bool uses_aliases = layout->alias_count == layout->found_count;
    if (is_second_reading) {
        struct spot *last = &search->candidates.items[search->candidates.count - 1];
        last[0] = last[-1];
        last[-1] = spot;
    } else if (!uses_aliases || !search->favourite.delimiter || search->favourite_uses_aliases) {
        search->favourite = spot;
        search->favourite_uses_aliases = uses_aliases;
    }
}

/* Reads the record at `offset` under each delimiter, as a header. Sets its size. */
static bool examine(struct search *search, size_t offset, size_t *size, struct error *error)
{
    size_t longest = 0, header_size = 0, header_width = 0;
    bool has_cells = false;
    for (const char *delimiter = search->delimiters; *delimiter; delimiter++) {
        struct spot spot = {.offset = offset, .delimiter = *delimiter};
        struct cells cells;
        if (!read_record(search, &spot, &search->scratch, &cells, error))
            return false;
        /* A title in quotes spans its lines only under the file's true delimiter. */
        longest = GREATER(longest, spot.size);
        has_cells |= cells.count > 0;

        struct layout layout;
        struct error ignored;
        layout_match(&layout, search->request, cells, *delimiter, &ignored);
        /* The first delimiter that serves is tried first. "\tplayers" may yet be two columns. */
        if (layout_is_header(&layout) && cells.count > header_width) {
            add_candidate(search, spot, &layout, header_size > 0);
            header_size = spot.size;
            header_width = cells.count;
        }
        const size_t score = (size_t)layout.found_count * (MAX_COLUMNS + 1) + cells.count;
        if (score > search->nearest_score) {
            search->nearest = spot;
            search->nearest_score = score;
        }
    }
    if (!has_cells && !search->faulty_line)
        search->faulty_line = lines_above(search, offset) + 1;
    *size = header_size > 0 ? header_size : longest;
    return true;
}

/* Moves `offset` past lines that have only empty cells, which do not count as records. */
static bool skip_blank_lines(struct search *search, size_t *offset, struct error *error)
{
    for (size_t at = *offset; at < MAX_HEADER_OFFSET; at++) {
        if (!reach(search, at, error))
            return false;
        const struct text pending = input_pending(search->input);
        if (at < pending.size && is_line_end(pending.bytes[at]))
            *offset = at + 1;
        else if (at == pending.size ||
                 (pending.bytes[at] != ' ' && pending.bytes[at] != '\t' &&
                  !memchr(search->delimiters, pending.bytes[at], strlen(search->delimiters))))
            break;
    }
    return true;
}

static bool fail_without_header(struct search *search, bool gave_up, struct error *error)
{
    if (search->too_wide.position.line > 0) {
        *error = search->too_wide;
        return false;
    }
    const struct text pending = input_pending(search->input);
    const bool has_nul = memchr(pending.bytes, '\0', LESSER(pending.size, 4096));
    struct error mismatch;
    if (search->nearest.delimiter && !has_nul)
        adopt(search, search->nearest, &mismatch);
    else
        layout_match(&search->header->layout, search->request, (struct cells){0}, ',', &mismatch);

    const char *advice = "; see the keys columns, delimiter and header";
    struct position position = {0};
    if (has_nul) {
        advice = "; the file holds NUL bytes: if it is Unicode text, set encoding: UTF-16, and if "
                 "it is a workbook, save it as CSV";
    } else if (pending.size == 0) {
        advice = ", as the file is empty";
    } else if (search->faulty_line > 0 && search->header->layout.found_count == 0) {
        advice = "; if this line is the header, mend its quotes";
        position.line = search->faulty_line;
    }
    return fail_at(error, position, "no header%s: %.700s%s",
                   gave_up ? " in the first 50 records" : "", mismatch.message, advice);
}

static bool search_header(struct search *search, struct error *error)
{
    /* The record after the last that may be a header can still pick one. */
    size_t offsets[MAX_HEADER_RECORDS], count = 0;
    for (size_t offset = 0, size;; offset += size) {
        if (!skip_blank_lines(search, &offset, error))
            return false;
        if (offset == input_pending(search->input).size || picks_header(search, offset) ||
            offset >= MAX_HEADER_OFFSET || count == MAX_HEADER_RECORDS)
            break;
        offsets[count++] = offset;
        if (!examine(search, offset, &size, error))
            return false;
    }

    struct header *header = search->header;
    const struct spot found = search->favourite;
    if (!found.delimiter)
        return fail_without_header(search, count == MAX_HEADER_RECORDS, error);
    header->line = lines_above(search, found.offset) + 1;
    if (!adopt(search, found, error)) {
        error->position.line = header->line;
        return false;
    }

    for (size_t i = 0; i < count && offsets[i] < found.offset && !header->query_line; i++) {
        struct spot skipped = {.offset = offsets[i], .delimiter = found.delimiter};
        struct cells cells;
        if (read_record(search, &skipped, &search->scratch, &cells, error) &&
            looks_like_query(&header->layout, cells))
            header->query_line = lines_above(search, skipped.offset) + 1;
    }

    size_t end = found.offset + found.size;
    if (!reach(search, end, error))
        return false;
    end += text_starts_with(text_from(input_pending(search->input), end - 1), TEXT("\r\n"));
    header->delimiter = found.delimiter;
    header->lines = lines_above(search, end);
    input_consume(search->input, end);
    return true;
}

bool header_find(struct header *header, struct input *input, const struct request *request,
                 char delimiter, struct error *error)
{
    const char given[] = {delimiter, '\0'};
    struct search search = {
        .input = input,
        .request = request,
        .delimiters = delimiter ? given : ",;\t|",
        .header = header,
    };
    const bool found = search_header(&search, error);
    clear_copy(&search.scratch);
    free(search.candidates.items);
    return found;
}

void header_clear(struct header *header)
{
    clear_copy(&header->record);
}
