#include "io/stream/gzip.h"

#include <assert.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/memory.h"

/* ISA-L's best level packs results as tightly as zlib's 4, which takes five times as long. */
enum { LEVEL = 3, CHUNK_SIZE = 256 << 10 };

struct gzip {
    int descriptor;
    size_t waiting; /* of the chunk's bytes */
    struct isal_zstream stream;
    uint8_t workspace[ISAL_DEF_LVL3_DEFAULT];
    char chunk[CHUNK_SIZE], packed[CHUNK_SIZE];
};

struct gzip *gzip_open(int descriptor)
{
    struct gzip *gzip = memory_zeroed(1, sizeof *gzip);
    gzip->descriptor = descriptor;
    isal_deflate_init(&gzip->stream);
    gzip->stream.gzip_flag = IGZIP_GZIP;
    gzip->stream.level = LEVEL;
    gzip->stream.level_buf = gzip->workspace;
    gzip->stream.level_buf_size = sizeof gzip->workspace;
    return gzip;
}

static bool pack_chunk(struct gzip *gzip)
{
    struct isal_zstream *stream = &gzip->stream;
    stream->next_in = (uint8_t *)gzip->chunk;
    stream->avail_in = (uint32_t)gzip->waiting;
    gzip->waiting = 0;
    bool has_more = true;
    while (has_more) {
        stream->next_out = (uint8_t *)gzip->packed;
        stream->avail_out = sizeof gzip->packed;
        const int status = isal_deflate(stream);
        assert(status == COMP_OK); /* only its settings could be wrong */
        if (!file_write(gzip->descriptor, text_between(gzip->packed, (char *)stream->next_out)))
            return false;
        has_more = stream->end_of_stream ? stream->internal_state.state != ZSTATE_END
                                         : stream->avail_in > 0;
    }
    return true;
}

bool gzip_write(struct gzip *gzip, struct text text)
{
    while (text.size > 0) {
        const size_t size = MIN(text.size, CHUNK_SIZE - gzip->waiting);
        memcpy(gzip->chunk + gzip->waiting, text.bytes, size);
        gzip->waiting += size;
        text = text_from(text, size);
        if (gzip->waiting == CHUNK_SIZE && !pack_chunk(gzip))
            return false;
    }
    return true;
}

bool gzip_close(struct gzip *gzip)
{
    gzip->stream.end_of_stream = 1;
    const bool is_written = pack_chunk(gzip);
    free(gzip);
    return is_written;
}
