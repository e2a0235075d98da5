/* Writes CSV. libcsv's own writer would quote every cell. */
#pragma once

#include "io/writer.h"

extern const struct writer_methods csv_writer;

/* Adds one cell, quoted only if it must be. */
void csv_add_cell(struct buffer *buffer, const struct write_settings *settings, struct text cell);
