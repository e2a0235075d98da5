/*
 * A sheet's rows as bytes, on their way from the one thread that parses, or to the one that writes.
 */
#pragma once

#include "io/rows.h"

/* Each row is one of these, and then for each cell its type, its size and its text with a NUL. */
struct packed_row {
    uint32_t size; /* of its cells */
    uint32_t tag;  /* its number in the sheet, or its tint */
};

static inline void pack_cell(struct buffer *out, struct text text, enum cell_type type)
{
    const uint32_t size = (uint32_t)text.size;
    buffer_add_byte(out, (char)type);
    buffer_add(out, BYTES_OF(size));
    buffer_add(out, text);
    buffer_add_byte(out, '\0');
}

/* Returns where the row begins, for pack_row_end(). */
static inline size_t pack_row_start(struct buffer *out)
{
    buffer_add_repeated(out, 0, sizeof(struct packed_row));
    return out->size - sizeof(struct packed_row);
}

static inline void pack_row_end(struct buffer *out, size_t start, uint32_t tag)
{
    const struct packed_row row = {.size = (uint32_t)(out->size - start - sizeof row), .tag = tag};
    memcpy(out->bytes + start, &row, sizeof row);
}

/* Takes a row off `rows`, and returns its cells. */
static inline struct text unpack_row(struct text *rows, uint32_t *tag)
{
    struct packed_row row;
    memcpy(&row, rows->bytes, sizeof row);
    *tag = row.tag;
    *rows = text_from(*rows, sizeof row + row.size);
    return text_at(rows->bytes - row.size, row.size);
}

static inline struct text unpack_cell(struct text *cells, enum cell_type *type)
{
    uint32_t size;
    *type = (enum cell_type)cells->bytes[0];
    memcpy(&size, cells->bytes + 1, sizeof size);
    *cells = text_from(*cells, 1 + sizeof size + size + 1);
    return text_at(cells->bytes - size - 1, size);
}
