/* One task's settings, checked, and the one table of keys that YAML and flags both go through. */
#pragma once

#include "job/node.h"
#include "table/grid.h"
#include "table/layout.h"
#include "table/writer.h"

#define DEFAULT_PRECISION ((struct precision){.places = 15})
#define DEFAULT_MAX_STEPS UINT64_C(1000000000)
#define MIXED_PUZZLE "mixed"
#define STEM "{stem}"

enum task_source { FROM_TABLE = 1, FROM_JUDGE = 2, FROM_GRID = 4 };

struct task {
    struct position position, output_position;
    uint64_t fingerprint; /* of the settings that shape a result */

    const struct puzzle *puzzle; /* NULL if the rows are mixed */
    struct request request;
    int answers[MAX_ANSWERS];
    size_t answer_count;
    struct precision precision;
    uint64_t max_steps;
    bool stop_on_error;
    const char *tolerance;

    enum task_source source;
    const char *input; /* as the user gave it; NULL for a grid */
    const char *encoding;
    char delimiter;     /* 0 if not given */
    struct cells names; /* of the columns, unless a header gives them */
    const struct grid *grid;

    const char *output;
    struct writer writer;
};

struct task_reader;

struct task_key {
    const char *name;
    const char *value; /* a placeholder, for help; one with `=` is a mapping's entry */
    const char *summary;
    bool (*read)(struct task_reader *reader, const char *key, const struct node *value,
                 struct error *error);
    unsigned not_for; /* the task_sources that it makes no sense with */
};

enum { MAX_TASK_KEYS = 24 };

/* In the order in which they are read. Ends with a NULL name. */
extern const struct task_key task_keys[MAX_TASK_KEYS + 1];

/* What `task` points to belongs to `pool` or to the nodes. */
bool task_read(struct task *task, const struct node *map, struct pool *pool, struct error *error);

/* Reads a puzzle's name. `*puzzle` is NULL for mixed. */
bool task_read_puzzle(const struct node *name, const struct puzzle **puzzle, struct error *error);
