/* A task's questions in a plan, where earlier tasks may make them. */
#pragma once

#include "run/plan.h"

/* The questions of a task that has some. They are listed at the first call. */
struct questions *plan_find_questions(struct plan *plan, size_t task);

/* True while an earlier task has a pending file that may give the task questions. */
bool plan_awaits_questions(const struct plan *plan, size_t task);

void plan_note_failure(struct plan *plan, size_t index, bool has_failed);

/* Fails if an earlier task has failed to make some of the task's questions. */
bool plan_check_questions(const struct plan *plan, size_t task, struct error *error);
