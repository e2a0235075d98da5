/* A die or a deck, as the first sentences of a question. */
#pragma once

#include "base/buffer.h"
#include "solver/draws/game.h"

/* The die is valid. */
void tell_of_die(struct buffer *out, struct text written);
void tell_of_deck(struct buffer *out, const struct draws_game *game);
