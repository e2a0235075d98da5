/* One task over the rows of one reader. It knows nothing of paths, locks or what is current. */
#pragma once

#include "engine/context.h"
#include "engine/settings.h"
#include "io/outcome.h"
#include "io/reader.h"

/* With no outputs, it only checks the header. Fills the outcome's messages, tally and error. */
bool engine_run(struct engine *engine, const struct settings *settings, struct reader *reader,
                struct outputs *outputs, struct outcome *outcome);

/* Writes one table from the packed scores of `count` inputs, and counts its rows in the outcome. */
bool engine_write_scores(const struct settings *settings, const struct text *packed, size_t count,
                         struct sink *sink, struct outcome *outcome);

/* Fails if the settings do not suit the columns that they themselves name. */
bool engine_check(const struct settings *settings, bool *blames_line, struct error *error);
