/*
 * The key grid, with values and ranges such as 7, 1..100, 0..100:5 and k..k+2^10; and its sample.
 */
#pragma once

#include <stdbool.h>

#include "job/reader.h"

key_reader read_grid, read_sample, read_seed;

/* True if the task has a grid, with a key that names the parameter. */
bool grid_names_parameter(const struct task_reader *reader, int parameter);
