/* The one table of task keys, which job files, flags, help and completion all go through. */
#pragma once

#include "job/task.h"

/* A task while its keys are read, in the order of the table. */
struct task_reader {
    struct task *task;
    struct settings *settings;
    struct pool *pool;
    struct error *error;
    const struct node *map;
    const struct task_key *key;
    const struct node *headless; /* the setting that says that the input has no header */
    bool has_digits;
};

typedef bool key_reader(struct task_reader *reader, const struct node *value);

enum key_use {
    KEY_IS_MAPPING = 1 << 0,     /* as a flag it takes NAME=VALUE, and may be repeated */
    KEY_NAMES_FILE = 1 << 1,     /* so it does not shape what a result holds */
    KEY_SHAPES_ANSWERS = 1 << 2, /* so explain takes it too */
};

struct task_key {
    const char *name, *placeholder, *summary;
    key_reader *read;
    unsigned uses;       /* key_uses */
    unsigned traits;     /* that the formats must have */
    const char *choices; /* as in "keep|stop", if there are only a few */
    char letter;
};

/* Ends with a NULL name. */
extern const struct task_key task_keys[];

/* The key's choices, or NULL. */
const char *key_choices(const struct task_key *key);

/* The keys that speak of puzzles and their parameters. */
key_reader read_puzzle, read_answers, read_columns, read_defaults, read_grid;

/* The parameter of `puzzle` that `name` names among the task's puzzles, or NOT_FOUND. */
int find_parameter(const struct settings *settings, const struct puzzle *puzzle, const char *name);
bool fail_on_unknown_parameter(struct task_reader *reader, const struct node *name);

/* Fills the task's warnings, once all its keys are read. */
void warn_of_idle_keys(struct task_reader *reader);

#define fail_on(reader, node, ...) fail_at((reader)->error, (node)->position, __VA_ARGS__)
