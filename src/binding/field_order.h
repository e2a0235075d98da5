/* A judge's file does not record the order of its numbers, so it has the puzzle's unless told. */
#pragma once

#include "binding/matcher.h"

/* Fails the match if the parameters' columns stand in another order, and says how to state one. */
void field_order_check(struct matcher *matcher);
