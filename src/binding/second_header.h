/* A header among the rows, as files have that were joined. */
#pragma once

#include "binding/columns.h"
#include "binding/match.h"

#define SECOND_HEADER                                                                              \
    "this row names the parameters too, but in other columns; if it begins another table, give "   \
    "that a file of its own, and if it is the true header, remove the lines above it"

/* True if the row is a header, under which the rows below it would be read otherwise. */
bool is_second_header(const struct header_rules *rules, const struct columns *columns,
                      struct cells cells);
