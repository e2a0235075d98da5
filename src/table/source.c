#include "table/source.h"

#include <stdlib.h>

#include "table/survey.h"

void block_fill(struct block *block, struct input *input, size_t size)
{
    block->text.size = 0;
    buffer_add(&block->text, text_before(input_pending(input), size));
    input_consume(input, size);
    block->last = input_ended(input) && input_pending(input).size == 0;
    block->progress = input_progress(input);
}

uint64_t block_lines(const struct block *block)
{
    return block->row_count + count_line_ends(buffer_text(&block->text));
}

void block_clear(struct block *block)
{
    buffer_clear(&block->text);
    free(block->faults.items);
    *block = (struct block){0};
}
