/* The command line: its commands, its flags, and what they said. */
#pragma once

#include "batch/pass.h"
#include "cli/console.h"

enum command_bit { RUN = 1, WATCH = 2, SOLVE = 4, EXPLAIN = 8, LIST = 16, ALL_COMMANDS = 31 };

enum verbosity { QUIET = -1, NORMAL, VERBOSE };

struct options {
    const struct command *command; /* NULL if none was named */
    ARRAY(const char *) operands;
    bool help, version;
    bool unicode; /* the locale is UTF-8 */
    enum verbosity verbosity;

    uint64_t threads; /* 0 if not given */
    uint64_t memo_limit;
    bool has_memo_limit, no_memo;

    struct pass_options pass;
    double poll;

    /* The task flags, as the mapping that a job file would have. */
    ARRAY(struct node) task;
    struct pool pool;
};

struct command {
    const char *name, *operands, *summary, *example;
    enum command_bit bit;
    size_t least_operands, most_operands;
    enum exit_status (*run)(struct options *options);
};

struct flag {
    char name[24]; /* without the dashes */
    char letter;
    const char *value; /* a placeholder; NULL if it takes none */
    const char *summary;
    unsigned commands;
    bool (*read)(struct options *options, const struct flag *flag, const struct node *value,
                 struct error *error);
    const char *key; /* if it is a task key */
};

enum { MAX_FLAGS = 16 + MAX_TASK_KEYS };

/* The flags of the commands, and one for each task key. The last has an empty name. */
void flags_list(struct flag flags[MAX_FLAGS + 1]);

/* `commands` ends with a NULL name. Call options_clear() in any case. */
bool options_parse(struct options *options, const struct command *commands, int argc, char **argv,
                   struct error *error);
void options_clear(struct options *options);

/* Adds a key to the task. Both strings are borrowed. */
void options_set(struct options *options, const char *key, const char *value);

/* Adds NAME=VALUE to the mapping under `key`. */
bool options_add_entry(struct options *options, const char *key, const char *entry,
                       struct error *error);

/* The task's value under `key`, or NULL. */
struct node *options_find(const struct options *options, const char *key);
