/* The source for a judge's input: words in groups, with no regard for lines. */
#include "table/source.h"
#include "table/survey.h"

static bool is_white(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* The next word from `*offset` on, which then moves past it. Empty at the end of `text`. */
static inline struct text next_word(struct text text, size_t *offset)
{
    size_t start = *offset;
    while (start < text.size && is_white(text.bytes[start]))
        start++;
    size_t end = start;
    while (end < text.size && !is_white(text.bytes[end]))
        end++;
    *offset = end;
    return (struct text){text.bytes + start, end - start};
}

/* How much of `text` is whole groups, up to about `size`, or else is only white space. */
static size_t frame(struct text text, size_t group_size, size_t size)
{
    /* With one word to a group, any space is a boundary, and nothing needs counting. */
    size_t offset = group_size == 1 ? LESSER(size, text.size) : 0;
    while (offset > 0 && !is_white(text.bytes[offset - 1]))
        offset--;

    for (size_t framed = offset, words = 1;; words++) {
        const struct text word = next_word(text, &offset);
        if (offset == text.size)
            return word.size == 0 && words == 1 ? text.size : framed;
        if (words == group_size) {
            if (offset >= size)
                return offset;
            framed = offset;
            words = 0;
        }
    }
}

static bool take(struct source *source, struct block *block, size_t size, struct error *error)
{
    for (struct input *input = source->input;;) {
        struct text text = input_pending(input);
        const bool ended = input_ended(input);
        text.size -= !ended && text_ends_with(text, TEXT("\r"));
        size_t framed = frame(text, source->group_size, size);
        if (framed > 0 || ended) {
            framed += framed > 0 && text_starts_with(text_from(text, framed - 1), TEXT("\r\n"));
            block_fill(block, input, framed > 0 ? framed : text.size);
            return true;
        }
        if (text.size > MAX_RECORD_SIZE)
            return fail_at(error, (struct position){.line = 1},
                           "a query is longer than the limit of 8 MiB");
        if (!input_read_more(input, error))
            return false;
    }
}

static uint64_t lines_before(const struct source *source, const struct block *block, size_t place)
{
    (void)source;
    return count_line_ends(text_before(buffer_text(&block->text), place));
}

/* A row's place is the offset of its first word. */
static bool split(const struct source *source, const struct block *block, struct rows *rows,
                  struct error *error)
{
    rows_restart(rows, 0);
    const struct text text = buffer_text(&block->text);
    for (size_t offset = 0;;) {
        const size_t first = rows->cells.count;
        for (size_t i = 0; i < source->group_size; i++)
            ARRAY_PUSH(rows->cells, next_word(text, &offset));
        const struct text *group = rows->cells.items + first;
        const size_t place = (size_t)(group->bytes - text.bytes);
        if (group[source->group_size - 1].size == 0)
            return group->size == 0 ||
                   fail_at(error, (struct position){.line = lines_before(source, block, place) + 1},
                           "the input ends within a query, which takes %zu numbers",
                           source->group_size);
        rows_add(rows, group, source->group_size, place, RECORD_WHOLE);
    }
}

struct source source_of_judge(struct input *input, size_t group_size)
{
    static const struct source_methods methods = {take, split, lines_before};
    return (struct source){&methods, 0, input, {.group_size = group_size}};
}
