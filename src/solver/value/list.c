/* Printing the answers that are lists of whole numbers. */
#include <stdlib.h>

#include "solver/solver.h"

struct list_printer {
    struct printer *printer;
    uint64_t left;
};

static bool print_items(void *context, const uint32_t *items, size_t count)
{
    struct list_printer *list = context;
    struct printer *printer = list->printer;
    const char separator = printer->list_separator;
    char *out = buffer_reserve(&printer->bytes, count * (MAX_DIGITS + 1));
    for (size_t i = 0; i < count; i++) {
        out = write_digits(out, items[i]);
        *out++ = separator;
    }
    list->left -= count;
    const bool wrote_last = count > 0 && list->left == 0;
    if (wrote_last)
        out--; /* over its separator */
    buffer_end_at(&printer->bytes, out);
    if (!printer->drain)
        return true;
    return printer->drain(printer);
}

static void print(struct printer *printer, const struct value *value)
{
    struct list_printer list = {.printer = printer, .left = value->list.count};
    value->list.generate(&value->list, print_items, &list);
}

struct selector {
    struct printer *printer;
    struct selection selection;
    struct text separator;
    uint64_t passed, taken; /* of the items */
    uint32_t *held;         /* if they are to be reversed */
};

/* False once no more is wanted. */
static bool print_selected(const struct selector *selector, uint32_t item, bool is_first)
{
    struct printer *printer = selector->printer;
    if (!is_first)
        buffer_add(&printer->bytes, selector->separator);
    buffer_add_whole(&printer->bytes, item);
    return !printer->drain || printer->drain(printer);
}

static bool select_items(void *context, const uint32_t *items, size_t count)
{
    struct selector *selector = context;
    const struct selection selection = selector->selection;
    for (; selector->taken < selection.count; selector->taken++) {
        const uint64_t place = selection.first + selector->taken * selection.stride;
        if (place >= selector->passed + count)
            break;
        const uint32_t item = items[place - selector->passed];
        if (selector->held)
            selector->held[selector->taken] = item;
        else if (!print_selected(selector, item, selector->taken == 0))
            return false;
    }
    selector->passed += count;
    return selector->taken < selection.count;
}

void list_print_selection(struct printer *printer, const struct list *list,
                          struct selection selection, struct text separator)
{
    struct selector selector = {.printer = printer, .selection = selection, .separator = separator};
    if (selection.is_reversed)
        selector.held = memory_zeroed(selection.count, sizeof *selector.held);
    list->generate(list, select_items, &selector);
    if (!selector.held)
        return;
    COUNT_DOWN(i, selection.count)
        if (!print_selected(&selector, selector.held[i], i + 1 == selection.count))
            break;
    free(selector.held);
}

const struct answer_kind list_answer = {.shape = SHAPE_LIST, .print = print};
