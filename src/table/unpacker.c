#include "table/unpacker.h"

#include <unistd.h>

#include "base/memory.h"

enum { PACKED_READ_SIZE = 64 << 10, GZIP_ONLY = MAX_WBITS + 16 };

static bool read_fully(struct unpacker *unpacker, struct buffer *into, size_t size,
                       struct error *error)
{
    while (size > 0 && !unpacker->drained) {
        const ssize_t got = read(unpacker->descriptor, buffer_reserve(into, size), size);
        if (got < 0)
            return fail_system(error, "cannot read");
        unpacker->drained = got == 0;
        unpacker->offset += (size_t)got;
        into->size += (size_t)got;
        size -= (size_t)got;
    }
    return true;
}

static bool refill(struct unpacker *unpacker, size_t size, struct error *error)
{
    unpacker->read.size = 0;
    const bool filled = read_fully(unpacker, &unpacker->read, size, error);
    unpacker->stream.next_in = (Bytef *)unpacker->read.bytes;
    unpacker->stream.avail_in = (uInt)unpacker->read.size;
    return filled;
}

bool unpacker_open(struct unpacker *unpacker, int descriptor, struct error *error)
{
    const struct text magic = TEXT("\x1f\x8b");
    *unpacker = (struct unpacker){.descriptor = descriptor};
    if (!refill(unpacker, magic.size, error))
        return false;
    unpacker->packed = text_equal(buffer_text(&unpacker->read), magic);
    if (unpacker->packed && inflateInit2(&unpacker->stream, GZIP_ONLY) != Z_OK)
        memory_require(NULL);
    return true;
}

void unpacker_close(struct unpacker *unpacker)
{
    if (unpacker->packed)
        inflateEnd(&unpacker->stream);
    buffer_clear(&unpacker->read);
}

static bool inflate_fully(struct unpacker *unpacker, struct error *error)
{
    z_stream *stream = &unpacker->stream;
    while (stream->avail_out > 0) {
        if (stream->avail_in == 0 && !refill(unpacker, PACKED_READ_SIZE, error))
            return false;
        if (stream->avail_in == 0)
            return !unpacker->within_member || fail(error, "the gzip data is cut off");
        const int status = inflate(stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            return fail(error, "the gzip data is damaged, or other data follows it");
        unpacker->within_member = status == Z_OK;
        if (status == Z_STREAM_END)
            inflateReset(stream);
    }
    return true;
}

bool unpacker_read(struct unpacker *unpacker, struct buffer *into, size_t size, struct error *error)
{
    z_stream *stream = &unpacker->stream;
    if (!unpacker->packed) {
        const struct text peeked = text_before(buffer_text(&unpacker->read), stream->avail_in);
        buffer_add(into, peeked);
        stream->avail_in = 0;
        return read_fully(unpacker, into, size - peeked.size, error);
    }
    stream->next_out = (Bytef *)buffer_reserve(into, size);
    stream->avail_out = (uInt)size;
    const bool inflated = inflate_fully(unpacker, error);
    buffer_end_at(into, (char *)stream->next_out);
    return inflated;
}
