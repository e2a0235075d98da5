#include "table/header.h"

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
    struct header *header; /* the candidate */
    struct spot candidate;
    struct spot nearest; /* to being a header, for the message if there is none */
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

/* Makes `spot` the candidate. Its fault, if it has one, is in `verdict`. */
static bool adopt(struct search *search, struct spot spot, struct error *verdict)
{
    struct cells names;
    search->candidate = spot;
    return read_record(search, &spot, &search->header->record, &names, verdict) &&
           layout_match(&search->header->layout, search->request, names, spot.delimiter, verdict);
}

/* What the record at one offset turned out to be. */
struct finding {
    size_t size;
    bool query; /* a valid one, under the candidate */
};

static bool examine(struct search *search, size_t offset, struct finding *finding,
                    struct error *error)
{
    *finding = (struct finding){0};
    struct spot header = {0};
    for (const char *delimiter = search->delimiters; *delimiter; delimiter++) {
        struct spot spot = {.offset = offset, .delimiter = *delimiter};
        struct cells cells;
        if (!read_record(search, &spot, &search->scratch, &cells, error))
            return false;
        /* A title in quotes spans its lines only under the file's true delimiter. */
        finding->size = GREATER(finding->size, spot.size);
        if (cells.count == 0)
            continue;
        if (*delimiter == search->candidate.delimiter && is_query(&search->header->layout, cells))
            finding->query = true;

        struct layout layout;
        struct error ignored;
        layout_match(&layout, search->request, cells, *delimiter, &ignored);
        if (layout_is_header(&layout) && !header.delimiter)
            header = spot;
        const size_t score = (size_t)layout.found_count * (MAX_COLUMNS + 1) + cells.count;
        if (score > search->nearest_score) {
            search->nearest = spot;
            search->nearest_score = score;
        }
    }
    if (header.delimiter && !finding->query) {
        struct error ignored;
        adopt(search, header, &ignored);
        finding->size = header.size;
    }
    return true;
}

/* Moves `offset` past blank lines, which are not records. */
static bool skip_blank_lines(struct search *search, size_t *offset, struct error *error)
{
    for (size_t at = *offset; at < MAX_HEADER_OFFSET; at++) {
        if (!reach(search, at, error))
            return false;
        const struct text pending = input_pending(search->input);
        if (at < pending.size && is_line_end(pending.bytes[at]))
            *offset = at + 1;
        else if (at == pending.size || (pending.bytes[at] != ' ' && pending.bytes[at] != '\t'))
            break;
    }
    return true;
}

static bool fail_without_header(struct search *search, struct error *error)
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
    return fail(error, "no header: %.700s%s", mismatch.message,
                has_nul
                    ? "; the file holds NUL bytes: if it is Unicode text, set encoding: UTF-16, "
                      "and if it is a workbook, save it as CSV"
                : pending.size == 0 ? ", as the file is empty"
                                    : "; see the keys columns, delimiter and header");
}

static bool search_header(struct search *search, struct error *error)
{
    size_t offsets[MAX_HEADER_RECORDS], count = 0, offset = 0;
    for (struct finding finding = {0}; !finding.query && count < MAX_HEADER_RECORDS;
         offset += finding.size) {
        if (!skip_blank_lines(search, &offset, error))
            return false;
        if (offset == input_pending(search->input).size || offset >= MAX_HEADER_OFFSET)
            break;
        offsets[count++] = offset;
        if (!examine(search, offset, &finding, error))
            return false;
    }

    struct header *header = search->header;
    const struct spot found = search->candidate;
    if (!found.delimiter)
        return fail_without_header(search, error);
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
    return found;
}

void header_clear(struct header *header)
{
    clear_copy(&header->record);
}
