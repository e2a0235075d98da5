/* Where each row names its own columns: making sure that at least one of them is a query. */
#pragma once

#include "binding/columns.h"
#include "binding/match.h"
#include "io/outcome.h"

/*
 * Looks ahead for a row that has all the parameters that it needs, and fails if there is none. Sets
 * `*may_lack_queries` if there is none as far as it can look.
 */
bool members_check(struct reader *reader, const struct header_rules *rules, bool *may_lack_queries,
                   struct error *error);
