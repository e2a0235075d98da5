#include "formats/reader.h"

#include <stdlib.h>

#include "formats/scan.h"

bool reader_take_text(struct reader *reader, framer *frame, struct block *block, size_t size,
                      struct error *error)
{
    for (struct input *input = reader->input;;) {
        struct text text = input_pending(input);
        const bool ended = input_ended(input);
        /* A CRLF split between blocks would count as two lines, so a last CR waits. */
        text.size -= !ended && text_ends_with(text, TEXT("\r"));
        size_t framed = 0;
        block->text.size = block->notes.size = 0;
        if (!frame(reader, text, ended, size, block, &framed, error))
            return false;
        if (framed > 0 || ended) {
            framed += framed > 0 && text_starts_with(text_from(text, framed - 1), TEXT("\r\n"));
            buffer_add(&block->text, text_before(text, framed));
            input_consume(input, framed);
            block->last = ended && framed == text.size;
            block->progress = input_progress(input);
            return true;
        }
        if (!input_read_more(input, error))
            return false;
    }
}

uint64_t reader_lines_before_offset(const struct reader *reader, const struct block *block,
                                    size_t origin)
{
    (void)reader;
    return count_line_ends(text_before(buffer_text(&block->text), origin));
}

void reader_close(struct reader *reader)
{
    if (!reader)
        return;
    if (reader->methods->clear)
        reader->methods->clear(reader);
    input_close(reader->input);
    free(reader);
}
