/*
 * The source for tables. It cuts the stream into blocks of whole records and marks the faulty
 * ones, so that no worker has to guess where it is or to roll back.
 */
#include "table/splitter.h"
#include "table/survey.h"

/* How much of `text` is whole lines before its first quote. Those are records without a look. */
static size_t unquoted_lines(struct text text)
{
    if (text.size == 0 || text.bytes[0] == '"')
        return 0;
    const char *quote = memchr(text.bytes, '"', text.size);
    size_t size = quote ? (size_t)(quote - text.bytes) : text.size;
    while (size > 0 && !is_line_end(text.bytes[size - 1]))
        size--;
    return size;
}

/* How much of `text` makes a block of about `size`. A record that may be too long comes alone. */
static size_t frame(struct text text, char delimiter, bool ended, size_t size, struct block *block)
{
    block->faults.count = 0;
    size = LESSER(size, text.size);
    size_t framed = 0;
    while (framed < size) {
        framed += unquoted_lines(text_from(text_before(text, size), framed));
        const struct record record = record_scan(text_from(text, framed), delimiter, ended);
        if (record.kind == RECORD_UNFINISHED || (framed > 0 && record.size > MAX_LINE_SIZE))
            break;
        if (record.kind != RECORD_WHOLE)
            ARRAY_PUSH(block->faults, (struct fault){framed, record});
        framed += record.size;
    }
    return framed;
}

static bool take(struct source *source, struct block *block, size_t size, struct error *error)
{
    for (struct input *input = source->input;;) {
        struct text text = input_pending(input);
        const bool ended = input_ended(input);
        /* A CRLF split between blocks would count as two lines, so a last CR waits. */
        text.size -= !ended && text_ends_with(text, TEXT("\r"));
        size_t framed = frame(text, source->delimiter, ended, size, block);
        if (!record_check_size(text_before(text, framed > 0 ? framed : text.size), error))
            return false;
        if (framed > 0 || ended) {
            framed += framed > 0 && text_starts_with(text_from(text, framed - 1), TEXT("\r\n"));
            block_fill(block, input, framed);
            return true;
        }
        if (!input_read_more(input, error))
            return false;
    }
}

static uint64_t lines_before(const struct source *source, const struct block *block, size_t place)
{
    const struct text text = buffer_text(&block->text);
    size_t offset = 0;
    for (size_t record = 0, fault = 0; record < place; record++) {
        /* A faulty record may have been judged by text that lies past the block. */
        if (fault < block->faults.count && block->faults.items[fault].offset == offset)
            offset += block->faults.items[fault++].record.size;
        else
            offset += record_scan(text_from(text, offset), source->delimiter, true).size;
    }
    return count_line_ends(text_before(text, offset));
}

static bool split(const struct source *source, const struct block *block, struct rows *rows,
                  struct error *error)
{
    size_t place;
    if (split_records(buffer_text(&block->text), block->faults.items, block->faults.count,
                      source->delimiter, rows, &place, error))
        return true;
    error->position.line = lines_before(source, block, place) + 1;
    return false;
}

struct source source_of_table(struct input *input, char delimiter, uint64_t lines_skipped)
{
    static const struct source_methods methods = {take, split, lines_before};
    return (struct source){&methods, lines_skipped, input, {.delimiter = delimiter}};
}
