/* What the readers of the task keys share. Only job/ includes this. */
#pragma once

#include "job/task.h"

struct task_reader {
    struct task *task;
    struct pool *pool;
    bool has_digits;
    const struct node *headless; /* the setting that says that the input has no header */
};

typedef bool key_reader(struct task_reader *reader, const char *key, const struct node *value,
                        struct error *error);

/* The keys that speak of parameters. */
key_reader read_columns, read_defaults, read_grid;

/* Sets indices[i] to the parameter of topic i that `name` names, or NOT_FOUND. One must exist. */
bool find_parameter(const struct request *request, const struct node *name,
                    int indices[MAX_PUZZLES], struct error *error);
