/* What a file seems to be, for the message when no query is found in it. */
#pragma once

#include "base/text.h"

/* Advice that follows such a message, or NULL. `start` is the beginning of the file. */
const char *likeness_advise(struct text start, bool is_read_as_json);

static inline bool likeness_is_zip(struct text start)
{
    return text_starts_with(start, TEXT("PK\3\4"));
}
