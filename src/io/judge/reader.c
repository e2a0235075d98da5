/* Reads a judge's input, in which any white space parts the numbers. */
#include <inttypes.h>

#include "base/whole.h"
#include "io/format.h"
#include "io/judge/words.h"
#include "io/judge/writer.h"
#include "io/scan.h"

struct judge_reader {
    struct reader reader;
    enum layout layout;
    uint64_t count, taken; /* of the queries */
    bool has_count, is_over;
    bool is_within_line; /* what has been taken ends on a line that has a word */
};

/* The part of a block that is queries, and not the count or the end. */
struct queries {
    size_t start, end;
    bool begins_within_line;
};

static struct position position_of(struct text text, struct text word)
{
    return AT_LINE(count_line_ends(text_before(text, (size_t)(word.bytes - text.bytes))) + 1);
}

/* Moves `offset` past `count` words. False unless the last is known to be whole. */
static bool skip_words(struct text text, bool ended, size_t count, size_t *offset)
{
    for (size_t i = 0; i < count; i++) {
        const struct text word = next_word(text, offset);
        if (word.size == 0 || (*offset == text.size && !ended))
            return false;
    }
    return true;
}

static bool is_all_zeros(struct text query)
{
    size_t offset = 0;
    while (offset < query.size)
        if (!word_is_zero(next_word(query, &offset)))
            return false;
    return true;
}

/* Moves `*offset` past the count, once all of it has come. */
static bool take_count(struct judge_reader *judge, struct text text, bool ended, size_t *offset,
                       struct error *error)
{
    size_t end = 0;
    if (!skip_words(text, ended, 1, &end))
        return true;
    const struct text word = next_word(text, offset);
    if (whole_read(word, (struct number_style){0}, &judge->count) != WHOLE_OK)
        return fail_at(error, position_of(text, word), "the count, '%.*s', is not a whole number",
                       TEXT_FORMAT(text_clip(word, 60)));
    judge->has_count = true;
    judge->is_over = judge->count == 0;
    return true;
}

/* For the text that is left at the input's end, or after the last query. */
static bool check_rest(const struct judge_reader *judge, struct text text, struct text word,
                       struct error *error)
{
    if (word.size > 0 && !judge->is_over)
        return fail_at(error, position_of(text, word),
                       "the input ends within a query, which takes %zu numbers; "
                       "see the keys layout and header",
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
    if (!judge->has_count)
        return fail(error, "the input is empty, and should begin with a count");
    return fail(error, "the count is %" PRIu64 ", but the queries end after %" PRIu64, judge->count,
                judge->taken);
}

/* The start of the word that lies across `offset`, if one does. */
static size_t back_to_space(struct text text, size_t offset)
{
    while (offset > 0 && !is_white(text.bytes[offset - 1]))
        offset--;
    return offset;
}

/* Lengthens the queries to about `size`. Returns their end, or that of the zeros after them. */
static size_t take_queries(struct judge_reader *judge, struct text text, bool ended, size_t size,
                           struct queries *queries)
{
    const size_t width = judge->reader.names.count;
    /* With one word to a query and nothing to count, any space is a boundary. */
    if (width == 1 && judge->layout == LAYOUT_BARE)
        queries->end = back_to_space(text, MIN(size, text.size));

