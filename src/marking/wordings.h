/*
 * Questions in words mostly differ only in their numbers. So a long cell is packed as the number of
 * a wording that has been seen before, and the digits that go into it.
 */
#pragma once

#include "base/buffer.h"
#include "base/memory.h"

/* All zeros is none. */
struct wordings {
    ARRAY(struct buffer) list; /* each has the texts between its numbers, packed */
    size_t last;               /* that fitted */
};

void wordings_clear(struct wordings *wordings);

void wordings_pack(struct wordings *wordings, struct buffer *out, struct text cell);

/* The cell lies within what is packed, or else at `*room`, which is moved past it. */
struct text wordings_unpack(const struct wordings *wordings, struct text *packed, char **room);
