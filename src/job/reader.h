/* A task while its keys are read, and what a key is. */
#pragma once

#include "job/task.h"

struct task_reader {
    struct task *task;
    struct settings *settings;
    struct pool *pool;
    struct error *error;
    const struct node *map;
    bool is_test;               /* so that its queries are given to a solution */
    const struct task_key *key; /* that is being read */

    /* What the keys so far have said of the rows' source. */
    const char *source_name;
    unsigned source_traits;      /* any that it may turn out to have */
    const struct node *headless; /* the setting that says that there is no header */
    const char *names_key;       /* the key that has named its columns, if any */
    struct text *paths;          /* room for those of the settings */
    uint64_t sample, seed;
    bool lists_unasked_answers; /* in a handout, which asks for only one */
};

#define fail_on(reader, node, ...) fail_at((reader)->error, (node)->position, __VA_ARGS__)

typedef bool key_reader(struct task_reader *reader, const struct node *value);

enum key_use {
    KEY_IS_MAPPING = 1 << 0,     /* as a flag it takes NAME=VALUE, and may be repeated */
    KEY_IS_LIST = 1 << 1,        /* as a flag it may be repeated */
    KEY_SHAPES_NOTHING = 1 << 2, /* in a result, so a change of it leaves that current */
    KEY_FOR_EXPLAIN = 1 << 3,
    KEY_FOR_TEST = 1 << 4,
    KEY_IS_OPERAND = 1 << 5, /* so help does not show its flag */
    KEY_IS_COMMON = 1 << 6,  /* so the help of solve explains it */
    KEY_IS_COMMON_IN_TEST = 1 << 7,
};

/* What a key takes in a job file, for the schema. Its reader has the last word. */
enum key_value {
    TAKES_TEXT, /* or one of its choices */
    TAKES_NUMBER,
    TAKES_BOOLEAN,
    TAKES_LIST, /* or one item alone */
    TAKES_PUZZLE,
    TAKES_ANSWERS,
    TAKES_PARAMETERS, /* a mapping from those */
    TAKES_GRID,       /* the same, or from columns */
    TAKES_CLAIMS,
};

/* In the order in which help shows them. */
enum key_group {
    GROUP_ANSWERS,
    GROUP_READING,
    GROUP_WRITING,
    GROUP_CASES,
    GROUP_JUDGES,
    GROUP_MARKING,
    KEY_GROUPS
};

struct task_key {
    const char *name, *placeholder, *summary;
    enum key_value value;
    key_reader *read;
    enum key_group group;
    unsigned uses;       /* key_uses */
    unsigned traits;     /* that the formats must have */
    const char *choices; /* as in "keep|stop", if there are only a few */
    char letter;
};
