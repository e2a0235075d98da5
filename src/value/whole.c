#include "value/whole.h"

#include "base/memory.h"

/* Appends digits to `value` while `*places` lasts. Those after the last place must be zeros. */
static enum whole_status accumulate(struct text digits, long *places, uint64_t *value)
{
    for (size_t i = 0; i < digits.size; i++) {
        if (!is_digit(digits.bytes[i]))
            continue;
        const unsigned digit = (unsigned)(digits.bytes[i] - '0');
        if ((*places)-- <= 0) {
            if (digit != 0)
                return WHOLE_FRACTIONAL;
        } else if (__builtin_mul_overflow(*value, 10, value) ||
                   __builtin_add_overflow(*value, digit, value)) {
            return WHOLE_OUT_OF_RANGE;
        }
    }
    return WHOLE_OK;
}

enum whole_status whole_read(struct text text, struct number_style style, uint64_t *value)
{
    struct numeral numeral;
    if (!numeral_scan(text, style, &numeral))
        return text_trim(text).size == 0 ? WHOLE_EMPTY : WHOLE_MALFORMED;
    if (numeral.ambiguous)
        return WHOLE_AMBIGUOUS;
    if ((numeral.digit_count == 5 || numeral.digit_count == 6) && numeral.exponent >= 11)
        return WHOLE_ROUNDED;

    *value = 0;
    long places = (long)(numeral.digit_count - numeral.fraction.size) + numeral.exponent;
    enum whole_status status = accumulate(numeral.whole, &places, value);
    if (status == WHOLE_OK)
        status = accumulate(numeral.fraction, &places, value);
    while (status == WHOLE_OK && places > 0 && *value != 0)
        status = accumulate(TEXT("0"), &places, value);
    return status == WHOLE_OK && numeral.negative && *value != 0 ? WHOLE_OUT_OF_RANGE : status;
}

void whole_explain(struct buffer *out, struct text text, enum whole_status status, uint64_t least,
                   uint64_t most)
{
    const bool quoted = status == WHOLE_MALFORMED;
    buffer_add_repeated(out, '\'', quoted);
    buffer_add_excerpt(out, text_trim(text));
    buffer_add_repeated(out, '\'', quoted);
    switch (status) {
    case WHOLE_AMBIGUOUS:
        buffer_add(out, TEXT(" is ambiguous; set decimal_mark to '.' or ','"));
        return;
    case WHOLE_ROUNDED:
        buffer_add(out, TEXT(" looks rounded by a spreadsheet; save the column as text, with all "
                             "its digits"));
        return;
    case WHOLE_EMPTY:
        buffer_add(out, TEXT("is empty; wanted a whole number, "));
        break;
    case WHOLE_MALFORMED:
    case WHOLE_FRACTIONAL:
        buffer_add(out, TEXT(" is not a whole number, "));
        break;
    case WHOLE_OK:
    case WHOLE_OUT_OF_RANGE:
        buffer_add(out, TEXT(" is out of range, "));
        break;
    }
    buffer_add_whole(out, least);
    buffer_add(out, TEXT(" to "));
    buffer_add_whole(out, most);
}

static void print(struct printer *printer, const struct value *value)
{
    buffer_add_whole(&printer->bytes, value->whole);
}

static enum verdict grade(struct grader *grader, struct text claim, const struct value *truth,
                          const char *name, struct buffer *reason)
{
    uint64_t claimed;
    const enum whole_status status = whole_read(claim, grader->style, &claimed);
    if (status == WHOLE_AMBIGUOUS || status == WHOLE_ROUNDED) {
        whole_explain(reason, claim, status, 0, UINT64_MAX);
        return VERDICT_UNREADABLE;
    }
    if (status == WHOLE_OK && claimed == truth->whole)
        return VERDICT_OK;
    grader_explain(reason, claim, "wrong", name, truth, 0);
    if (status != WHOLE_OK || GREATER(claimed, truth->whole) - LESSER(claimed, truth->whole) > 1)
        return VERDICT_WRONG;
    return claimed > truth->whole ? VERDICT_ONE_ABOVE : VERDICT_ONE_BELOW;
}

const struct kind whole_kind = {print, grade};
