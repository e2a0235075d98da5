/* Claims of lists, which are right if their numbers are, whatever stands between them. */
#pragma once

#include "base/text.h"

/* True if a number after this text is negative. A minus may also join two numbers, as in 2-4-1. */
bool list_text_ends_in_sign(struct text before);
