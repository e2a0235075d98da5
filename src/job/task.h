/* One task, checked. */
#pragma once

#include "engine/settings.h"
#include "job/node.h"

#define MIXED_PUZZLE "mixed"
#define STEM "{stem}"

struct task {
    struct position position, output_position;
    uint64_t fingerprint; /* of the settings that shape a result */
    const char *input;    /* as the user gave it; NULL for a grid */
    const char *output;
    struct settings settings;
    ARRAY(const char *) warnings; /* about settings that do less than they seem to */
};

/* What `task` points to belongs to `pool` or to the nodes. */
bool task_read(struct task *task, const struct node *map, struct pool *pool, struct error *error);

/* Reads a puzzle's name. `*puzzle` is NULL for mixed. */
bool task_read_puzzle(const struct node *name, const struct puzzle **puzzle, struct error *error);
