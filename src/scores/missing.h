/* Which questions each group should have replied to. */
#pragma once

#include "scores/scores.h"

/* Sets each group's `asked`, and adds the groups that were asked questions but have no rows. */
bool missing_count_asked(struct scores *scores, const struct bank *bank, struct error *error);

/* For someone who has replied to none: the questions of their set, or else of the first. */
uint64_t missing_count_all(const struct bank *bank, struct text set);
