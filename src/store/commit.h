/* Putting written results in place. Many may share one wait for the disk. */
#pragma once

#include "store/results.h"

struct commit {
    struct results *results; /* which are written */
    struct error *error;
    bool has_failed;
};

/*
 * No file of a set is replaced until all of them are on disk, and may go where they are to. Each
 * set succeeds or fails on its own, and is closed. It may then be stamped.
 */
void commit_together(struct commit *commits, size_t count);

/* Writes and commits one set. Needs the locks. */
bool results_replace(struct results *results, results_writer *write, void *context,
                     struct error *error);

/* Locks and replaces a set of one file. */
bool results_write_text(struct results *results, struct text text, struct error *error);
