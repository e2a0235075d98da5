/* Telling whether a file is a handout, and which questions it has. */
#pragma once

#include "base/text.h"

/*
 * Sets a hash of its sets, ids and questions, which outlasts any other change to it. False if it is
 * no handout, or an empty one. It is read in the format that `name` picks.
 */
bool handout_file_hash(const char *name, int descriptor, uint64_t *hash);
