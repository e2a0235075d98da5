/* A die or deck, with what is worked out once for it. */
#pragma once

#include "solver/memo.h"
#include "solver/value/die.h"

struct faces {
    const struct die *die;
    uint64_t serial;         /* stands for it in memo keys */
    uint64_t divisor;        /* of all the numbered faces, and 1 if there is an ace */
    int64_t lowest, highest; /* positive face, in units of the divisor */
    uint64_t count;          /* of the different positive faces */
    bool has_ace, has_bust, has_zero;
    bool is_fair; /* 1 to `highest`, all alike */
};

/* Reads a die or deck, once for all rows. NULL if it is invalid. */
const struct faces *faces_find(struct text text, struct memo_view *memo, struct error *error);
