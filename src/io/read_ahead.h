/* A regular file's blocks in order. A second thread may split the next ones while one is in use. */
#pragma once

#include "io/reader.h"

struct table_block {
    struct block block;
    struct rows rows;
    bool has_failed;
    struct error error; /* whose line counts from the block's first */
};

struct read_ahead;

/* The reader is past its header. */
struct read_ahead *read_ahead_open(struct reader *reader, bool may_use_thread);
void read_ahead_close(struct read_ahead *ahead);

/* It lasts until the next call. There is none after the last block, or one that has failed. */
const struct table_block *read_ahead_next(struct read_ahead *ahead);
