/* Whether a row that is outside its table, or in another, was meant as a query. */
#pragma once

#include "binding/columns.h"

#define TEST_OF_QUERY "has the parameters"

/*
 * True if it has numbers, any numbers, under the parameters that need them, and no other text under
 * the rest.
 */
bool looks_like_query(const struct columns *columns, struct cells cells);
