/* The one table of task keys, which job files, flags, help and the schema all go through. */
#pragma once

#include "job/reader.h"

/* Ends with a NULL name. */
extern const struct task_key task_keys[];

/* The key's choices, or NULL. */
const char *key_choices(const struct task_key *key);
