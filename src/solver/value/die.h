/* Dice and decks as people write them: 2d6+1, d{1..9 10:4}, pig. */
#pragma once

#include <gmp.h>

#include "base/error.h"
#include "solver/solver.h"
#include "solver/value/face.h"

/* The weights are those of this, which is their sum, and then of each face from FACE_BUST up. */
enum { ALL_FACES = FACE_BUST - 1 };

/* One block of memory with no pointers, so that it can be copied. */
struct die {
    size_t size;  /* in bytes */
    int highest;  /* among the numbered faces, or 0 */
    size_t limbs; /* in each weight */
    mp_limb_t weights[];
};

/* Returns memory for the caller to free, or NULL. */
struct die *die_read(struct text text, struct error *error);

static inline size_t die_offset_of(const struct die *die, int face)
{
    return (size_t)(face - ALL_FACES) * die->limbs;
}

/* The weight of a face, or of ALL_FACES, through a `view` that needs no init or clear. */
static inline mpz_srcptr die_weight(const struct die *die, int face, mpz_ptr view)
{
    return mpz_roinit_n(view, die->weights + die_offset_of(die, face), (mp_size_t)die->limbs);
}

static inline bool die_has(const struct die *die, int face)
{
    mpz_t view;
    return face <= die->highest && mpz_sgn(die_weight(die, face, view)) > 0;
}
