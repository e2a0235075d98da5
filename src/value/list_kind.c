/* Printing and grading lists of whole numbers. */
#include <inttypes.h>

#include "base/memory.h"
#include "value/value.h"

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
    buffer_end_at(&printer->bytes, out - (count > 0 && list->left == 0));
    return !printer->drain || printer->drain(printer);
}

static void print(struct printer *printer, const struct value *value)
{
    value->list.generate(&value->list, print_items,
                         &(struct list_printer){printer, value->list.count});
}

/* A claim, as far as it has been compared. */
struct comparison {
    struct text rest;
    uint64_t matched, above, below; /* its items so far that are right, one above and one below */
    uint64_t seen, first_wrong, wanted;
};

/* The claim's next number, or UINT64_MAX. Whatever is not a digit only stands between numbers. */
static uint64_t take_number(struct text *rest)
{
    while (rest->size > 0 && !is_digit(*rest->bytes))
        *rest = text_from(*rest, 1);
    uint64_t number = rest->size > 0 ? 0 : UINT64_MAX;
    for (; rest->size > 0 && is_digit(*rest->bytes); *rest = text_from(*rest, 1))
        number = LESSER(number * 10 + (uint64_t)(*rest->bytes - '0'), UINT32_MAX);
    return number;
}

static bool compare_items(void *context, const uint32_t *items, size_t count)
{
    struct comparison *claim = context;
    for (size_t i = 0; i < count; i++) {
        const uint64_t number = take_number(&claim->rest);
        if (number != items[i] && claim->matched == claim->seen) {
            claim->first_wrong = claim->seen + 1;
            claim->wanted = items[i];
        }
        claim->seen++;
        claim->matched += number == items[i];
        claim->above += number == items[i] + UINT64_C(1);
        claim->below += items[i] > 0 && number == items[i] - 1;
    }
    return claim->seen == GREATER(claim->matched, GREATER(claim->above, claim->below));
}

static struct comparison compare(struct text claim, const struct value *truth)
{
    struct comparison comparison = {claim};
    truth->list.generate(&truth->list, compare_items, &comparison);
    return comparison;
}

static enum verdict grade(struct grader *grader, struct text claim, const struct value *truth)
{
    (void)grader;
    struct comparison found = compare(claim, truth);
    const uint64_t count = take_number(&found.rest) == UINT64_MAX ? truth->list.count : UINT64_MAX;
    return found.matched == count ? VERDICT_OK
           : found.above == count ? VERDICT_ONE_ABOVE
           : found.below == count ? VERDICT_ONE_BELOW
                                  : VERDICT_WRONG;
}

static void explain(struct grader *grader, struct text claim, const struct value *truth,
                    const char *name, struct buffer *reason)
{
    (void)grader;
    const struct comparison found = compare(claim, truth);
    buffer_add_byte(reason, '\'');
    buffer_add_excerpt(reason, claim);
    if (found.first_wrong > 0)
        buffer_format(reason, "' is wrong; number %" PRIu64 " of %s is %" PRIu64, found.first_wrong,
                      name, found.wanted);
    else
        buffer_format(reason, "' is wrong; %s has only %" PRIu64 " number%s", name,
                      truth->list.count, plural(truth->list.count));
}

const struct kind list_kind = {SHAPE_LIST, print, grade, explain};
