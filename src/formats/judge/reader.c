/* Reads a judge's input, with no regard for its lines. */
#include <inttypes.h>

#include "formats/judge/judge.h"
#include "formats/scan.h"
#include "value/whole.h"

struct judge_reader {
    struct reader reader;
    enum layout layout;
    uint64_t count, taken; /* of the queries */
    bool has_count, is_over;
};

/* The part of a block that is queries, and not the count or the end. */
struct queries {
    size_t start, end;
};

bool judge_is_zero(struct text word)
{
    uint64_t value;
    return word.size > 0 && (*word.bytes < '1' || *word.bytes > '9') &&
           whole_read(word, (struct number_style){0}, &value) == WHOLE_OK && value == 0;
}

static struct position position_of(struct text text, struct text word)
{
    return AT_LINE(count_line_ends(text_before(text, (size_t)(word.bytes - text.bytes))) + 1);
}

/* Moves `offset` past `size` words. False unless the last is known to be whole. */
static bool take_group(struct text text, bool ended, size_t size, size_t *offset, bool *all_zeros)
{
    for (size_t i = 0; i < size; i++) {
        const struct text word = next_word(text, offset);
        if (word.size == 0 || (*offset == text.size && !ended))
            return false;
        *all_zeros = *all_zeros && judge_is_zero(word);
    }
    return true;
}

static bool take_count(struct judge_reader *judge, struct text text, struct text word,
                       struct error *error)
{
    judge->has_count = true;
    const bool valid = whole_read(word, (struct number_style){0}, &judge->count) == WHOLE_OK;
    judge->is_over = judge->count == 0;
    return valid ||
           fail_at(error, position_of(text, word), "the count, '%.*s', is not a whole number",
                   TEXT_FORMAT(text_clip(word, 60)));
}

/* For the text that is left at the input's end, or after the last query. */
static bool check_rest(const struct judge_reader *judge, struct text text, struct text word,
                       struct error *error)
{
    if (word.size > 0 && !judge->is_over)
        return fail_at(error, position_of(text, word),
                       "the input ends within a query, which takes %zu numbers",
                       judge->reader.names.count);
    if (word.size > 0 && judge->layout == LAYOUT_COUNTED)
        return fail_at(error, position_of(text, word),
                       "the count is %" PRIu64 ", but the file goes on after so many queries",
                       judge->count);
    if (word.size > 0)
        return fail_at(error, position_of(text, word),
                       "more follows the query of zeros that ends the input");
    if (judge->is_over || judge->layout == LAYOUT_BARE)
        return true;
    if (judge->layout == LAYOUT_ZERO_ENDED)
        return fail(error, "the input does not end with a query of zeros");
    return judge->has_count
               ? fail(error, "the count is %" PRIu64 ", but the queries end after %" PRIu64,
                      judge->count, judge->taken)
               : fail(error, "the input is empty, and should begin with a count");
}

static bool frame(struct reader *reader, struct text text, bool ended, size_t size,
                  struct block *block, size_t *framed, struct error *error)
{
    struct judge_reader *judge = (struct judge_reader *)reader;
    /* With one word to a query and nothing to count, any space is a boundary. */
    size_t offset =
        reader->names.count == 1 && judge->layout == LAYOUT_BARE ? LESSER(size, text.size) : 0;
    while (offset > 0 && !is_white(text.bytes[offset - 1]))
        offset--;
    struct queries queries = {0, offset};
    for (*framed = offset; *framed < size && !judge->is_over; *framed = offset) {
        const bool wants_count = judge->layout == LAYOUT_COUNTED && !judge->has_count;
        bool is_end = judge->layout == LAYOUT_ZERO_ENDED;
        if (!take_group(text, ended, wants_count ? 1 : reader->names.count, &offset, &is_end))
            break;
        if (wants_count && !take_count(judge, text, next_word(text, &queries.start), error))
            return false;
        judge->taken += !wants_count && !is_end;
        judge->is_over |= is_end || (judge->has_count && judge->taken == judge->count);
        queries.end = is_end ? queries.end : offset;
    }
    buffer_add(&block->notes, BYTES_OF(queries));

    /* A fault in what is left gets a block of its own, so the rows before it are answered. */
    if (*framed > 0)
        return true;
    offset = 0;
    const struct text word = next_word(text, &offset);
    if ((ended || (judge->is_over && word.size > 0)) && !check_rest(judge, text, word, error))
        return false;
    *framed = word.size == 0 ? text.size : 0;
    return *framed > 0 || text.size <= MAX_ROW_SIZE ||
           fail_at(error, AT_LINE(1), "a query is longer than the limit of 8 MiB");
}

static bool take(struct reader *reader, struct block *block, size_t size, struct error *error)
{
    const struct judge_reader *judge = (const struct judge_reader *)reader;
    const bool taken = reader_take_text(reader, frame, block, size, error);
    /* Only the next call can tell that the input ends too soon. */
    block->last &= judge->is_over || judge->layout == LAYOUT_BARE;
    return taken;
}

static bool split(const struct reader *reader, struct block *block, struct rows *rows,
                  struct error *error)
{
    (void)error;
    rows_restart(rows, 0);
    const struct queries *queries = (const struct queries *)block->notes.bytes;
    const struct text text = text_before(buffer_text(&block->text), queries->end);
    const size_t width = reader->names.count;
    block->lines = count_line_ends(buffer_text(&block->text));
    for (size_t offset = queries->start;;) {
        const size_t first = rows->cells.count;
        for (size_t i = 0; i < width; i++)
            ARRAY_PUSH(rows->cells, next_word(text, &offset));
        const struct text *group = rows->cells.items + first;
        if (group->size == 0)
            return true;
        rows_add(rows, group, width, (size_t)(group->bytes - text.bytes), 0);
    }
}

static struct reader *open_reader(struct input *input, const struct read_settings *settings,
                                  struct error *error)
{
    (void)error;
    static const struct reader_methods methods = {take, split, reader_lines_before_offset};
    struct judge_reader *judge = memory_zeroed(1, sizeof *judge);
    *judge = (struct judge_reader){{&methods, input, settings->names, .comma_groups = true},
                                   settings->layout};
    return &judge->reader;
}

const struct format judge_format = {
    "judge", READS_FILES | READS_TEXT | READS_FIELDS | WRITES_LINES | HAS_LAYOUTS, open_reader,
    &judge_writer};
