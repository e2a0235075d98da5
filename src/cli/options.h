/* What the command line said. */
#pragma once

#include "cli/console.h"
#include "run/pass.h"

enum command_bit {
    RUN = 1,
    WATCH = 2,
    SOLVE = 4,
    EXPLAIN = 8,
    LIST = 16,
    TEST = 32,
    STATUS = 64,
    ALL_COMMANDS = 127
};

enum verbosity { QUIET = -1, NORMAL, VERBOSE };

struct options {
    const struct command *command; /* NULL if none was named */
    ARRAY(const char *) operands;
    ARRAY(size_t) grid_flags_before; /* how many times --grid precedes each operand */
    size_t own_operand_count;        /* those before a -- */
    bool help, version;
    bool unicode; /* the locale is UTF-8 */
    enum verbosity verbosity;

    uint64_t threads; /* 0 if not given */
    uint64_t memo_limit;
    bool has_memo_limit, no_memo;

    struct pass_options pass;
    bool has_settle;
    double poll;
    bool brief_report, only_checks;
    const char *save;
    uint64_t memory_limit; /* of a solution */

    /* The task flags, as the mapping that a job file would have. */
    struct node task;
    struct pool pool;
};

struct command {
    const char *name, *operands, *summary, *example;
    const char *page; /* of the manual */
    enum command_bit bit;
    size_t least_operands, most_operands;
    enum exit_status (*run)(struct options *options);
};

void options_clear(struct options *options);

/* Adds a key to the task. Both strings are borrowed. */
void options_set(struct options *options, const char *key, const char *value);

/* The same for a key that may be given again, and is then a list. */
void options_add_item(struct options *options, const char *key, const char *value);

void options_add_operand(struct options *options, const char *word);

/* Adds to the mapping under `key`. */
void options_add_pair(struct options *options, const char *key, struct text name,
                      const char *value);

/* The same, from NAME=VALUE. */
bool options_add_entry(struct options *options, const char *key, const char *entry,
                       struct error *error);
