/*
 * A file's bytes, unpacked if they are gzip. Whatever follows the gzip data, such as rows that were
 * appended with >>, is a failure, where gzread() would drop it.
 */
#pragma once

#include <stdatomic.h>

#include "base/buffer.h"
#include "base/error.h"

struct gunzip {
    int descriptor;               /* borrowed */
    const atomic_bool *abandoned; /* if not NULL, it ends a wait for a pipe when it becomes true */
    uint64_t offset;              /* how much has been read from the descriptor */
    bool drained;                 /* the descriptor has no more */
    bool ended;                   /* nothing follows what has been handed out */
    struct buffer read;           /* as it came */
    struct text unused;           /* the end of that */
    struct inflater *inflater;    /* NULL unless it is packed */
};

/* Call gunzip_close() in any case. */
bool gunzip_open(struct gunzip *gunzip, int descriptor, struct error *error);
void gunzip_close(struct gunzip *gunzip);

/* Adds about `size` bytes to `into`. It waits for the first, but not for a pipe to bring more. */
bool gunzip_read(struct gunzip *gunzip, struct buffer *into, size_t size, struct error *error);
