/* Warnings about what a row lacks or has to spare, which change no answer. */
#pragma once

#include "engine/columns.h"

/* For a row of a format whose cells have types. */
void doubts_add(struct warnings *warnings, const struct columns *columns,
                const struct result_row *row);

/* A bit for each parameter that the row has a cell for, even an empty one. */
unsigned doubts_find_given(const struct columns *columns, const struct result_row *row);
