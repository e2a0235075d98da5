#include "io/outcome.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MESSAGE_SIZE = 300 };

/* The result keeps the whole reason. A message has less room, and cannot hold NUL. */
char *message_of_reason(struct text reason)
{
    struct buffer text = {0};
    const struct text clipped = text_clip(reason, MESSAGE_SIZE);
    for (size_t i = 0; i < clipped.size; i++) {
        if (clipped.bytes[i] == '\0')
            buffer_add_string(&text, "\\x00");
        else
            buffer_add_byte(&text, clipped.bytes[i]);
    }
    if (clipped.size < reason.size)
        buffer_add_string(&text, "...");
    return buffer_string(&text);
}

void tally_add(struct tally *total, const struct tally *part)
{
    total->rows += part->rows;
    total->bad += part->bad;
    total->wrong += part->wrong;
    total->memo_hits += part->memo_hits;
    total->memo_misses += part->memo_misses;
}

void outcome_say(struct outcome *outcome, enum message_kind kind, uint64_t line, const char *format,
                 ...)
{
    char text[sizeof outcome->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(outcome->messages,
               (struct message){.kind = kind, .line = line, .text = string_duplicate(text)});
}

void outcome_name_table(struct outcome *outcome, const char *name)
{
    snprintf(outcome->table_name, sizeof outcome->table_name, "%s", name ? name : "");
}

void outcome_add_place(struct buffer *out, const char *file, const struct outcome *outcome,
                       struct position position)
{
    buffer_add_printable(out, text_of(file));
    if (outcome && *outcome->table_name) {
        buffer_add_byte(out, '[');
        buffer_add_printable(out, text_of(outcome->table_name));
        buffer_add_byte(out, ']');
    }
    if (position.line > 0)
        buffer_format(out, ":%" PRIu64, position.line);
    if (position.column > 0)
        buffer_format(out, ":%" PRIu64, position.column);
    buffer_add(out, TEXT(": "));
}

void outcome_clear(struct outcome *outcome)
{
    FOR_EACH(message, outcome->messages)
        free(message->text);
    free(outcome->messages.items);
    memset(&outcome->messages, 0, sizeof outcome->messages);
    outcome->tally = (struct tally){0};
}
