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

/* The most bytes that a cell of `size` can take, with its delimiter. */
static inline size_t cell_room(size_t size)
{
    return 2 * size + 4;
}

/* Writes one cell, quoted only if it must be, and returns its end. */
char *put_cell(char *out, const struct writer *writer, struct text cell);

/* Copies a cell of `struct rows`, and tells whether a glance showed that it needs no care. */
static inline bool copy_plain_cell(char *out, char delimiter, struct text cell)
{
    /* All that needs care is the delimiter, '=', '@' or below '.'; and so is some that does not. */
    for (size_t done = 0;; done += WORD_SIZE) {
        const uint64_t word = word_load(cell.bytes + done);
        word_store(out + done, word);
        const uint64_t suspect = word_find_below(word, '.') | word_find(word, delimiter);
        if (cell.size - done < WORD_SIZE)
            return !(suspect & ((UINT64_C(1) << 8 * (cell.size - done)) - 1)) &&
                   (cell.size == 0 || (*cell.bytes != '=' && *cell.bytes != '@'));
        if (suspect)
            return false;
    }
}

/* The room for put_cells(). */
static inline size_t cells_room(struct cells cells, size_t width)
{
    size_t size = 0;
    for (size_t i = 0; i < cells.count; i++)
        size += cell_room(cells.at[i].size);
    return size + width;
}

/* Writes the first `width` cells of a row, each followed by the delimiter. */
static inline char *put_cells(char *out, const struct writer *writer, struct cells cells,
                              size_t width)
{
    const char delimiter = writer->dialect.delimiter;
    for (size_t i = 0; i < width; i++) {
        if (i < cells.count) {
            const struct text cell = cells.at[i];
            out = copy_plain_cell(out, delimiter, cell) ? out + cell.size
                                                        : put_cell(out, writer, cell);
        }
        *out++ = delimiter;
    }
    return out;
}

/* The text of verbatim cells, with the delimiters between them. */
static inline struct text cells_span(struct cells cells)
{
    const struct text last = cells.at[cells.count - 1];
    return (struct text){cells.at[0].bytes, (size_t)(last.bytes + last.size - cells.at[0].bytes)};
}

/* put_cells() for verbatim cells that fill the width, and have the writer's delimiter. */
static inline char *put_verbatim_cells(char *out, char delimiter, struct cells cells)
{
    const struct text span = cells_span(cells);
    if (span.size <= BUFFER_SLACK)
        memcpy(out, span.bytes, BUFFER_SLACK);
    else
        memcpy(out, span.bytes, span.size);
    out[span.size] = delimiter;
    return out + span.size + 1;
}

enum { LINE_END_ROOM = 2 };

static inline char *put_line_end(char *out, const struct writer *writer)
{
    if (writer->dialect.for_excel)
        *out++ = '\r';
    *out++ = '\n';
    return out;
}

/* The same, for those who are in no hurry. */
void write_cell(struct buffer *out, const struct writer *writer, struct text cell);
void write_line_end(struct buffer *out, const struct writer *writer);
