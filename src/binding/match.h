/* Matching a task's settings against the names in a header. */
#pragma once

#include "binding/matcher.h"

/* The names above some rows. */
struct heading {
    struct cells names;
    size_t hidden_count; /* at their end, which the result does not show */
    bool comma_groups;
    bool is_lenient; /* a column that is missing is as good as empty */
};

/* For a row that names its own cells. */
static inline struct heading heading_of_row(const struct rows *rows, const struct own_names *names)
{
    return (struct heading){
        .names = {.at = rows->cells.items + names->first, .count = names->count},
        .hidden_count = names->hidden_count,
        .is_lenient = true,
    };
}

/* What makes some names a header, and a row below it a query. */
struct header_rules {
    const struct query_settings *settings;
    /* Finds all the columns that have a use, and names the result's. */
    void (*match)(const struct header_rules *rules, struct matcher *matcher);
    /* For a row that is outside its table, or in another. */
    bool (*is_query)(const struct columns *columns, struct cells cells);
    const char *test_of_query; /* for a message: no line "has the parameters" */
    const void *context;
};

/* For rows that hold their arguments, where nothing else has a use. */
struct header_rules rules_for_queries(const struct query_settings *settings);

/* For a table that holds no queries, whose header only `match` can tell. */
struct header_rules rules_for_names(void (*match)(const struct header_rules *, struct matcher *),
                                    const void *context);

/* Binds each of the task's puzzles, once other uses have reserved their columns. */
void match_parameters(struct matcher *matcher);

/*
 * Fills all of `columns` in any case. Fails if the names cannot serve: a column is missing, or two
 * match equally well.
 */
bool columns_match(struct columns *columns, const struct header_rules *rules,
                   struct heading heading, struct error *error);
