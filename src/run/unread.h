/* The files in a job's inboxes that it has no use for. */
#pragma once

#include "run/plan.h"

/* Once every task is listed. It leaves out the names that any glob passes over. */
void unread_visit(struct plan *plan, void (*visit)(void *context, const char *path), void *context);
