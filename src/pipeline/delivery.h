/*
 * What happens to pieces in their order, on one thread at a time: writing, counting and messages.
 */
#pragma once

#include "pipeline/context.h"
#include "pipeline/piece.h"

struct delivery {
    struct runtime *runtime;
    const struct chain *chain;
    const struct reader *reader;
    struct writer *writer;
    struct outputs *outputs;
    struct outcome *outcome;

    uint64_t lines, parts_ended;
    double progress;
    struct warnings warnings; /* with lines for their origins */
    struct row_messages of_bad_rows, of_wrong_rows;
    atomic_bool has_enough_wrong_rows; /* for its messages */
};

/* Each of these sets the outcome's error if it fails. */
bool delivery_begin(struct delivery *delivery);

/* Writes what the piece has so far. */
bool delivery_write(struct delivery *delivery, struct piece *piece);

/* Writes the rest of a piece that is ready, and takes note of all that came of it. */
bool delivery_take(struct delivery *delivery, struct piece *piece);

/* Call it in any case. It ends the result, if that `is_whole`. */
bool delivery_end(struct delivery *delivery, bool is_whole);
