/* Answers that are lists of whole numbers. */
#pragma once

#include "solver/value/value.h"

extern const struct answer_kind list_answer;

static inline void value_set_list(struct value *value, struct list list)
{
    value->kind = &list_answer;
    value->list = list;
}

/* True if a number after this text is negative. A minus may also join two numbers, as in 2-4-1. */
bool list_text_ends_in_sign(struct text before);

/* Some of a list's items, a stride apart. */
struct selection {
    uint64_t first, count, stride;
    bool is_reversed; /* so that the first is printed last */
};

void list_print_selection(struct printer *printer, const struct list *list,
                          struct selection selection, struct text separator);
