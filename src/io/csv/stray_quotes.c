#include "io/csv/stray_quotes.h"

#include "base/lanes.h"
#include "base/memory.h"
#include "io/real.h"

/* A line, as it would be split if quotes were text. */
struct plain_line {
    size_t width;
    uint64_t numbers;          /* a bit for each column, modulo 64, that holds one */
    uint64_t early_numbers;    /* those before its first quote */
    bool has_quote, has_ditto; /* the latter if its first quote is alone in a cell */
};

/* The cells here are often long prose. */
static size_t measure_cell(struct text text, char delimiter)
{
    size_t size = 0;
    for (; size + LANES <= text.size; size += LANES) {
        const lanes next = lanes_load(text.bytes + size);
        if (mask_has_any((next == (unsigned char)delimiter) | (next == '\n') | (next == '\r')))
            break;
    }
    while (size < text.size && text.bytes[size] != delimiter && !is_line_end(text.bytes[size]))
        size++;
    return size;
}

static struct plain_line take_line(struct text *text, char delimiter)
{
    struct plain_line line = {0};
    while (text->size > 0) {
        const size_t size = measure_cell(*text, delimiter);
        const struct text cell = text_before(*text, size);
        if (real_is_spelled(cell))
            line.numbers |= UINT64_C(1) << (line.width % 64);
        if (!line.has_quote && text_has(cell, '"')) {
            line.has_quote = true;
            line.has_ditto = text_equal(text_trim(cell), TEXT("\""));
        }
        if (!line.has_quote)
            line.early_numbers = line.numbers;
        line.width++;

        const bool goes_on = size < text->size && text->bytes[size] == delimiter;
        *text = text_from(*text, MIN(size + 1, text->size));
        if (!goes_on)
            break;
    }
    return line;
}

/* Only a number between the quotes tells, since the cells around a true quoted one are any. */
static bool is_like_first(struct plain_line later, struct plain_line first)
{
    const uint64_t quoted = (first.numbers & ~first.early_numbers) | later.early_numbers;
    return later.width == first.width && (later.numbers & first.numbers & quoted) != 0;
}

bool csv_looks_like_rows(struct text record, char delimiter)
{
    const struct plain_line first = take_line(&record, delimiter);
    size_t alike = 0;
    size_t unlike = 0;
    bool last_is_alike = false;
    while (record.size > 0) {
        const bool is_empty = is_line_end(*record.bytes);
        const struct plain_line later = take_line(&record, delimiter);
        if (is_empty)
            continue;
        last_is_alike = is_like_first(later, first);
        if (last_is_alike)
            alike++;
        else
            unlike++;
    }
    return last_is_alike || (alike > 1 && alike > unlike);
}

bool csv_looks_like_wider_row(struct text record, char delimiter, size_t width)
{
    const struct plain_line line = take_line(&record, delimiter);
    return line.has_ditto && line.width == width && record.size == 0;
}
