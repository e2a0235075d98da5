/* Who on the roster a reply is from. */
#pragma once

#include "binding/matcher.h"
#include "job/input.h"
#include "marking/roster.h"

/* Reserves the columns that name them, if the task has a roster. */
void sender_match(const struct task_input *input, struct matcher *matcher);

/* For a task that has one. NULL, with a reason in the row, if it is nobody there. */
const struct roster_row *sender_find(const struct columns *columns, struct result_row *row,
                                     struct buffer *scratch);
