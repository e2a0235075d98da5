#include "marking/wordings.h"

#include <stdlib.h>

#include "base/packing.h"

enum { MIN_WORDED_SIZE = 64, MAX_WORDINGS = 64 };

/* A packed cell begins with this, or else with 1 more than the index of its wording. */
enum { AS_IT_IS = 0 };

void wordings_clear(struct wordings *wordings)
{
    FOR_EACH(wording, wordings->list)
        buffer_clear(wording);
    free(wordings->list.items);
}

static void add_wording(struct wordings *wordings, struct text cell)
{
    struct buffer wording = {0};
    while (cell.size > 0) {
        size_t size = 0;
        while (size < cell.size && !is_digit(cell.bytes[size]))
            size++;
        pack_sized(&wording, text_before(cell, size));
        cell = text_from(cell, size);
        text_take_digits(&cell);
    }
    ARRAY_PUSH(wordings->list, wording);
}

/* Packs nothing unless the cell fits. */
static bool try_wording(struct wordings *wordings, size_t index, struct buffer *out,
                        struct text cell)
{
    const size_t start = out->size;
    struct text wording = buffer_text(&wordings->list.items[index]);
    pack_count(out, index + 1);
    bool fits = true;
    while (fits && wording.size > 0) {
        fits = text_take(&cell, unpack_sized(&wording));
        pack_sized(out, text_take_digits(&cell));
    }
    if (!fits || cell.size > 0) {
        out->size = start;
        return false;
    }
    wordings->last = index;
    return true;
}

static bool pack_by_wording(struct wordings *wordings, struct buffer *out, struct text cell)
{
    const size_t count = wordings->list.count;
    for (size_t i = 0; i < count; i++)
        if (try_wording(wordings, (wordings->last + i) % count, out, cell))
            return true;
    if (count == MAX_WORDINGS)
        return false;
    add_wording(wordings, cell);
    return try_wording(wordings, count, out, cell);
}

void wordings_pack(struct wordings *wordings, struct buffer *out, struct text cell)
{
    if (cell.size >= MIN_WORDED_SIZE && pack_by_wording(wordings, out, cell))
        return;
    pack_count(out, AS_IT_IS);
    pack_sized(out, cell);
}

struct text wordings_unpack(const struct wordings *wordings, struct text *packed, char **room)
{
    const uint64_t number = unpack_count(packed);
    if (number == AS_IT_IS)
        return unpack_sized(packed);
    const char *start = *room;
    struct text wording = buffer_text(&wordings->list.items[number - 1]);
    while (wording.size > 0) {
        const struct text words = unpack_sized(&wording);
        const struct text digits = unpack_sized(packed);
        *room = mempcpy(*room, words.bytes, words.size);
        *room = mempcpy(*room, digits.bytes, digits.size);
    }
    return text_between(start, *room);
}
