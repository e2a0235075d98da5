/* A row's cells as the arguments of a query, or the reason why they are not. */
#pragma once

#include "table/layout.h"
#include "table/number.h"

/* The two halves of arguments_read() that plain digits in a plain row do not need. */
const struct binding *arguments_find_binding(const struct layout *layout, struct cells cells,
                                             enum record_kind kind, struct buffer *reason);
bool arguments_read_carefully(const struct layout *layout, const struct binding *binding,
                              const struct reading *reading, struct cells cells,
                              struct query *query, struct buffer *reason);

/* Fills the query's arguments and what it wants, or returns NULL and adds to `reason`. */
static inline const struct binding *arguments_read(const struct layout *layout, struct cells cells,
                                                   enum record_kind kind, struct query *query,
                                                   struct buffer *reason)
{
    const struct binding *binding = layout->bindings;
    if ((kind != RECORD_WHOLE || cells.count > layout->names.count ||
         layout->puzzle_column != NOT_FOUND) &&
        !(binding = arguments_find_binding(layout, cells, kind, reason)))
        return NULL;
    query->wanted = binding->wanted;
    memcpy(query->arguments, binding->fallbacks, sizeof query->arguments);

    const struct reading *end = binding->readings + binding->reading_count;
    for (const struct reading *reading = binding->readings; reading < end; reading++) {
        uint64_t value;
        if (reading->column < cells.count && number_read_plain(cells.at[reading->column], &value) &&
            value >= reading->least && value <= reading->most)
            query->arguments[reading->parameter] = value;
        else if (!arguments_read_carefully(layout, binding, reading, cells, query, reason))
            return NULL;
    }
    return binding;
}

/* Words a puzzle's refusal. The second also names the column or parameter at fault. */
void refusal_describe(struct buffer *reason, const struct refusal *refusal,
                      const struct query *query);
void arguments_add_refusal(struct buffer *reason, const struct layout *layout,
                           const struct binding *binding, const struct query *query,
                           const struct refusal *refusal);

/* Begins a reason with the name of the column that is at fault. */
void arguments_add_column(struct buffer *reason, const struct layout *layout, int column);
