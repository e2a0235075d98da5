/* One sheet, parsed as far as its rows are wanted. */
#pragma once

#include "io/xlsx/cell.h"
#include "io/xlsx/merges.h"

struct sheet {
    struct xml xml;
    const struct workbook *workbook;
    struct buffer rows; /* packed, and none of them empty; the last may be unfinished */
    size_t whole_size;  /* of those that are finished */
    size_t wanted_size;
    uint64_t produced;

    struct merges merges;

    /* Where the parser is. A row may be spread over several elements that have its number. */
    struct place next_place;
    bool in_row, row_has_number, in_cell;
    struct cell cell;

    /* The unfinished row. */
    uint32_t packed_number;
    size_t packed_count;
};

/* Call sheet_close() in any case. */
bool sheet_open(struct sheet *sheet, const struct workbook *workbook, const char *part,
                struct error *error);
void sheet_close(struct sheet *sheet);

/* Parses on until the whole rows have over `size` bytes, or the sheet has ended. */
bool sheet_reach(struct sheet *sheet, size_t size, struct error *error);

/* Drops the first `size` bytes of rows. */
void sheet_consume(struct sheet *sheet, size_t size);

static inline bool sheet_has_ended(const struct sheet *sheet)
{
    return sheet->xml.member.ended && !sheet->xml.paused;
}
