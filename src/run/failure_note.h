/* The note that tells whoever sent an input why it failed. */
#pragma once

#include "run/plan.h"

/* Returns whether the same note was there already. A failure to write it is only warned of. */
bool failure_note_write(const struct plan *plan, const struct planned_file *file,
                        struct overwrite_policy policy, struct outcome *outcome);

/* A note is all that release 1.3 kept of a failure. If one still holds, it sets the error. */
bool failure_note_recall(const struct planned_file *file, const struct overwrite_policy *policy,
                         struct error *error);
