/*
 * Merged cells. A sheet stores the value only in the first, and lists the merges after all its
 * rows. So they are read beforehand, and each row is then given what its user sees in it.
 */
#pragma once

#include "io/xlsx/area.h"
#include "io/xlsx/xml.h"

/* What a merge has put in one column. */
struct cover {
    uint32_t last_row;
    enum cell_type type;
    struct buffer value;
};

/* All zeros is none. */
struct merges {
    ARRAY(struct area) areas; /* in the order of their first rows */
    size_t next;
    ARRAY(struct cover) covers; /* for each column that has had one */
    size_t width;               /* no later column is covered now */
    struct buffer own_cells;
};

bool merges_load(struct merges *merges, const struct archive *archive, const char *part,
                 struct error *error);
void merges_clear(struct merges *merges);

/* Fills in the packed cells of row `number`, which are the bytes of `rows` from `start` on. */
void merges_apply(struct merges *merges, uint32_t number, struct buffer *rows, size_t start);

/* True if a merge comes down into that row. Its time grows with the merges above. */
bool merges_reach_into(const struct merges *merges, uint32_t number);