    while (queries->end < size && !judge->is_over) {
        size_t end = queries->end;
        if (!skip_words(text, ended, width, &end))
            break;
        const struct text query = text_from(text_before(text, end), queries->end);
        if (judge->layout == LAYOUT_ZERO_ENDED && is_all_zeros(query)) {
            judge->is_over = true;
            return end;
        }
        queries->end = end;
        judge->taken++;
        judge->is_over = judge->has_count && judge->taken == judge->count;
    }
    return queries->end;
}

/* For text that begins with no whole query. */
static bool frame_rest(const struct judge_reader *judge, struct text text, bool ended,
                       size_t *framed, struct error *error)
{
    size_t offset = 0;
    const struct text word = next_word(text, &offset);
    const bool is_final = ended || (judge->is_over && word.size > 0);
    if (is_final && !check_rest(judge, text, word, error))
        return false;
    if (word.size == 0)
        *framed = text.size;
    else if (text.size > MAX_ROW_SIZE)
        return fail_at(error, AT_LINE(1), "a query is longer than the limit of 8 MiB");
    return true;
}

/* True if a word stands before the text's end on its last line. That may have begun before it. */
static bool ends_within_line(struct text text, bool begins_within_line)
{
    COUNT_DOWN(i, text.size) {
        if (is_line_end(text.bytes[i]))
            return false;
        if (!is_white(text.bytes[i]))
            return true;
    }
    return begins_within_line;
}

static bool frame(struct reader *reader, struct text text, bool ended, size_t size,
                  struct block *block, size_t *framed, struct error *error)
{
    struct judge_reader *judge = (struct judge_reader *)reader;
    const bool is_counted = judge->layout == LAYOUT_COUNTED;
    struct queries queries = {.begins_within_line = judge->is_within_line};
    if (is_counted && !judge->has_count && !take_count(judge, text, ended, &queries.start, error))
        return false;
    queries.end = queries.start;
    *framed = 0;
    if (!is_counted || judge->has_count)
        *framed = take_queries(judge, text, ended, size, &queries);
    buffer_add(&block->notes, BYTES_OF(queries));

    /* A fault in what is left gets a block of its own, so the rows before it are answered. */
    if (*framed > 0)
        return true;
    return frame_rest(judge, text, ended, framed, error);
}

static bool take(struct reader *reader, struct block *block, size_t size, struct error *error)
{
    struct judge_reader *judge = (struct judge_reader *)reader;
    const bool taken = reader_take_text(reader, frame, block, size, error);
    judge->is_within_line = ends_within_line(buffer_text(&block->text), judge->is_within_line);
    /* Only the next call can tell that the input ends too soon. */
    if (!judge->is_over && judge->layout != LAYOUT_BARE)
        block->last = false;
    return taken;
}

/* Such a query shows that the lines have more numbers than it takes, or fewer. */
static bool straddles_lines(const struct queries *queries, struct text text, struct cells words)
{
    const char *start = words.at[0].bytes;
    if (!ends_within_line(text_between(text.bytes, start), queries->begins_within_line))
        return false;
    const struct text query = text_between(start, words.at[words.count - 1].bytes);
    return text_has(query, '\n') || text_has(query, '\r');
}

static bool split(const struct reader *reader, struct block *block, struct rows *rows,
                  struct error *error)
{
    rows_restart(rows, 0);
    const struct queries *queries = (const struct queries *)block->notes.bytes;
    const struct text text = text_before(buffer_text(&block->text), queries->end);
    const size_t width = reader->names.count;
    block->lines = count_line_ends(buffer_text(&block->text));
    size_t offset = queries->start;
    for (;;) {
        const size_t first = rows->cells.count;
        for (size_t i = 0; i < width; i++)
            ARRAY_PUSH(rows->cells, next_word(text, &offset));
        const struct text *group = rows->cells.items + first;
        if (group->size == 0)
            return true;
        if (width > 1 &&
            straddles_lines(queries, text, (struct cells){.at = group, .count = width}))
            return fail_at(error, position_of(text, *group),
                           "a query of %zu numbers begins in the middle of this line, and ends on "
                           "another; name the numbers of a line in header, or see the key layout",
                           width);
        rows_add(rows, group, width, (size_t)(group->bytes - text.bytes), 0);
    }
}

static struct reader *open_reader(struct input *input, const struct read_settings *settings,
                                  struct error *error)
{
    (void)error;
    static const struct reader_methods methods = {
        .take = take, .split = split, .lines_before = reader_lines_before_offset};
    struct judge_reader *judge = memory_zeroed(1, sizeof *judge);
    judge->reader = (struct reader){
        .methods = &methods, .input = input, .names = settings->names, .comma_groups = true};
    judge->layout = settings->layout;
    return &judge->reader;
}

const struct format judge_format = {.name = "judge",
                                    .traits = READS_FILES | READS_TEXT | READS_FIELDS |
                                              WRITES_LINES | HAS_LAYOUTS,
                                    .open = open_reader,
                                    .writer = &judge_writer};
