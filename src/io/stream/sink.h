/* Where a result's bytes go: an open descriptor, through gzip if the name asks for it. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

struct sink {
    const char *name;
    int descriptor;    /* borrowed */
    struct gzip *gzip; /* or NULL */
    bool is_terminal;
};

void sink_open(struct sink *sink, const char *name, int descriptor);
/* Opens a file that has no name, in TMPDIR or /tmp. The caller closes its descriptor. */
bool sink_open_spool(struct sink *sink, struct error *error);

/* Writes all of a regular file, from its start. */
bool sink_copy(struct sink *sink, int descriptor, struct error *error);
bool sink_write(struct sink *sink, struct text text, struct error *error);

/* Writes what is held back. Call it in any case; a second call does nothing. */
bool sink_close(struct sink *sink, struct error *error);
