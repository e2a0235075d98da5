#include "marking/list_claim.h"

#include <inttypes.h>

#include "marking/claim_kind.h"

/* A claim, as far as it has been compared. */
struct comparison {
    struct text rest;
    uint64_t seen;                  /* of the true items */
    uint64_t matched, above, below; /* the claim's that are right, one above and one below */
    uint64_t first_wrong, wanted;   /* its place from 1, and what belongs there */
};

/* False at the claim's end. Whatever is not a digit only stands between numbers. */
static bool take_number(struct text *rest, uint64_t *number)
{
    while (rest->size > 0 && !is_digit(*rest->bytes))
        *rest = text_from(*rest, 1);
    if (rest->size == 0)
        return false;
    *number = 0;
    while (rest->size > 0 && is_digit(*rest->bytes)) {
        *number = MIN(*number * 10 + (uint64_t)(*rest->bytes - '0'), UINT32_MAX);
        *rest = text_from(*rest, 1);
    }
    return true;
}

static void compare_item(struct comparison *claim, uint64_t item)
{
    uint64_t number;
    const bool has_number = take_number(&claim->rest, &number);
    claim->seen++;
    if (has_number && number == item) {
        claim->matched++;
        return;
    }
    if (claim->first_wrong == 0) {
        claim->first_wrong = claim->seen;
        claim->wanted = item;
    }
    if (has_number && number == item + 1)
        claim->above++;
    if (has_number && number + 1 == item)
        claim->below++;
}

/* Goes on while the claim may still be right, or be off by one throughout. */
static bool compare_items(void *context, const uint32_t *items, size_t count)
{
    struct comparison *claim = context;
    for (size_t i = 0; i < count; i++)
        compare_item(claim, items[i]);
    return claim->matched == claim->seen || claim->above == claim->seen ||
           claim->below == claim->seen;
}

static struct comparison compare(struct text claim, const struct value *truth)
{
    struct comparison comparison = {.rest = claim};
    truth->list.generate(&truth->list, compare_items, &comparison);
    return comparison;
}

bool list_text_ends_in_sign(struct text before)
{
    if (!text_take_end(&before, TEXT("-")) && !text_take_end(&before, TEXT("\u2212")))
        return false;
    return before.size == 0 || text_has(TEXT(" \t\r\n,;([{"), before.bytes[before.size - 1]);
}

/* A point is a decimal one unless points alone part the numbers, as in 2.4.1. */
static bool has_signs_or_decimals(struct text claim)
{
    size_t points = 0;
    size_t other_gaps = 0;
    struct text rest = claim;
    for (bool is_first = true; rest.size > 0; is_first = false) {
        const char *start = rest.bytes;
        while (rest.size > 0 && !is_digit(*rest.bytes))
            rest = text_from(rest, 1);
        const struct text gap = text_between(start, rest.bytes);
        if (text_take_digits(&rest).size == 0)
            break;
        if (list_text_ends_in_sign(text_between(claim.bytes, gap.bytes + gap.size)))
            return true;
        if (text_equal(gap, TEXT(".")))
            points++;
        else if (!is_first)
            other_gaps++;
    }
    return points > 0 && other_gaps > 0;
}

static enum verdict grade(struct grader *grader, struct text claim, const struct value *truth)
{
    (void)grader;
    if (has_signs_or_decimals(claim))
        return VERDICT_WRONG;
    struct comparison found = compare(claim, truth);
    uint64_t surplus;
    if (take_number(&found.rest, &surplus))
        return VERDICT_WRONG;
    if (found.matched == truth->list.count)
        return VERDICT_OK;
    if (found.above == truth->list.count)
        return VERDICT_ONE_ABOVE;
    if (found.below == truth->list.count)
        return VERDICT_ONE_BELOW;
    return VERDICT_WRONG;
}

static void explain(struct grader *grader, struct text claim, const struct value *truth,
                    const char *name, struct buffer *reason)
{
    (void)grader;
    const struct comparison found = compare(claim, truth);
    buffer_add_quoted(reason, claim);
    if (has_signs_or_decimals(claim))
        buffer_format(reason, " is wrong; the numbers of %s have no sign or decimals", name);
    else if (found.first_wrong > 0)
        buffer_format(reason, " is wrong; number %" PRIu64 " of %s is %" PRIu64, found.first_wrong,
                      name, found.wanted);
    else
        buffer_format(reason, " is wrong; %s has only %" PRIu64 " number%s", name,
                      truth->list.count, plural(truth->list.count));
}

const struct claim_kind list_claim = {.grade = grade, .explain = explain};
