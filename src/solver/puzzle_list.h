/* All the puzzles. */
#pragma once

#include "base/text.h"
#include "solver/puzzle.h"

/* Ends with NULL. */
extern const struct puzzle *const puzzles[];

/* Takes any spelling of the name. NULL if there is no such puzzle. */
const struct puzzle *puzzle_find(struct text name);
