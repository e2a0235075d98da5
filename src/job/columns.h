/* What a task can tell of its input's columns before any file is opened. */
#pragma once

#include <stdbool.h>

#include "job/reader.h"

/* Notes that the input has no header, if its format never has one. */
void settle_header(struct task_reader *reader);

/* Comes once the formats are settled. */
void settle_order(struct task_reader *reader);

/* Tells the input's reader of each name in the task that may be a path, such as meta.n. */
void list_member_paths(struct task_reader *reader);

/* Columns that the task itself names can be checked at once. */
bool check_own_columns(struct task_reader *reader);
