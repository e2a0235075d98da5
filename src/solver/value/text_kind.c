#include "solver/value/text_kind.h"

static void print(struct printer *printer, const struct value *value)
{
    buffer_add(&printer->bytes, buffer_text(&value->text));
}

const struct answer_kind text_answer = {.shape = SHAPE_PROSE, .print = print};

struct buffer *value_make_text(struct value *value)
{
    value->kind = &text_answer;
    value->text.size = 0;
    return &value->text;
}
