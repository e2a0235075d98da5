#include "table/splitter.h"

#include <csv.h>

/* libcsv's cell buffer grows by this much. It is also the size of what it first allocates. */
enum { CELL_BUFFER_STEP = 16 << 10 };

struct splitter {
    struct rows *rows;
    char *text_end;
    size_t row_start; /* the first cell of the row being read */
    size_t place;
    bool too_wide;
};

/* For when the cells' array is full, which keeps this check out of the common case. */
static void make_room(struct splitter *splitter)
{
    struct rows *rows = splitter->rows;
    if (rows->cells.count - splitter->row_start > MAX_COLUMNS) {
        splitter->too_wide = true;
        rows->cells.count = splitter->row_start;
    } else {
        rows->cells.items =
            array_grow(rows->cells.items, &rows->cells.capacity, sizeof *rows->cells.items);
    }
}

static void add_cell(void *bytes, size_t size, void *context)
{
    struct splitter *splitter = context;
    struct rows *rows = splitter->rows;
    if (rows->cells.count == rows->cells.capacity)
        make_room(splitter);
    char *copy = splitter->text_end;
    splitter->text_end += size;
    rows->cells.items[rows->cells.count++] = (struct text){copy, size};
    /* A copy of fixed size needs no call, and both buffers have the room. */
    if (size <= BUFFER_SLACK)
        memcpy(copy, bytes, BUFFER_SLACK);
    else
        memcpy(copy, bytes, size);
}

static void end_row(struct splitter *splitter, enum record_kind kind)
{
    struct rows *rows = splitter->rows;
    if (splitter->too_wide || rows->cells.count - splitter->row_start > MAX_COLUMNS) {
        splitter->too_wide = true;
        return;
    }
    rows_end_row(rows, splitter->row_start, splitter->place++, kind);
    splitter->row_start = rows->cells.count;
}

static void end_whole_row(int line_end, void *context)
{
    (void)line_end;
    end_row(context, RECORD_WHOLE);
}

static void add_faulty_row(struct splitter *splitter, struct text record, enum record_kind kind)
{
    record.size -= is_line_end(record.bytes[record.size - 1]);
    ARRAY_PUSH(splitter->rows->cells, record);
    end_row(splitter, kind);
}

static void parse(struct csv_parser *parser, struct text text, struct splitter *splitter)
{
    /* The framer has taken out all that a lenient parser could misread: only memory can fail. */
    if (csv_parse(parser, text.bytes, text.size, add_cell, end_whole_row, splitter) != text.size)
        memory_require(NULL);
}

bool split_records(struct text text, const struct fault *faults, size_t fault_count, char delimiter,
                   struct rows *rows, size_t *failed_place, struct error *error)
{
    struct splitter splitter = {.rows = rows, .text_end = rows_restart(rows, text.size)};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, CELL_BUFFER_STEP);

    size_t parsed = 0;
    for (size_t i = 0; i < fault_count; i++) {
        const struct fault *fault = &faults[i];
        parse(&parser, text_from(text_before(text, fault->offset), parsed), &splitter);
        parsed = fault->offset + fault->record.size;
        add_faulty_row(&splitter, text_from(text_before(text, parsed), fault->offset),
                       fault->record.kind);
    }
    parse(&parser, text_from(text, parsed), &splitter);
    csv_fini(&parser, add_cell, end_whole_row, &splitter);
    csv_free(&parser);

    *failed_place = splitter.place;
    return !splitter.too_wide || fail(error, "the row is wider than the limit of 16,384 columns");
}
