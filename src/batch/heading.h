/* The header of a result. */
#pragma once

#include "job/task.h"

/* Adds the input's names and then the new columns', each made unique. A judge gets none. */
void write_result_header(struct buffer *out, const struct task *task, const struct layout *layout);
