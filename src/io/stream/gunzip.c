#include "io/stream/gunzip.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "base/memory.h"

enum { PACKED_READ_SIZE = 64 << 10, PATIENCE_MILLISECONDS = 100, GZIP_ONLY = MAX_WBITS + 16 };

/* True if a read would not wait: it has bytes, the end or an error to give. */
static bool is_ready(const struct gunzip *gunzip, int milliseconds)
{
    return poll(&(struct pollfd){.fd = gunzip->descriptor, .events = POLLIN}, 1, milliseconds) != 0;
}

static bool read_some(struct gunzip *gunzip, struct buffer *into, size_t size, struct error *error)
{
    const size_t before = into->size;
    while (size > 0 && !gunzip->drained) {
        const bool has_some = into->size > before;
        const int patience = has_some ? 0 : PATIENCE_MILLISECONDS;
        if (!is_ready(gunzip, patience)) {
            if (has_some)
                return true;
            if (gunzip->abandoned && *gunzip->abandoned)
                return fail(error, "it was abandoned");
            continue;
        }
        const ssize_t got = read(gunzip->descriptor, buffer_reserve(into, size), size);
        if (got < 0 && (errno == EAGAIN || errno == EINTR))
            continue;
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
    /* zlib has taken it all, unless these are still the bytes of gzip's mark. */
    if (gunzip->packed)
        gunzip->read.size = 0;
    const bool filled = read_some(gunzip, &gunzip->read, size, error);
    gunzip->stream.next_in = (Bytef *)gunzip->read.bytes;
    gunzip->stream.avail_in = (uInt)gunzip->read.size;
    return filled;
}

bool gunzip_open(struct gunzip *gunzip, int descriptor, struct error *error)
{
    const struct text magic = TEXT("\x1f\x8b");
    *gunzip = (struct gunzip){.descriptor = descriptor};
    while (gunzip->read.size < magic.size && !gunzip->drained)
        if (!refill(gunzip, 1, error))
            return false;
    gunzip->packed = text_equal(buffer_text(&gunzip->read), magic);
    if (gunzip->packed && inflateInit2(&gunzip->stream, GZIP_ONLY) != Z_OK)
        memory_give_up();
    return true;
}

void gunzip_close(struct gunzip *gunzip)
{
    if (gunzip->packed)
        inflateEnd(&gunzip->stream);
    buffer_clear(&gunzip->read);
}

static bool inflate_some(struct gunzip *gunzip, size_t size, struct error *error)
{
    z_stream *stream = &gunzip->stream;
    while (stream->avail_out > 0) {
        const bool has_output = stream->avail_out < size;
        if (stream->avail_in == 0 && has_output && !is_ready(gunzip, 0))
            return true; /* with that, and no wait for a pipe */
        if (stream->avail_in == 0 && !refill(gunzip, PACKED_READ_SIZE, error))
            return false;
        gunzip->ended = stream->avail_in == 0;
        if (gunzip->ended && gunzip->within_member)
            return fail(error, "the gzip data is cut off");
        if (gunzip->ended)
            return true;
        /* Tapes and some archives pad a file with zeros, which gzip passes over too. */
        if (!gunzip->within_member && *stream->next_in == 0) {
            gunzip->padded = true;
            stream->next_in++;
            stream->avail_in--;
            continue;
        }
        /* Only zeros may follow those. */
        const int status = gunzip->padded ? Z_DATA_ERROR : inflate(stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            return fail(error, "the gzip data is damaged, or other data follows it");
        gunzip->within_member = status == Z_OK;
        if (status == Z_STREAM_END)
            inflateReset(stream);
    }
    return true;
}

/* The bytes that were read to look for gzip's mark come first. */
static bool read_plainly(struct gunzip *gunzip, struct buffer *into, size_t size,
                         struct error *error)
{
    const struct text peeked = text_before(buffer_text(&gunzip->read), gunzip->stream.avail_in);
    buffer_add(into, peeked);
    gunzip->stream.avail_in = 0;
    const bool would_wait_needlessly = peeked.size > 0 && !is_ready(gunzip, 0);
    if (!would_wait_needlessly && !read_some(gunzip, into, size, error))
        return false;
    gunzip->ended = gunzip->drained;
    return true;
}

bool gunzip_read(struct gunzip *gunzip, struct buffer *into, size_t size, struct error *error)
{
    if (!gunzip->packed)
        return read_plainly(gunzip, into, size, error);
    z_stream *stream = &gunzip->stream;
    stream->next_out = (Bytef *)buffer_reserve(into, size);
    stream->avail_out = (uInt)size;
    const bool inflated = inflate_some(gunzip, size, error);
    buffer_end_at(into, (char *)stream->next_out);
    return inflated;
}
