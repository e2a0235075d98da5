#include "io/cell_number.h"

#include <stdio.h>
#include <stdlib.h>

#include "io/doubles.h"

struct text cell_show_double(struct shown_number *room, struct text cell)
{
    *room = (struct shown_number){0};
    snprintf(room->bytes, sizeof room->bytes, "%.*s", TEXT_FORMAT(cell));
    const double number = strtod(room->bytes, NULL);
    snprintf(room->bytes, sizeof room->bytes, "%.*g", SPREADSHEET_DIGITS, number);
    return text_of(room->bytes);
}

enum whole_status cell_read_whole(struct text *cell, enum cell_type type,
                                  struct number_style of_text, struct shown_number *room,
                                  uint64_t *value)
{
    if (type == CELL_DOUBLE)
        *cell = cell_show_double(room, *cell);
    return whole_read(*cell, cell_style(type, of_text), value);
}
