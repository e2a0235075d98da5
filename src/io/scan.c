#include "io/scan.h"

#include "base/lanes.h"
#include "base/memory.h"

enum { MAX_ROUNDS = 127 /* before a lane's count could overflow */ };

/* For the end of a text: the lanes past it hold `filler`. */
static lanes load_rest(struct text text, size_t offset, char filler)
{
    char padded[LANES];
    memset(padded, filler, LANES);
    memcpy(padded, text.bytes + offset, MIN(text.size - offset, LANES));
    return lanes_load(padded);
}

static uint64_t count_of(mask sums)
{
    uint64_t count = 0;
    for (int lane = 0; lane < LANES; lane++)
        count += (unsigned char)-sums[lane];
    return count;
}

static mask line_ends(lanes here, lanes next)
{
    return (here == '\n') | ((here == '\r') & (next != '\n'));
}

uint64_t count_line_ends(struct text text)
{
    uint64_t count = 0;
    size_t i = 0;
    while (i + LANES < text.size) {
        const size_t end = MIN(i + (size_t)MAX_ROUNDS * LANES, text.size - LANES);
        mask sums = {0};
        for (; i < end; i += LANES)
            sums += line_ends(lanes_load(text.bytes + i), lanes_load(text.bytes + i + 1));
        count += count_of(sums);
    }
    if (text.size > 0)
        count += count_of(line_ends(load_rest(text, i, 0), load_rest(text, i + 1, 0)));
    return count;
}

static mask needs_care(lanes here, lanes next, unsigned char delimiter)
{
    const mask ends_here = (here == delimiter) | (here <= '\r');
    const mask ends_next = (next == delimiter) | (next <= '\r');
    const mask starts_badly = (~ends_next & (next <= '-')) | (next == '=') | (next == '@');
    return (ends_here & starts_badly) | ((here == ' ') & ends_next);
}

bool is_verbatim(struct text text, char delimiter)
{
    if (text.size == 0 || memchr(text.bytes, '"', text.size) ||
        (delimiter != '\t' && memchr(text.bytes, '\t', text.size)))
        return false;
    const unsigned char separator = (unsigned char)delimiter;
    mask found = needs_care((lanes){'\n'}, load_rest(text_before(text, 1), 0, '\n'), separator);
    size_t i = 0;
    for (; i + LANES < text.size; i += LANES)
        found |= needs_care(lanes_load(text.bytes + i), lanes_load(text.bytes + i + 1), separator);
    found |= needs_care(load_rest(text, i, '\n'), load_rest(text, i + 1, '\n'), separator);
    return count_of(found) == 0;
}
