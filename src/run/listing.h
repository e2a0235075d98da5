/* Finding the files that a task has now, and adding them to a plan. */
#pragma once

#include "run/plan.h"

/*
 * Appends the files of `input`, and sets how many it has. It fails if a folder cannot be read, but
 * still appends what it found.
 */
bool plan_add_input(struct plan *plan, const struct path_set *input, size_t *count,
                    struct error *error);
void plan_add_grid(struct plan *plan, size_t task);

/* For a task whose inputs share a table. It comes before them. */
void plan_add_table(struct plan *plan, size_t task);

/* The index of a file that `input` matches, which is appended if it is new; or NO_FILE. */
size_t plan_find_or_add(struct plan *plan, const struct path_set *input, const char *path);

/* Looks at the input again. False if a glob would no longer match it. */
bool plan_look(struct plan *plan, struct planned_file *file);
