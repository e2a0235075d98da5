/* A model's thinking, which claims nothing. */
#pragma once

#include "base/text.h"

/* What follows the last thought. Empty if that is never closed. */
struct text thoughts_drop(struct text prose);
