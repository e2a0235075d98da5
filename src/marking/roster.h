/* The people who are to reply: a table with a row for each, which scores_by tells apart. */
#pragma once

#include "base/map.h"
#include "io/outcome.h"
#include "job/settings.h"

struct roster_row {
    struct cells cells;
    bool is_person; /* unlike the "Points Possible" of a gradebook, which names nobody */
};

/* One of the columns that name a person. */
struct person_column {
    int column;
    enum { NAMED_BY_CELL, NAMED_BY_STEM, NAMED_BY_DIR } source; /* in a reply */
};

/* Any number of threads may read one. */
struct roster {
    struct cells names;
    ARRAY(struct person_column) by;
    int set_column; /* or NOT_FOUND */
    ARRAY(struct roster_row) rows;
    struct map people; /* from their keys to their rows */
    uint64_t hash;     /* of those keys, and their sets */
    struct pool pool;
};

/* The outcome names the file, and gets its messages and error. NULL on failure. */
struct roster *roster_read(const struct settings *settings, int descriptor,
                           struct outcome *outcome);

/* Takes NULL. */
void roster_destroy(struct roster *roster);

/* A person's key has this of a cell for each column of `by`. */
void roster_add_to_key(struct buffer *key, struct text cell);

/* NULL if there is no such person. */
const struct roster_row *roster_find(const struct roster *roster, struct text key);

/* Spelled as a question's key is. Empty if the roster does not say. */
struct text roster_find_set(const struct roster *roster, const struct roster_row *person);
