/*
 * A file's bytes, unpacked if they are gzip. zlib's gzread() would do, except that it silently
 * drops whatever follows the gzip data, such as rows that were appended with >>.
 */
#pragma once

#include <stdatomic.h>
#include <zlib.h>

#include "base/buffer.h"
#include "base/error.h"

struct gunzip {
    int descriptor;               /* borrowed */
    const atomic_bool *abandoned; /* if not NULL, it ends a wait for a pipe when it becomes true */
    uint64_t offset;              /* how much has been read from the descriptor */
    bool drained;                 /* the descriptor has no more */
    bool packed;
    bool within_member; /* a file may be several gzip streams, one after another */
    bool padded;        /* zeros have followed the last */
    bool ended;         /* nothing follows what has been handed out */
    z_stream stream;    /* its input is what has been read and not used, packed or not */
    struct buffer read; /* as it came */
};

/* Call gunzip_close() in any case. */
bool gunzip_open(struct gunzip *gunzip, int descriptor, struct error *error);
void gunzip_close(struct gunzip *gunzip);

/* Adds about `size` bytes to `into`. It waits for the first, but not for a pipe to bring more. */
bool gunzip_read(struct gunzip *gunzip, struct buffer *into, size_t size, struct error *error);
