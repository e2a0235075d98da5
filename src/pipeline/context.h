/* What the pipeline is given, beside a task and its rows. */
#pragma once

#include "io/stream/sink.h"
#include "solver/solver.h"

/* How far a file has come. Another thread may read it at any time. */
struct meter {
    _Atomic uint64_t rows, faults;
    _Atomic double fraction_done; /* negative if unknown */
};

/* What all files of a run share. */
struct runtime {
    size_t threads;
    struct memo *memo; /* or NULL */
    size_t block_size; /* 0 for the usual; tests set it */
    struct meter meter;
};

/* Where one input's result goes. */
struct outputs {
    struct sink *result;
    uint64_t parts_before; /* if the rows are one part of a grid */

    /* Optional: ends the part that `result` is, and makes it the next. */
    bool (*next_part)(void *context, struct error *error);
    /* Optional: asked every few milliseconds, between rows. False fails the file. */
    bool (*may_go_on)(void *context, struct error *error);
    void *context;
};
