/* Choosing the sheet of a workbook that is to be read. */
#pragma once

#include "binding/match.h"
#include "io/outcome.h"

/*
 * Opens the first that has a header, or else the one that comes nearest, and names it in the
 * outcome. Fails if a later one has queries, since they would be lost.
 */
bool sheets_choose(struct reader *reader, const struct header_rules *rules,
                   struct outcome *outcome);
