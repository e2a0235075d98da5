/* Finding a claim in a cell of prose, as a student or a language model writes it. */
#pragma once

#include "base/buffer.h"
#include "solver/solver.h"

/*
 * Follows the rule in puzzlebatch-marking(7), in time that is linear in the prose's length. The
 * claim lies in `scratch`, as a cell would have it, and is empty if there is none.
 */
struct text prose_extract(struct text prose, enum shape shape, struct buffer *scratch);
