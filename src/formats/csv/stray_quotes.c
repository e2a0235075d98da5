/* Two stray quotes, such as ditto marks, make a valid cell of all that stands between them. */
#include "formats/csv/csv.h"
#include "value/real.h"

/* A line, as it would be split if quotes were text. */
struct plain_line {
    size_t width;
    uint64_t numbers; /* a bit for each column, modulo 64, that holds one */
    bool has_ditto;
};

static struct plain_line take_line(struct text *text, char delimiter)
{
    struct plain_line line = {0};
    for (size_t size = 0; text->size > 0; size = 0) {
        while (size < text->size && text->bytes[size] != delimiter &&
               !is_line_end(text->bytes[size]))
            size++;
        const struct text cell = text_before(*text, size);
        line.numbers |= (uint64_t)real_is_spelled(cell) << line.width++ % 64;
        line.has_ditto |= text_equal(text_trim(cell), TEXT("\""));
        const bool goes_on = size < text->size && text->bytes[size] == delimiter;
        *text = text_from(*text, LESSER(size + 1, text->size));
        if (!goes_on)
            break;
    }
    return line;
}

bool csv_has_stray_quotes(struct text record, char delimiter, size_t width)
{
    if (!memchr(record.bytes, '"', record.size))
        return false;
    const struct plain_line first = take_line(&record, delimiter);
    bool stray = first.has_ditto && first.width == width && record.size == 0;
    while (!stray && record.size > 0) {
        const struct plain_line later = take_line(&record, delimiter);
        stray = later.width == first.width && (later.numbers & first.numbers) != 0;
    }
    return stray;
}
