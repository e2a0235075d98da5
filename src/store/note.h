/* A failure's note: a small file that is replaced as safely as a result is. */
#pragma once

#include "store/state.h"

/* Sets `*is_new` unless the note says just this already, about the same recipe. */
bool note_write(const char *path, struct text text, struct recipe recipe, bool *is_new,
                struct error *error);

/* Succeeds if there is none. */
bool note_remove(const char *path, struct error *error);
