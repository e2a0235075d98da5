/* The chances of one draw that is not a 0. Faces count in units of the die's divisor. */
#pragma once

#include "solver/draws/game.h"
#include "solver/real/floats.h"

struct odds {
    const struct faces *faces;
    struct floats of_face; /* an array, from the face 1 up; the others are one number each */
    struct floats of_ace, of_bust;
    struct floats draws; /* the mean number that it takes, with the zeros before it */
};

struct odds odds_find(const struct draws_game *game, size_t limbs);

/* The weight of all the faces but 0. */
void weigh_draws_that_count(mpz_ptr weight, const struct die *die);
