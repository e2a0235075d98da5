/* The keys that name a task's files. Where they lead is for run/ to find. */
#pragma once

#include <stdbool.h>

#include "job/reader.h"

key_reader read_input, read_questions, read_roster, read_output, read_scores, read_failure_note,
    read_split, read_time_limit;

/* Once all the keys are read. */
bool settle_paths(struct task_reader *reader);
