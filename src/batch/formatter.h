/* The bytes of a result. */
#pragma once

#include "batch/slot.h"
#include "job/task.h"

/* Adds the input's names and then the new columns', each made unique. A judge gets none. */
void write_result_header(struct buffer *out, const struct task *task, const struct layout *layout);

/* `verbatim_delimiter` is that of the rows that the slots came from. */
void write_result_rows(struct buffer *output, const struct task *task, const struct layout *layout,
                       const struct slot *slots, size_t count, char verbatim_delimiter);
