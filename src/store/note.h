/* A failure's note: a small file that is replaced as safely as a result is. */
#pragma once

#include "store/overwrite.h"

/* Sets `*is_new` unless the note says just this already, about the same version of the input. */
bool note_write(struct overwrite_policy policy, const char *path, struct text text,
                uint64_t input_version, bool *is_new, struct error *error);

/* Succeeds if there is none of ours. */
bool note_remove(struct overwrite_policy policy, const char *path, struct error *error);

/* True if release 1.3 wrote the note, for that input, under the policy's settings. */
bool note_read_of_1_3(const struct overwrite_policy *policy, const char *path,
                      uint64_t input_version, struct buffer *text);
