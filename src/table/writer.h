/* Cells into records. libcsv's own writer would quote every cell. */
#pragma once

#include "table/rows.h"

struct dialect {
    const char *name;
    char delimiter, decimal_mark;
    bool for_excel; /* a byte order mark, and CRLF */
};

enum { DIALECT_COUNT = 4 };

/* The first is the default. */
extern const struct dialect dialects[DIALECT_COUNT];

struct writer {
    struct dialect dialect;
    bool escape_formulas;
};

void write_file_start(struct buffer *out, const struct writer *writer);

/* Adds one cell, quoted only if it must be, with no delimiter. */
void write_cell(struct buffer *out, const struct writer *writer, struct text cell);

/* Adds a cell of `struct rows` if a glance shows that it needs no care. */
static inline bool write_plain_cell(struct buffer *out, char delimiter, struct text cell)
{
    char *end = buffer_reserve(out, cell.size);
    /* All that needs care is the delimiter, '=', '@' or below '.'; and so is some that does not. */
    uint64_t suspect = 0;
    size_t done = 0;
    for (;; done += WORD_SIZE) {
        const uint64_t word = word_load(cell.bytes + done);
        word_store(end + done, word);
        suspect = word_find_below(word, '.') | word_find(word, delimiter);
        if (cell.size - done < WORD_SIZE)
            break;
        if (suspect)
            return false;
    }
    if (suspect & ((UINT64_C(1) << 8 * (cell.size - done)) - 1) ||
        (cell.size > 0 && (*cell.bytes == '=' || *cell.bytes == '@')))
        return false;
    buffer_end_at(out, end + cell.size);
    return true;
}

/* Adds the first `width` cells of a row, each followed by the delimiter. */
static inline void write_cells(struct buffer *out, const struct writer *writer, struct cells cells,
                               size_t width)
{
    const char delimiter = writer->dialect.delimiter;
    const size_t present = LESSER(cells.count, width);
    for (size_t i = 0; i < present; i++) {
        if (!write_plain_cell(out, delimiter, cells.at[i]))
            write_cell(out, writer, cells.at[i]);
        buffer_add_byte(out, delimiter);
    }
    if (present < width)
        buffer_add_repeated(out, delimiter, width - present);
}

static inline void write_line_end(struct buffer *out, const struct writer *writer)
{
    if (writer->dialect.for_excel)
        buffer_add_byte(out, '\r');
    buffer_add_byte(out, '\n');
}
