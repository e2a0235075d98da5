/* Finding the column of each of a puzzle's parameters. */
#pragma once

#include "binding/columns.h"
#include "binding/matcher.h"
#include "job/settings.h"

/* Other uses have reserved their columns. */
void binding_match(struct binding *binding, const struct puzzle_settings *asked,
                   struct matcher *matcher);
