/* Columns that no parameter uses, but whose names may mean one. */
#pragma once

#include "binding/matcher.h"

/*
 * Finds each binding's `near_misses`. With one puzzle they fail the match, and otherwise only rows.
 */
void near_names_match(struct matcher *matcher);

/* Says that the column may mean the parameter, and gives both ways out. */
void near_names_explain(struct buffer *out, const struct columns *columns,
                        const struct binding *binding, struct near_miss near_miss);

/* Says how to give a parameter the column that it lacks, with the likeliest if there is one. */
void near_names_offer(struct buffer *out, const struct columns *columns,
                      const struct parameter *parameter);
