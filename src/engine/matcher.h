/*
 * The state of one columns_match(), and the ways to find a column. It reports the first failure,
 * and goes on.
 */
#pragma once

#include "engine/columns.h"

struct matcher {
    const struct settings *settings;
    struct columns *columns;
    struct error *error;
    bool is_lenient, failed, clashed;
};

/* The column that matches best so far, and one that equals it. */
struct contest {
    int rank, winner, rival;
};

#define NO_CONTESTANTS ((struct contest){0, NOT_FOUND, NOT_FOUND})

#define FOR_EACH_MATCH(column, columns, name)                                                      \
    for (int column = NOT_FOUND;                                                                   \
         (column = name_index_find(&(columns)->index, name, column)) != NOT_FOUND;)

void contest_enter(struct contest *contest, int column, int rank);
int matcher_decide(struct matcher *matcher, struct contest contest, struct text prize);

bool columns_have(const struct columns *columns, struct text name);

/* The column that the user named, which must exist. Its exact spelling wins. */
int matcher_find_named(struct matcher *matcher, struct text name);

/* For a message. */
const char *columns_list_names(struct columns *columns);

/* The parts of a match that are about claims and scores, and about the result's own columns. */
void match_claims(struct matcher *matcher);
void describe_result(struct matcher *matcher, size_t hidden_count);
