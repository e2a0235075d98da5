/* Text as a string of JSON. */
#pragma once

#include "base/buffer.h"

/* With its quotes. The text is UTF-8. */
void json_add_string(struct buffer *out, struct text text);
