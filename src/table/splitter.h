/* Records into cells. This is the only code that does so, and libcsv does it. */
#pragma once

#include "table/source.h"

/*
 * `text` is whole records, of which `faults` lists the faulty ones. A row's place is the number of
 * records before it. Cells may point into `text`, which lies in a buffer. Fails at a row with too
 * many cells, whose place is then in `failed_place`.
 */
bool split_records(struct text text, const struct fault *faults, size_t fault_count, char delimiter,
                   struct rows *rows, size_t *failed_place, struct error *error);
