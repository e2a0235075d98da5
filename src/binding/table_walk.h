/* Going through all the rows of a regular file in order, for a table that is read and not answered.
 */
#pragma once

#include "binding/match.h"
#include "io/outcome.h"

struct table_visitor {
    struct header_rules rules;
    /* Comes before the first row, and again where rows name their own columns and those change. */
    bool (*take_heading)(void *context, struct heading heading, struct error *error);
    bool (*take_row)(void *context, struct result_row *row, struct error *error);
    void *context;
    bool may_read_ahead; /* on a second thread */
};

/* A row that is flawed or too wide fails it. The outcome gets the messages and the error. */
bool table_walk(const struct table_visitor *visitor, struct reader *reader,
                struct outcome *outcome);
