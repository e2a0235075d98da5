/*
 * What went wrong with an input, for status: the faults among its result's rows, or why it failed.
 * Either may quote the input, so it is no part of the stamp, which others may read.
 */
#pragma once

#include "base/buffer.h"
#include "store/audience.h"
#include "store/state.h"

struct record {
    struct recipe recipe;
    struct text input; /* its absolute path, if the record is to go when that does; or empty */
    uint64_t bad, wrong;
    uint64_t line; /* that the reason is about, or 0 */
    struct text reason;
};

/* One that is lost costs only its details, so it is not synced, and a failure is not told. */
void record_write(const char *path, const struct record *record, const struct audience *audience);

/* Its texts lie in `room`. If it is not whole, errno is EBADMSG. */
bool record_read(const char *path, struct record *record, struct buffer *room);
