/* A run of rows from one block, which one thread answers, and what came of it. */
#pragma once

#include "io/outcome.h"
#include "pipeline/chain.h"

/* A block, split into rows. Its pieces share it. */
struct split_block {
    struct block block;
    struct rows rows;
    size_t row_count;     /* that the source makes of them; pieces count by it */
    uint64_t rows_before; /* in the input, if the rows are being numbered */
    size_t piece_size;    /* the rows that a thread should take at a time */
    bool is_above_header; /* so that it has no block, and its rows' origins are their lines */
    bool failed;          /* after the rows that it has */
    struct error error;
    struct split_block *next_spare;
};

struct row_message {
    size_t origin; /* or its line, once it is delivered */
    char *text;
};

/* About the first rows of a kind. */
struct row_messages {
    struct row_message items[MAX_SHOWN_ROWS];
    size_t count;
};

void row_messages_clear(struct row_messages *messages);

struct piece {
    struct split_block *source;
    size_t first, end;
    enum { PIECE_WAITING, PIECE_CLAIMED, PIECE_READY } state;
    struct piece *next;

    struct printer output;
    ARRAY(size_t) part_starts; /* offsets in the output */
    struct stage_states stages;
    struct tally tally;
    struct row_messages of_bad_rows, of_wrong_rows;
    struct row_message fatal; /* has a text if a row ends the file */
    struct warnings warnings;
};

/* Counts and encodes a batch that has been through all the stages. */
void piece_add(struct piece *piece, const struct chain *chain, struct query_batch *batch,
               const struct writer *writer);
/* Empties it, but keeps the memory of its output. */
void piece_reset(struct piece *piece, const struct chain *chain);
