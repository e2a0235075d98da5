/* Finding a table's header under whatever stands above it, and with it the way to split rows. */
#pragma once

#include "binding/columns.h"
#include "binding/match.h"

/*
 * Fills `columns`, which needs columns_clear() in any case, and makes the reader begin below the
 * header. Queries that stand above it become the reader's `rows_above`.
 */
bool header_find(struct reader *reader, const struct header_rules *rules, struct columns *columns,
                 struct error *error);

/* What the top of a table shows. */
struct survey {
    bool has_failed, has_header, has_queries;
    size_t nearness; /* of the line that is most like a header */
};

/* It takes no rows. Where the task names the columns, that counts as a header. */
struct survey header_survey(struct reader *reader, const struct header_rules *rules);
