/* One task over one open input. It knows nothing of paths, locks or what is current. */
#pragma once

#include <stdatomic.h>

#include "engine/outcome.h"
#include "engine/settings.h"

/* How far a file has come. Another thread may read it at any time. */
struct meter {
    _Atomic uint64_t rows, faults;
    _Atomic double share; /* negative if unknown */
};

/* What all files of a run share. */
struct engine {
    size_t threads;
    struct memo *memo; /* or NULL */
    size_t block_size; /* 0 for the usual; tests set it */
    struct meter meter;
};

/* Where one input's results go. */
struct outputs {
    struct sink *result, *scores;

    /* Optional: ends the part that `result` is, and makes it the next. */
    bool (*next_part)(void *context, struct error *error);

    /* Optional: asked every few milliseconds, between rows. False fails the file. */
    bool (*may_go_on)(void *context, struct error *error);
    void *context;
};

/*
 * Reads `input`, which a grid does not have, and whose name is in the outcome. With no outputs, it
 * only checks the header. Fills the outcome's messages and tally, and on failure its error.
 */
bool engine_run(struct engine *engine, const struct settings *settings, int input,
                struct outputs *outputs, struct outcome *outcome);

/* Fails if the settings do not suit the columns that they themselves name. */
bool engine_check(const struct settings *settings, struct error *error);
