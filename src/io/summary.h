/* A small table that is made and not read, such as the scores, written in any format. */
#pragma once

#include "io/writer.h"

/* Each row has some cells of text, and then one value, which is a fraction of 1. */
struct summary {
    struct table table;
    struct writer writer;
    struct rows rows; /* stays empty, since it was read from nothing */
    struct printer printer;
    uint64_t row_count;
};

/* The last of the names is the value's. Call summary_finish() in any case. */
bool summary_begin(struct summary *summary, const struct write_settings *settings,
                   struct cells names, struct precision precision, struct sink *sink,
                   struct error *error);

bool summary_add_row(struct summary *summary, struct cells cells, struct value *value,
                     struct error *error);

/* Writes the rows if `is_whole`, and frees the summary. */
bool summary_finish(struct summary *summary, bool is_whole, struct error *error);
