/* Finding a table's header, and with it the delimiter, under whatever stands above it. */
#pragma once

#include "table/input.h"
#include "table/layout.h"

struct record_copy {
    struct buffer text;
    struct rows rows;
};

struct header {
    struct record_copy record; /* holds the layout's names */
    struct layout layout;
    char delimiter;
    uint64_t line;       /* on which it begins */
    uint64_t lines;      /* up to and with the header's last */
    uint64_t query_line; /* of the first skipped row that looks like a query, or 0 */
};

/*
 * Consumes `input` through the header. `delimiter` is 0 if it is to be found too. Begin with all
 * zeros, and call header_clear() in any case.
 */
bool header_find(struct header *header, struct input *input, const struct request *request,
                 char delimiter, struct error *error);
void header_clear(struct header *header);
