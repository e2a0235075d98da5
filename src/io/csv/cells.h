/* Records into cells. This is the only code that does so, and libcsv does it. */
#pragma once

#include "io/csv/record.h"

/* A record that libcsv must not see. */
struct flawed_record {
    size_t offset;
    struct record record;
};

/*
 * `text` is whole records, and lies in a buffer, since cells may point into it. A row's origin is
 * the number of records before it. Fails at a row with too many cells, and sets `failed_origin`.
 */
bool split_records(struct text text, const struct flawed_record *flawed, size_t flawed_count,
                   struct syntax syntax, struct rows *rows, size_t *failed_origin);
