/* Answers that are prose. */
#pragma once

#include "base/buffer.h"
#include "solver/value/value.h"

extern const struct answer_kind text_answer;

/* Makes the value an empty text, and returns that to be added to. */
struct buffer *value_make_text(struct value *value);
