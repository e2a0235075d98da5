#include "io/reader.h"

#include <stdlib.h>

#include "io/scan.h"

void block_clear(struct block *block)
{
    buffer_clear(&block->text);
    buffer_clear(&block->notes);
}

/* False for what rows of empty cells are made of. */
static bool has_content(struct text text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!text_has(TEXT(" \t\r\n,;|\"\x1a"), text.bytes[i]))
            return true;
    return false;
}

/* Moves the first `size` bytes of what is pending into the block. */
static void fill_block(struct block *block, struct input *input, size_t size)
{
    const struct text pending = input_pending(input);
    const bool splits_line_end =
        size > 0 && text_starts_with(text_from(pending, size - 1), TEXT("\r\n"));
    if (splits_line_end)
        size++;
    buffer_add(&block->text, text_before(pending, size));
    input_consume(input, size);
    block->last = input_ended(input) && size == pending.size;
    block->may_be_last = !block->last && !has_content(input_pending(input));
    block->progress = input_progress(input);
}

bool reader_take_text(struct reader *reader, framer *frame, struct block *block, size_t size,
                      struct error *error)
{
    struct input *input = reader->input;
    for (;;) {
        struct text text = input_pending(input);
        const bool ended = input_ended(input);
        /* A CRLF split between blocks would count as two lines, so a last CR waits. */
        if (!ended)
            text_take_end(&text, TEXT("\r"));
        block->text.size = 0;
        block->notes.size = 0;
        size_t framed = 0;
        if (!frame(reader, text, ended, size, block, &framed, error))
            return false;
        if (framed > 0 || ended) {
            fill_block(block, input, framed);
            return true;
        }
        if (!input_read_more(input, error))
            return false;
    }
}

static bool frame_lines(struct reader *reader, struct text text, bool ended, size_t size,
                        struct block *block, size_t *framed, struct error *error)
{
    (void)reader;
    (void)block;
    const char *end = memrchr(text.bytes, '\n', MIN(size, text.size));
    if (!end)
        end = memchr(text.bytes, '\n', text.size);
    const size_t lines_size = end ? (size_t)(end - text.bytes) + 1 : text.size;
    if (lines_size > MAX(size, MAX_ROW_SIZE))
        return fail_at(error, AT_LINE(1), "the line is longer than the limit of 8 MiB");
    *framed = end || ended ? lines_size : 0;
    return true;
}

bool reader_take_lines(struct reader *reader, struct block *block, size_t size, struct error *error)
{
    return reader_take_text(reader, frame_lines, block, size, error);
}

uint64_t reader_lines_before_offset(const struct reader *reader, const struct block *block,
                                    size_t origin)
{
    (void)reader;
    return count_line_ends(text_before(buffer_text(&block->text), origin));
}

static bool look_for_more(struct reader *reader, bool *has_more, struct error *error)
{
    struct input *input = reader->input;
    for (;;) {
        const struct text pending = input_pending(input);
        *has_more = has_content(pending);
        if (*has_more || input_ended(input) || pending.size > MAX_LOOKAHEAD)
            return true;
        if (!input_read_more(input, error))
            return false;
    }
}

bool reader_flag_total(struct reader *reader, const struct block *block, struct rows *rows,
                       struct error *error)
{
    const bool may_end = block->last || block->may_be_last;
    if (!may_end || reader_has_members(reader) || !rows_end_in_total(rows))
        return true;
    bool has_more = false;
    if (!block->last && !look_for_more(reader, &has_more, error))
        return false;
    if (!has_more)
        rows->list.items[rows->list.count - 1].flaw = FLAW_TOTAL;
    return true;
}

void reader_keep_above(struct reader *reader, const struct peek *row)
{
    struct rows *rows = &reader->rows_above;
    if (rows->list.count == 0)
        rows_restart(rows, 0);
    const size_t count = row->cells.count;
    struct text *copies = pool_zeroed(&reader->cells_above, count, sizeof *copies);
    cells_copy(row->cells, copies, &reader->cells_above);
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(rows->cells, copies[i]);
    rows_add(rows, rows->cells.items + rows->cells.count - count, count, row->line,
             FLAW_ABOVE_HEADER);
}

void reader_close(struct reader *reader)
{
    if (!reader)
        return;
    if (reader->methods->clear)
        reader->methods->clear(reader);
    rows_clear(&reader->rows_above);
    pool_clear(&reader->cells_above);
    input_close(reader->input);
    free(reader);
}
