/* Finding a table's header under whatever stands above it, and with it the way to split rows. */
#pragma once

#include "engine/columns.h"
#include "engine/outcome.h"

/*
 * Fills `columns`, which needs columns_clear() in any case, and makes the reader begin below the
 * header, whose line it sets. Doubts about the choice become warnings in the outcome.
 */
bool header_find(struct reader *reader, const struct settings *settings, struct columns *columns,
                 uint64_t *line, struct outcome *outcome);
