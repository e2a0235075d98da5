#include "formats/csv/cells.h"

#include <csv.h>

#include "formats/scan.h"

/* libcsv's cell buffer grows by this much. It is also the size of what it first allocates. */
enum { CELL_BUFFER_STEP = 16 << 10, SHORT_CELL = 16 };

/* The callbacks run once per cell, so they keep their own pointers into the rows. */
struct splitter {
    const char *next_text; /* where the next cell stands, if the text is verbatim */
    char *next_copy;       /* or else where it goes */
    struct text *next_cell, *cells_limit;
    size_t cells_in_row;
    struct rows *rows;
    size_t origin;
    bool too_wide;
};

/* A row that is too wide stops growing here, which keeps that check out of the common case. */
static __attribute__((noinline)) void make_room(struct splitter *splitter)
{
    struct rows *rows = splitter->rows;
    size_t used = rows->cells.capacity;
    if (splitter->cells_in_row > MAX_COLUMNS) {
        splitter->too_wide = true;
        used -= splitter->cells_in_row;
        splitter->cells_in_row = 0;
    } else {
        rows->cells.items =
            array_grow(rows->cells.items, &rows->cells.capacity, sizeof *rows->cells.items);
    }
    splitter->next_cell = rows->cells.items + used;
    splitter->cells_limit = rows->cells.items + rows->cells.capacity;
}

static inline void push_cell(struct splitter *splitter, struct text cell)
{
    *splitter->next_cell++ = cell;
    splitter->cells_in_row++;
    if (splitter->next_cell == splitter->cells_limit)
        make_room(splitter);
}

static inline void end_row(struct splitter *splitter, enum record_kind kind)
{
    const size_t count = splitter->cells_in_row;
    if (splitter->too_wide || count > MAX_COLUMNS) {
        splitter->too_wide = true;
        return;
    }
    splitter->cells_in_row = 0;
    rows_add(splitter->rows, splitter->next_cell - count, count, splitter->origin++, kind);
}

static void copy_cell(void *bytes, size_t size, void *context)
{
    struct splitter *splitter = context;
    char *copy = splitter->next_copy;
    splitter->next_copy += size;
    /* A copy of fixed size needs no call, and both buffers have the room. */
    if (size <= SHORT_CELL)
        memcpy(copy, bytes, SHORT_CELL);
    else
        memcpy(copy, bytes, size);
    push_cell(splitter, (struct text){copy, size});
}

static void copy_trimmed_cell(void *bytes, size_t size, void *context)
{
    const char *text = bytes;
    while (size > 0 && (text[size - 1] == ' ' || text[size - 1] == '\t'))
        size--;
    copy_cell(bytes, size, context);
}

/* In verbatim text, libcsv's sizes say where each cell stands: one byte follows each. */
static void point_to_cell(void *bytes, size_t size, void *context)
{
    (void)bytes;
    struct splitter *splitter = context;
    const char *start = splitter->next_text;
    splitter->next_text += size + 1;
    push_cell(splitter, (struct text){start, size});
}

static void end_whole_row(int line_end, void *context)
{
    (void)line_end;
    struct splitter *splitter = context;
    if (splitter->cells_in_row > 0) {
        end_row(splitter, RECORD_WHOLE);
    } else {
        splitter->next_text++;
        splitter->origin += !splitter->too_wide;
    }
}

static void add_flawed_row(struct splitter *splitter, struct text record, enum record_kind kind)
{
    record.size -= is_line_end(record.bytes[record.size - 1]);
    push_cell(splitter, record);
    end_row(splitter, kind);
}

bool split_records(struct text text, const struct flawed_record *flawed, size_t flawed_count,
                   struct syntax syntax, struct rows *rows, size_t *failed_origin)
{
    const char delimiter = syntax.delimiter;
    static const char *const flaws[] = {
        [RECORD_BROKEN_QUOTE] = "a quoted cell goes on after its closing quote",
        [RECORD_OPEN_QUOTE] = "a quote is not closed within 1 MiB or the file",
    };
    rows->flaws = flaws;
    const bool verbatim = is_verbatim(text, delimiter);
    void (*const add_cell)(void *, size_t, void *) = verbatim            ? point_to_cell
                                                     : syntax.has_quotes ? copy_cell
                                                                         : copy_trimmed_cell;
    struct splitter splitter = {
        .next_text = text.bytes, .next_copy = rows_restart(rows, text.size), .rows = rows};
    splitter.next_cell = rows->cells.items;
    splitter.cells_limit = rows->cells.items + rows->cells.capacity;
    rows->verbatim_delimiter = (char)(verbatim ? delimiter : 0);

    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    /* libcsv must have a quote. Padding can never open a cell, though it is then not trimmed. */
    if (!syntax.has_quotes)
        csv_set_quote(&parser, delimiter == ' ' ? '\t' : ' ');
    csv_set_blk_size(&parser, CELL_BUFFER_STEP);
    for (size_t i = 0, start = 0; i <= flawed_count; i++) {
        /*
         * With the flawed records left out, a lenient parser can misread nothing: only memory can
         * fail.
         */
        const size_t end = i < flawed_count ? flawed[i].offset : text.size;
        if (csv_parse(&parser, text.bytes + start, end - start, add_cell, end_whole_row,
                      &splitter) < end - start)
            memory_require(NULL);
        if (i < flawed_count) {
            start = end + flawed[i].record.size;
            add_flawed_row(&splitter, text_from(text_before(text, start), end),
                           flawed[i].record.kind);
        }
    }
    csv_fini(&parser, add_cell, end_whole_row, &splitter);
    csv_free(&parser);

    *failed_origin = splitter.origin;
    return !splitter.too_wide;
}
