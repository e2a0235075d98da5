#include "io/judge/words.h"

#include <inttypes.h>

#include "base/whole.h"

bool is_one_word(struct text text)
{
    size_t offset = 0;
    return text.size > 0 && next_word(text, &offset).size == text.size;
}

bool word_is_zero(struct text word)
{
    /* Most words show at once that they are not. */
    if (word.size == 0 || (*word.bytes >= '1' && *word.bytes <= '9'))
        return false;
    uint64_t value;
    return whole_read(word, (struct number_style){0}, &value) == WHOLE_OK && value == 0;
}

void layout_add_start(struct buffer *out, enum layout layout, uint64_t count)
{
    if (layout == LAYOUT_COUNTED)
        buffer_format(out, "%" PRIu64 "\n", count);
}

void layout_add_end(struct buffer *out, enum layout layout, size_t width)
{
    if (layout != LAYOUT_ZERO_ENDED || width == 0)
        return;
    for (size_t i = 1; i < width; i++)
        buffer_add_string(out, "0 ");
    buffer_add_string(out, "0\n");
}
