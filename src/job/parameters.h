/* The keys that name the puzzle, and say where its arguments come from. */
#pragma once

#include "job/node.h"
#include "job/reader.h"
#include "job/settings.h"

key_reader read_puzzle, read_columns, read_defaults;

/* The name may be mixed. */
bool read_puzzle_name(const struct node *name, const struct puzzle **puzzle, struct error *error);

/* The parameter of `puzzle` that `name` names among the task's puzzles, or NOT_FOUND. */
int find_parameter(const struct settings *settings, const struct puzzle *puzzle, const char *name);
bool fail_on_unknown_parameter(struct task_reader *reader, const struct node *name);
