/* The rows of one block, as cells. The arrays keep their memory from block to block. */
#pragma once

#include "base/buffer.h"
#include "base/memory.h"

enum { MAX_COLUMNS = 16384, MAX_LINE_SIZE = 1 << 20, MAX_ROW_SIZE = 8 << 20 };

#define TOO_WIDE "the row is wider than the limit of 16,384 columns"

struct row {
    uint32_t first_cell;
    uint32_t origin;     /* what the reader needs to find the row's line again */
    uint16_t cell_count; /* without the empty cells at its end */
    uint8_t blank_count; /* those empty cells, up to 255 */
    uint8_t flaw;        /* if not 0, the row is bad whatever it holds */
};

/* A format numbers its own flaws from 1. These leave a row its cells. */
enum { FLAW_ABOVE_HEADER = UINT8_MAX - 1, FLAW_TOTAL };

/* True if the row could not be split, so that its one cell is the text as typed. */
static inline bool row_is_unsplit(const struct row *row)
{
    return row->flaw != 0 && row->flaw < FLAW_ABOVE_HEADER;
}

/* What a format knows of a cell beside its text. */
enum cell_type {
    CELL_UNTYPED,
    CELL_TEXT,
    CELL_NUMBER,  /* written as in JSON */
    CELL_ROUNDED, /* a number that was held in a float, and may have lost its last digits */
    CELL_PERCENT, /* a whole number that is shown as a percentage, as 1 is by 100% */
    CELL_BOOLEAN,
    CELL_JSON,    /* an object or an array */
    CELL_ABSENT,  /* the row has no such member, which is not the same as an empty one */
    CELL_DOUBLE,  /* a sheet's number that has more digits than the 15 that a spreadsheet keeps */
    CELL_FORMULA, /* that was never computed */
    CELL_COVERED, /* empty, since it is merged with the cell on its left */
};

/*
 * Where each row names its own cells: its names, among the rows' cells, and all of it as written.
 */
struct own_names {
    uint32_t first;
    uint16_t count, hidden_count;
    struct text source;
};

/* True for neighbours that have the same names. */
static inline bool own_names_are_shared(const struct own_names *a, const struct own_names *b)
{
    return a->first == b->first && a->count == b->count;
}

/*
 * Doubts about a file that is answered all the same: each text once, with the first row that it
 * fits.
 */
struct warnings {
    struct warning {
        const char *subject; /* optional: what it is about. Both outlast the file. */
        const char *text;
        uint64_t origin;
    } items[32];
    size_t count;
};

void warnings_add(struct warnings *warnings, struct warning warning);
bool warnings_have(const struct warnings *warnings, struct warning warning);

/* All zeros is empty. A whole word may be loaded from any byte of a cell, or from its end. */
struct rows {
    ARRAY(struct row) list;
    ARRAY(struct text) cells;
    struct buffer text; /* for cells that are not part of the block */

    struct buffer types;               /* a cell_type for each cell, or empty */
    ARRAY(struct own_names) own_names; /* for each row, or empty */
    const char *const *flaws;          /* what each of the format's flaws means */
    const uint64_t *wholes; /* if not NULL, the value of each cell, so that none need be read */

    /* If not 0, a row's cells stand side by side with this between them, and need no care. */
    char verbatim_delimiter;
};

/* A row's cells. */
struct cells {
    const struct text *at;
    size_t count;
};

/* As name_matches() compares them. */
bool cells_have_name(struct cells names, struct text name);

/* As expression_means_column() does. */
bool cells_have_column(struct cells names, struct text typed);

static inline struct cells rows_cells(const struct rows *rows, const struct row *row)
{
    return (struct cells){.at = rows->cells.items + row->first_cell, .count = row->cell_count};
}

/* Its cells as they were written, the empty ones at its end included. */
static inline size_t row_width(const struct row *row)
{
    return (size_t)row->cell_count + row->blank_count;
}

/* An empty cell from which a word may be loaded, as from any other. */
static inline struct text blank_cell(void)
{
    static const char room[BUFFER_SLACK] = {0};
    return text_at(room, 0);
}

/* A short row reads as if it were filled with empty cells. */
static inline struct text cell_at(struct cells cells, size_t column)
{
    return column < cells.count ? cells.at[column] : blank_cell();
}

static inline bool cells_equal(struct cells a, struct cells b)
{
    if (a.count != b.count)
        return false;
    for (size_t i = 0; i < a.count; i++)
        if (!text_equal(a.at[i], b.at[i]))
            return false;
    return true;
}

/* Fills `copies`, whose text belongs to `pool`. */
struct cells cells_copy(struct cells cells, struct text *copies, struct pool *pool);

/* Keeps room for one more row. */
void rows_grow(struct rows *rows);

/* Adds a cell to those of a format that has types. */
static inline void rows_add_cell(struct rows *rows, struct text cell, enum cell_type type)
{
    ARRAY_PUSH(rows->cells, cell);
    buffer_add_byte(&rows->types, (char)type);
}

static inline void rows_push(struct rows *rows, struct row row)
{
    rows->list.items[rows->list.count++] = row;
    if (rows->list.count == rows->list.capacity)
        rows_grow(rows);
}

/* Makes a row of `width` of the cells, unless all are empty. */
static inline void rows_add(struct rows *rows, const struct text *first, size_t width,
                            size_t origin, unsigned flaw)
{
    size_t count = width;
    while (first[count - 1].size == 0) {
        count--;
        if (count == 0)
            return;
    }
    const struct row row = {
        .first_cell = (uint32_t)(first - rows->cells.items),
        .origin = (uint32_t)origin,
        .cell_count = (uint16_t)count,
        .blank_count = (uint8_t)MIN(width - count, UINT8_MAX),
        .flaw = (uint8_t)flaw,
    };
    rows_push(rows, row);
}

/* Empties the rows, and returns room for `text_size` bytes of cells, which will not move. */
char *rows_restart(struct rows *rows, size_t text_size);
void rows_clear(struct rows *rows);

const char *rows_explain_flaw(const struct rows *rows, const struct row *row);

/* True if the last row begins as the sum of a table does, with a word such as Total. */
bool rows_end_in_total(const struct rows *rows);
