/* The claim in a \boxed{} or the like. */
#pragma once

#include "marking/prose/values.h"

/* What the last box holds; empty if there is none. */
struct text box_find_last(struct text prose);

/* Its one value, beside any words, or after its last equals sign. */
struct found_value box_read(struct text box, bool is_list);
