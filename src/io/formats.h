/* All the formats, and which of them a file has. */
#pragma once

#include "io/format.h"
#include "io/reader.h"

/* Ends with NULL. The first is the default. */
extern const struct format *const formats[];

/* Their names, as in "csv|judge". */
const char *format_names(void);

/* The format that a result's name picks. NULL if that is one that we cannot write. */
const struct format *format_of_result(const char *path, struct error *error);

/* The one that writes a `line`. */
const struct format *format_of_lines(void);

/* True if the name promises a format that no lines of text could make. */
bool format_needs_own_writer(const char *path);

bool format_is_lock_file(const char *path);

/* `descriptor` stays the caller's. */
struct reader *format_open(const struct read_settings *settings, const char *path, int descriptor,
                           struct error *error);
