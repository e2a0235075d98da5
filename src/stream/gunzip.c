#include "stream/gunzip.h"

#include <unistd.h>

#include "base/memory.h"

enum { PACKED_READ_SIZE = 64 << 10, GZIP_ONLY = MAX_WBITS + 16 };

static bool read_fully(struct gunzip *gunzip, struct buffer *into, size_t size, struct error *error)
{
    while (size > 0 && !gunzip->drained) {
        const ssize_t got = read(gunzip->descriptor, buffer_reserve(into, size), size);
        if (got < 0)
            return fail_system(error, "cannot read");
        gunzip->drained = got == 0;
        gunzip->offset += (size_t)got;
        into->size += (size_t)got;
        size -= (size_t)got;
    }
    return true;
}

static bool refill(struct gunzip *gunzip, size_t size, struct error *error)
{
    gunzip->read.size = 0;
    const bool filled = read_fully(gunzip, &gunzip->read, size, error);
    gunzip->stream.next_in = (Bytef *)gunzip->read.bytes;
    gunzip->stream.avail_in = (uInt)gunzip->read.size;
    return filled;
}

bool gunzip_open(struct gunzip *gunzip, int descriptor, struct error *error)
{
    const struct text magic = TEXT("\x1f\x8b");
    *gunzip = (struct gunzip){.descriptor = descriptor};
    if (!refill(gunzip, magic.size, error))
        return false;
    gunzip->packed = text_equal(buffer_text(&gunzip->read), magic);
    if (gunzip->packed && inflateInit2(&gunzip->stream, GZIP_ONLY) != Z_OK)
        memory_require(NULL);
    return true;
}

void gunzip_close(struct gunzip *gunzip)
{
    if (gunzip->packed)
        inflateEnd(&gunzip->stream);
    buffer_clear(&gunzip->read);
}

static bool inflate_fully(struct gunzip *gunzip, struct error *error)
{
    z_stream *stream = &gunzip->stream;
    while (stream->avail_out > 0) {
        if (stream->avail_in == 0 && !refill(gunzip, PACKED_READ_SIZE, error))
            return false;
        if (stream->avail_in == 0)
            return !gunzip->within_member || fail(error, "the gzip data is cut off");
        const int status = inflate(stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            return fail(error, "the gzip data is damaged, or other data follows it");
        gunzip->within_member = status == Z_OK;
        if (status == Z_STREAM_END)
            inflateReset(stream);
    }
    return true;
}

bool gunzip_read(struct gunzip *gunzip, struct buffer *into, size_t size, struct error *error)
{
    z_stream *stream = &gunzip->stream;
    if (!gunzip->packed) {
        const struct text peeked = text_before(buffer_text(&gunzip->read), stream->avail_in);
        buffer_add(into, peeked);
        stream->avail_in = 0;
        return read_fully(gunzip, into, size - peeked.size, error);
    }
    stream->next_out = (Bytef *)buffer_reserve(into, size);
    stream->avail_out = (uInt)size;
    const bool inflated = inflate_fully(gunzip, error);
    buffer_end_at(into, (char *)stream->next_out);
    return inflated;
}
