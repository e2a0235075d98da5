/* Finding the columns that tell which question a row is, or replies to. */
#pragma once

#include "engine/matcher.h"

void keys_match_of_questions(struct matcher *matcher);

/* Fills `lack` for a message, if the names are no header. */
void keys_match_of_replies(struct matcher *matcher, struct buffer *lack);
