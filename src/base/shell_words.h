/* Words that are quoted as in a shell. Nothing in them is expanded, as wordexp() would. */
#pragma once

#include "base/buffer.h"

/* Takes the next word off `text`, and puts it at `room`. False if a quote is not closed. */
bool shell_take_word(struct text *text, char *room, struct text *word);

/* With quotes only if it needs them. */
void shell_add_word(struct buffer *out, struct text word);
