/* Reading the number in a cell by the cell's type. */
#pragma once

#include "base/numeral.h"
#include "base/whole.h"
#include "io/rows.h"

/* Only text follows the task's own style, with its decimal mark. */
static inline struct number_style cell_style(enum cell_type type, struct number_style of_text)
{
    if (type != CELL_NUMBER && type != CELL_DOUBLE && type != CELL_ROUNDED && type != CELL_PERCENT)
        return of_text;
    return (struct number_style){
        .decimal_mark = '.', .is_typed = true, .is_rounded = type == CELL_ROUNDED};
}

/* Room for a double as a spreadsheet shows it, and for loading whole words from that. */
struct shown_number {
    char bytes[32 + WORD_SIZE];
};

/* The 15 digits that a spreadsheet shows of a CELL_DOUBLE, such as 0.6 for 0.6000000000000001. */
struct text cell_show_double(struct shown_number *room, struct text cell);

/* The cell becomes the text that was read, as a message should show it. */
enum whole_status cell_read_whole(struct text *cell, enum cell_type type,
                                  struct number_style of_text, struct shown_number *room,
                                  uint64_t *value);
