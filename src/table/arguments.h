/* A row's cells as the arguments of a query, or the reason why they are not. */
#pragma once

#include "table/layout.h"

/* Fills the query's arguments and what it wants. Returns NULL, and adds to `reason`, if it can't.
 */
const struct binding *arguments_read(const struct layout *layout, struct cells cells,
                                     enum record_kind kind, struct query *query,
                                     struct buffer *reason);

/* Words a puzzle's refusal. The second also names the column or parameter at fault. */
void refusal_describe(struct buffer *reason, const struct refusal *refusal,
                      const struct query *query);
void arguments_add_refusal(struct buffer *reason, const struct layout *layout,
                           const struct binding *binding, const struct query *query,
                           const struct refusal *refusal);

/* Begins a reason with the name of the column that is at fault. */
void arguments_add_column(struct buffer *reason, const struct layout *layout, int column);
