/* Reading a whole task: each of its keys, and then what follows from several together. */
#pragma once

#include "job/task.h"

/* What `task` points to belongs to `pool` or to the nodes. */
bool task_read(struct task *task, const struct node *map, bool is_test, struct pool *pool,
               struct error *error);
