#include "io/jsonl/mask.h"

#include <ctype.h>

enum { ESCAPE_SIZE = sizeof "\\ud800" - 1 };

bool mask_may_be_needed(struct text line)
{
    return text_has(line, '\\') && text_find_last(line, TEXT("\\ud"));
}

/* True for an escape such as \ud800, whose second digit is among `seconds`. */
static bool is_surrogate(const char *at, const char *seconds)
{
    return at[0] == '\\' && at[1] == 'u' && tolower((unsigned char)at[2]) == 'd' &&
           isxdigit((unsigned char)at[3]) && strchr(seconds, tolower((unsigned char)at[3])) &&
           isxdigit((unsigned char)at[4]) && isxdigit((unsigned char)at[5]);
}

static void overwrite(char *at, struct text mask)
{
    memcpy(at, mask.bytes, mask.size);
}

/* Returns where the string goes on after the escape. */
static char *mask_escape(char *at)
{
    if (is_surrogate(at, "89ab") && is_surrogate(at + ESCAPE_SIZE, "cdef"))
        return at + ESCAPE_SIZE + ESCAPE_SIZE;
    if (is_surrogate(at, "89abcdef"))
        overwrite(at, TEXT("\\ufffd"));
    return at + 2;
}

static void mask_word(char *at, struct text word, struct text number)
{
    if (strncmp(at, word.bytes, word.size) == 0 && strchr(":[,- \t", at[-1]) &&
        strchr("}], \t", at[word.size]))
        overwrite(at, number);
}

bool mask_line(struct buffer *masked, struct text line)
{
    masked->size = 0;
    buffer_add(masked, line);
    char *at = buffer_string(masked) + 1;
    const char *end = masked->bytes + masked->size;
    bool in_string = false;
    while (at < end) {
        if (in_string && *at == '\\') {
            at = mask_escape(at);
            continue;
        }
        if (*at == '"') {
            in_string = !in_string;
        } else if (!in_string) {
            mask_word(at, TEXT("NaN"), TEXT("0.0"));
            mask_word(at, TEXT("Infinity"), TEXT("0.000000"));
        }
        at++;
    }
    return !text_equal(buffer_text(masked), line);
}
