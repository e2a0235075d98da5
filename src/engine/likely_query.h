/* Whether a row that is outside its table, or in another, was meant as a query. */
#pragma once

#include "engine/columns.h"

/*
 * True if it has numbers, any numbers, under the parameters that need them, and no other text under
 * the rest. Among replies, it must have a question.
 */
bool looks_like_query(const struct columns *columns, struct cells cells);

/* The same for the cells without their first, if those leave no more parameters empty. */
bool looks_like_named_query(const struct columns *columns, struct cells cells);
