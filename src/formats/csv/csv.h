/* What the files of the CSV format share, and what the report borrows. */
#pragma once

#include "formats/format.h"

extern const struct writer_methods csv_writer;

/* Adds one cell, quoted only if it must be. */
void csv_add_cell(struct buffer *out, const struct write_settings *settings, struct text cell);
