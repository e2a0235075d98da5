/* What comes before a file's rows: finding its columns, however its format names them. */
#pragma once

#include "binding/columns.h"
#include "binding/match.h"
#include "io/outcome.h"

/*
 * Fills `columns`, which begins as zeros and needs columns_clear() in any case, and tells the
 * outcome what was found. Sets `*may_lack_queries` if only the rows can show that there are any.
 */
bool opening_find_columns(struct reader *reader, const struct header_rules *rules,
                          struct columns *columns, bool *may_lack_queries, struct outcome *outcome);
