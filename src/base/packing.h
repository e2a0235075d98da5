/* Counts and texts, packed tightly one after another. Bytes that run out read as 0, or as empty. */
#pragma once

#include "base/buffer.h"
#include "base/memory.h"

/* Each byte holds seven bits of a count, the lowest first, and says whether more follow. */
enum { PACKED_BITS = 7, PACKED_MORE = 1 << PACKED_BITS, MAX_PACKED_COUNT = 10 };

static inline void pack_count(struct buffer *out, uint64_t count)
{
    char *end = buffer_reserve(out, MAX_PACKED_COUNT);
    for (; count >= PACKED_MORE; count >>= PACKED_BITS)
        *end++ = (char)(count | PACKED_MORE);
    *end++ = (char)count;
    buffer_end_at(out, end);
}

static inline void pack_sized(struct buffer *out, struct text text)
{
    pack_count(out, text.size);
    buffer_add(out, text);
}

static inline uint64_t unpack_count(struct text *packed)
{
    uint64_t count = 0;
    for (int shift = 0; packed->size > 0 && shift < 64; shift += PACKED_BITS) {
        const uint64_t byte = (unsigned char)*packed->bytes;
        *packed = text_from(*packed, 1);
        count |= byte % PACKED_MORE << shift;
        if (byte < PACKED_MORE)
            break;
    }
    return count;
}

static inline struct text unpack_sized(struct text *packed)
{
    const uint64_t size = unpack_count(packed);
    const struct text text = text_before(*packed, MIN(size, packed->size));
    *packed = text_from(*packed, text.size);
    return text;
}
