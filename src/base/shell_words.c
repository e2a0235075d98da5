#include "base/shell_words.h"

bool shell_take_word(struct text *text, char *room, struct text *word)
{
    const struct text typed = text_trim_start(*text);
    char *end = room;
    char quote = 0;
    size_t i = 0;
    for (; i < typed.size && (quote || !text_has(TEXT(" \t\r\n"), typed.bytes[i])); i++) {
        const char byte = typed.bytes[i];
        if (byte == '\\' && quote != '\'' && i + 1 < typed.size)
            *end++ = typed.bytes[++i];
        else if (quote && byte == quote)
            quote = 0;
        else if (!quote && (byte == '\'' || byte == '"'))
            quote = byte;
        else
            *end++ = byte;
    }
    *text = text_from(typed, i);
    *word = text_between(room, end);
    return !quote;
}

static bool needs_quotes(struct text word)
{
    for (size_t i = 0; i < word.size; i++) {
        const char byte = word.bytes[i];
        if (!is_letter(byte) && !is_digit(byte) && !text_has(TEXT("+,-./:=_%"), byte))
            return true;
    }
    return false;
}

void shell_add_word(struct buffer *out, struct text word)
{
    if (!needs_quotes(word)) {
        buffer_add(out, word);
        return;
    }
    buffer_add_byte(out, '\'');
    for (size_t i = 0; i < word.size; i++) {
        if (word.bytes[i] == '\'')
            buffer_add_string(out, "'\\'");
        buffer_add_byte(out, word.bytes[i]);
    }
    buffer_add_byte(out, '\'');
}
