#include "io/csv/cells.h"

#include <csv.h>

#include "io/scan.h"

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
    size_t most_cells; /* 0 once a row has been too wide, so that no more are added */
};

/* A row that is too wide stops growing here, which keeps that check out of the common case. */
static NEVER_INLINE void make_room(struct splitter *splitter)
{
    struct rows *rows = splitter->rows;
    size_t used = rows->cells.capacity;
    if (splitter->cells_in_row > MAX_COLUMNS) {
        splitter->most_cells = 0;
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
    if (count > splitter->most_cells) {
        splitter->most_cells = 0;
        return;
    }
    splitter->cells_in_row = 0;
    const size_t origin = splitter->origin++;
    rows_add(splitter->rows, splitter->next_cell - count, count, origin, kind);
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
    push_cell(splitter, text_at(copy, size));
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
    push_cell(splitter, text_at(start, size));
}

static void end_whole_row(int line_end, void *context)
{
    (void)line_end;
    struct splitter *splitter = context;
    if (splitter->cells_in_row > 0) {
        end_row(splitter, RECORD_WHOLE);
    } else {
        splitter->next_text++;
        if (splitter->most_cells > 0)
            splitter->origin++;
    }
}

static void add_flawed_row(struct splitter *splitter, struct text record, enum record_kind kind)
{
    if (splitter->most_cells == 0)
        return;
    if (is_line_end(record.bytes[record.size - 1]))
        record.size--;
    push_cell(splitter, record);
    end_row(splitter, kind);
}

typedef void cell_taker(void *bytes, size_t size, void *context);

static cell_taker *choose_taker(struct syntax syntax, bool is_verbatim)
{
    if (is_verbatim)
        return point_to_cell;
    return syntax.has_quotes ? copy_cell : copy_trimmed_cell;
}

static void start_parser(struct csv_parser *parser, struct syntax syntax)
{
    csv_init(parser, CSV_REPALL_NL);
    csv_set_delim(parser, (unsigned char)syntax.delimiter);
    /* libcsv must have a quote. Padding can never open a cell, though it is then not trimmed. */
    if (!syntax.has_quotes)
        csv_set_quote(parser, syntax.delimiter == ' ' ? '\t' : ' ');
    csv_set_blk_size(parser, CELL_BUFFER_STEP);
}

/* With the flawed records left out, a lenient parser can misread nothing: only memory can fail. */
static void parse(struct csv_parser *parser, struct text text, cell_taker *take,
                  struct splitter *splitter)
{
    if (csv_parse(parser, text.bytes, text.size, take, end_whole_row, splitter) < text.size)
        memory_give_up();
}

bool split_records(struct text text, const struct flawed_record *flawed, size_t flawed_count,
                   struct syntax syntax, struct rows *rows, size_t *failed_origin)
{
    static const char *const flaws[] = {
        [RECORD_BROKEN_QUOTE] = "a quoted cell goes on after its closing quote",
        [RECORD_OPEN_QUOTE] = "a quote is not closed within 1 MiB or the file",
        [RECORD_STRAY_QUOTES] = "two quotes make one cell of what looks like several; set quotes: "
                                "false if they are plain text, or quotes: true if this is one cell",
    };
    struct splitter splitter = {.next_text = text.bytes, .rows = rows, .most_cells = MAX_COLUMNS};
    splitter.next_copy = rows_restart(rows, text.size);
    splitter.next_cell = rows->cells.items;
    splitter.cells_limit = rows->cells.items + rows->cells.capacity;
    rows->flaws = flaws;
    const bool verbatim = is_verbatim(text, syntax.delimiter);
    rows->verbatim_delimiter = (char)(verbatim ? syntax.delimiter : 0);

    cell_taker *take = choose_taker(syntax, verbatim);
    struct csv_parser parser;
    start_parser(&parser, syntax);
    const char *unparsed = text.bytes;
    for (size_t i = 0; i < flawed_count; i++) {
        const struct text record = text_at(text.bytes + flawed[i].offset, flawed[i].record.size);
        parse(&parser, text_between(unparsed, record.bytes), take, &splitter);
        add_flawed_row(&splitter, record, flawed[i].record.kind);
        unparsed = record.bytes + record.size;
    }
    parse(&parser, text_between(unparsed, text.bytes + text.size), take, &splitter);
    csv_fini(&parser, take, end_whole_row, &splitter);
    csv_free(&parser);
    *failed_origin = splitter.origin;
    return splitter.most_cells > 0;
}
