/* What explain draws for dice and cards. */
#pragma once

#include "solver/puzzle.h"
#include "solver/puzzles/page.h"

/* A chart that would take too long is left out. */
void draws_explain(const struct query *query, struct page *page);
