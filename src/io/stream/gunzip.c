#include "io/stream/gunzip.h"

#include <errno.h>
#include <isa-l/igzip_lib.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"

enum { PACKED_READ_SIZE = 64 << 10, PATIENCE_MILLISECONDS = 100 };

#define GZIP_MARK TEXT("\x1f\x8b")

/* A file may be several gzip members, one after another, and then zeros. */
enum place { BETWEEN_MEMBERS, IN_HEADER, IN_DATA, IN_PADDING };

struct inflater {
    enum place place;
    struct isal_gzip_header header; /* isal_inflate() forgets one that comes in pieces */
    struct inflate_state state;
};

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

bool gunzip_open(struct gunzip *gunzip, int descriptor, struct error *error)
{
    *gunzip = (struct gunzip){.descriptor = descriptor};
    while (gunzip->read.size < GZIP_MARK.size && !gunzip->drained)
        if (!read_some(gunzip, &gunzip->read, GZIP_MARK.size - gunzip->read.size, error))
            return false;
    gunzip->unused = buffer_text(&gunzip->read);
    if (text_equal(gunzip->unused, GZIP_MARK))
        gunzip->inflater = memory_zeroed(1, sizeof *gunzip->inflater);
    return true;
}

void gunzip_close(struct gunzip *gunzip)
{
    free(gunzip->inflater);
    buffer_clear(&gunzip->read);
}

/* Tapes and some archives pad a file with zeros, which gzip passes over too. */
static bool begin_member(struct inflater *inflater, struct text *unused)
{
    while (unused->size > 0 && *unused->bytes == 0) {
        inflater->place = IN_PADDING;
        *unused = text_from(*unused, 1);
    }
    if (inflater->place == IN_PADDING)
        return unused->size == 0;
    isal_inflate_init(&inflater->state);
    inflater->state.crc_flag = ISAL_GZIP_NO_HDR_VER;
    inflater->header = (struct isal_gzip_header){0};
    inflater->place = IN_HEADER;
    return *unused->bytes == *GZIP_MARK.bytes;
}

/* Goes on as far as the input, the room or the member does. False if the data is damaged. */
static bool inflate_member(struct inflater *inflater, struct text *unused, struct buffer *into,
                           size_t room)
{
    struct inflate_state *state = &inflater->state;
    state->next_in = (uint8_t *)unused->bytes;
    state->avail_in = (uint32_t)unused->size;
    state->next_out = (uint8_t *)buffer_reserve(into, room);
    state->avail_out = (uint32_t)room;
    int status = ISAL_DECOMP_OK;
    if (inflater->place == IN_HEADER)
        status = isal_read_gzip_header(state, &inflater->header);
    if (status == ISAL_DECOMP_OK) {
        status = isal_inflate(state);
        inflater->place = state->block_state == ISAL_BLOCK_FINISH ? BETWEEN_MEMBERS : IN_DATA;
    }
    *unused = text_at((const char *)state->next_in, state->avail_in);
    buffer_end_at(into, (char *)state->next_out);
    return status == ISAL_DECOMP_OK || status == ISAL_END_INPUT;
}

static bool is_within_member(const struct inflater *inflater)
{
    return inflater->place == IN_HEADER || inflater->place == IN_DATA;
}

/* Returns once `into` reaches `end`, or all that has been read is unpacked. */
static bool inflate_unused(struct gunzip *gunzip, struct buffer *into, size_t end)
{
    struct inflater *inflater = gunzip->inflater;
    do {
        const bool has_next = !is_within_member(inflater) && gunzip->unused.size > 0;
        if (has_next && !begin_member(inflater, &gunzip->unused))
            return false;
        if (is_within_member(inflater) &&
            !inflate_member(inflater, &gunzip->unused, into, end - into->size))
            return false;
    } while (gunzip->unused.size > 0 && into->size < end);
    return true;
}

static bool read_packed(struct gunzip *gunzip, struct buffer *into, size_t size,
                        struct error *error)
{
    const size_t start = into->size;
    for (;;) {
        if (!inflate_unused(gunzip, into, start + size))
            return fail(error, "the gzip data is damaged, or other data follows it");
        const bool would_wait_needlessly = into->size > start && !is_ready(gunzip, 0);
        if (into->size == start + size || would_wait_needlessly)
            return true;
        gunzip->read.size = 0;
        if (!read_some(gunzip, &gunzip->read, PACKED_READ_SIZE, error))
            return false;
        gunzip->unused = buffer_text(&gunzip->read);
        gunzip->ended = gunzip->unused.size == 0;
        if (gunzip->ended && is_within_member(gunzip->inflater))
            return fail(error, "the gzip data is cut off");
        if (gunzip->ended)
            return true;
    }
}

/* The bytes that were read to look for gzip's mark come first. */
static bool read_plainly(struct gunzip *gunzip, struct buffer *into, size_t size,
                         struct error *error)
{
    const bool would_wait_needlessly = gunzip->unused.size > 0 && !is_ready(gunzip, 0);
    buffer_add(into, gunzip->unused);
    gunzip->unused.size = 0;
    if (!would_wait_needlessly && !read_some(gunzip, into, size, error))
        return false;
    gunzip->ended = gunzip->drained;
    return true;
}

bool gunzip_read(struct gunzip *gunzip, struct buffer *into, size_t size, struct error *error)
{
    if (gunzip->inflater)
        return read_packed(gunzip, into, size, error);
    return read_plainly(gunzip, into, size, error);
}
