/* The faces that a player holds already, as people write them: "ace 6", or "A K". */
#pragma once

#include "base/error.h"

enum { MAX_HAND = 64 };

struct hand {
    uint64_t total; /* with each ace as 1 */
    bool has_ace;
    size_t count;
    int16_t faces[MAX_HAND];
};

static inline void hand_empty(struct hand *hand)
{
    hand->total = 0;
    hand->has_ace = false;
    hand->count = 0;
}

bool hand_read(struct text text, struct hand *hand, struct error *error);

/* How many of its first `count` faces are that one. */
uint64_t hand_count_face(const struct hand *hand, int face, size_t count);
