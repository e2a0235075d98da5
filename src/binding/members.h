/* Where each row names its own columns: making sure that at least one of them is a query. */
#pragma once

#include "binding/columns.h"
#include "binding/match.h"
#include "io/outcome.h"

/*
 * Looks ahead for a row that has all the parameters that it needs, and fails if there is none. Sets
 * `*is_in_doubt` if there is none as far as it can look.
 */
bool members_check(struct reader *reader, const struct header_rules *rules, bool *is_in_doubt,
                   struct error *error);
