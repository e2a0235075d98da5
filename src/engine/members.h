/* Where each row names its own columns: making sure that at least one of them is a query. */
#pragma once

#include "engine/columns.h"
#include "engine/settings.h"
#include "io/outcome.h"

/*
 * Looks ahead for a row that has all the parameters that it needs, and fails if there is none. Sets
 * `*is_in_doubt` if there is none as far as it can look.
 */
bool members_check(struct reader *reader, const struct settings *settings, bool *is_in_doubt,
                   struct error *error);

/* Once all rows are answered: warns of each member that `columns` names, and that no row had. */
void members_warn_of_unseen(const struct settings *settings, struct outcome *outcome);
