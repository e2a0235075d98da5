/* The formats of inputs and results. Nothing outside this folder asks which one is in use. */
#pragma once

#include "formats/reader.h"
#include "formats/writer.h"

/* What a format can do. Task keys say which traits they need. */
enum trait {
    READS_FILES = 1 << 0,
    READS_NAMES = 1 << 1, /* a file can name its own columns */
    READS_DELIMITERS = 1 << 2,
    WRITES_BAD_ROWS = 1 << 3, /* otherwise a bad row fails the file */
    WRITES_DIALECTS = 1 << 4,
    READING_TRAITS = WRITES_BAD_ROWS - 1,
};

struct format {
    const char *name;
    unsigned traits;

    /* Returns a reader from memory_zeroed(), or NULL. */
    struct reader *(*open)(struct input *input, const struct read_settings *settings,
                           struct error *error);
    const struct writer_methods *writer;
};

/* Ends with NULL. The first is the default. */
extern const struct format *const formats[];

/* Their names, as in "csv|judge". */
const char *format_names(void);

/* It only reads, and needs no file, so it is not among them. */
extern const struct format grid_format;

/* `descriptor` stays the caller's, and a grid has none. */
struct reader *format_open(const struct read_settings *settings, int descriptor,
                           struct error *error);
