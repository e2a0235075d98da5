/* What a format of inputs and results tells the rest of the program. */
#pragma once

#include "base/error.h"

struct input;
struct read_settings;
struct reader;
struct writer_methods;

/* What a format can do. Task keys say which traits they need. */
enum trait {
    READS_FILES = 1 << 0,  /* as every format does, and a grid does not */
    READS_TEXT = 1 << 1,   /* so that it has an encoding */
    READS_NAMES = 1 << 2,  /* a file can name its own columns */
    READS_FIELDS = 1 << 3, /* the task can name them, by their places */
    READS_DELIMITERS = 1 << 4,
    READS_SHEETS = 1 << 5,
    READING_TRAITS = (1 << 8) - 1,

    WRITES_BAD_ROWS = 1 << 8,     /* otherwise a bad row fails the file */
    WRITES_DIALECTS = 1 << 9,     /* so that output_dialect applies */
    WRITES_ANY_COLUMNS = 1 << 10, /* each row may have its own */
    WRITES_LINES = 1 << 11,       /* of answers alone, unless `line` shapes them */

    HAS_LAYOUTS = 1 << 16,
};

enum { MAX_EXTENSIONS = 4 };

struct format {
    const char *name;
    unsigned traits;

    /* Returns a reader from memory_zeroed(), which then owns `input`; or NULL. */
    struct reader *(*open)(struct input *input, const struct read_settings *settings,
                           struct error *error);
    const struct writer_methods *writer;

    /* The rest is optional. These endings of a name pick the format. */
    const char *extensions[MAX_EXTENSIONS];

    /* These pick it too, but no result can be written under them. */
    const char *input_extensions[MAX_EXTENSIONS];

    /* Endings that belong to its kin, which can be neither read nor written. */
    const char *foreign_extensions[MAX_EXTENSIONS];
    const char *lock_prefix; /* begins the name that an editor leaves beside an open file */
};
