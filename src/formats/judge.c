/* The format of contest judges: words in groups come in, and a line of answers goes out for each.
 */
#include "formats/format.h"
#include "formats/scan.h"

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
static size_t measure_groups(struct text text, size_t group_size, size_t size)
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

static bool frame(struct reader *reader, struct text text, bool ended, size_t size,
                  struct block *block, size_t *framed, struct error *error)
{
    (void)block;
    *framed = measure_groups(text, reader->names.count, size);
    if (*framed == 0 && ended)
        *framed = text.size;
    return *framed > 0 || text.size <= MAX_ROW_SIZE ||
           fail_at(error, AT_LINE(1), "a query is longer than the limit of 8 MiB");
}

static bool take(struct reader *reader, struct block *block, size_t size, struct error *error)
{
    return reader_take_text(reader, frame, block, size, error);
}

static bool split(const struct reader *reader, struct block *block, struct rows *rows,
                  struct error *error)
{
    rows_restart(rows, 0);
    const struct text text = buffer_text(&block->text);
    const size_t group_size = reader->names.count;
    block->lines = count_line_ends(text);
    for (size_t offset = 0;;) {
        const size_t first = rows->cells.count;
        for (size_t i = 0; i < group_size; i++)
            ARRAY_PUSH(rows->cells, next_word(text, &offset));
        const struct text *group = rows->cells.items + first;
        const size_t origin = (size_t)(group->bytes - text.bytes);
        if (group[group_size - 1].size == 0)
            return group->size == 0 ||
                   fail_at(error, AT_LINE(count_line_ends(text_before(text, origin)) + 1),
                           "the input ends within a query, which takes %zu numbers", group_size);
        rows_add(rows, group, group_size, origin, 0);
    }
}

static struct reader *open_reader(struct input *input, const struct read_settings *settings,
                                  struct error *error)
{
    (void)error;
    static const struct reader_methods methods = {take, split, reader_lines_before_offset};
    struct reader *reader = memory_zeroed(1, sizeof *reader);
    *reader = (struct reader){&methods, input, settings->names, .comma_groups = true};
    return reader;
}

static void encode(const struct write_settings *settings, const struct batch *batch,
                   struct printer *printer)
{
    (void)settings;
    const struct table *table = batch->table;
    for (const struct result_row *row = batch->rows; row < batch->rows + batch->count; row++) {
        for (size_t i = 0; i < table->answer_count; i++) {
            const struct value *value = &row->values[table->answers[i]];
            value->kind->print(printer, value);
            buffer_add_byte(&printer->bytes, i + 1 < table->answer_count ? ' ' : '\n');
        }
    }
}

static const struct writer_methods writer = {encode};

const struct format judge_format = {"judge", READS_FILES, open_reader, &writer};
