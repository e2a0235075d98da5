/* A die as it is written: a sum of terms, each some copies of a list of faces. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/wide.h"

enum { MAX_TERMS = 32 };

struct face_range {
    int64_t first, last;
    uint64_t weight;
};

struct term {
    int64_t copies;
    size_t first_range, range_count; /* a term that is subtracted has negative faces */
    int64_t lowest, highest;
};

/* All zeros is empty. Free the ranges' items. */
struct die_notation {
    struct term terms[MAX_TERMS];
    size_t term_count;
    ARRAY(struct face_range) ranges;
    uint64_t ace, bust; /* their weights; if either has one, there is only one term */
};

/* The error says what was wanted, and where. */
bool die_notation_read(struct text text, struct die_notation *notation, struct error *error);

static inline bool notation_has_special_faces(const struct die_notation *notation)
{
    return notation->ace > 0 || notation->bust > 0;
}

/* Gives the term's faces the other sign. */
void term_negate(struct die_notation *notation, struct term *term);

/* The weight of each face, from the term's lowest to its highest. The caller frees them. */
uint128 *term_weigh_faces(const struct die_notation *notation, const struct term *term);
