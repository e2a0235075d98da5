#include "base/whole.h"

enum { LONG_EXPONENT = 11 };

/* Appends digits to `value` while `*places` lasts. Those after the last place must be zeros. */
static enum whole_status accumulate(struct text digits, long *places, uint64_t *value)
{
    for (size_t i = 0; i < digits.size; i++) {
        if (!is_digit(digits.bytes[i]))
            continue;
        const unsigned digit = (unsigned)(digits.bytes[i] - '0');
        const bool is_fraction = *places <= 0;
        *places -= 1;
        if (is_fraction && digit != 0)
            return WHOLE_FRACTIONAL;
        if (is_fraction)
            continue;
        if (*value > (UINT64_MAX - digit) / 10)
            return WHOLE_OUT_OF_RANGE;
        *value = *value * 10 + digit;
    }
    return WHOLE_OK;
}

/* True if the exponent stands for digits that are not written. */
static bool is_padded(const struct numeral *numeral)
{
    return numeral->exponent > (long)numeral->fraction.size;
}

/* A spreadsheet shows up to six digits of a long number, and a float holds 15 to 17. */
static bool is_rounded(const struct numeral *numeral, struct number_style style)
{
    const bool may_be_shown = !style.is_typed && numeral->exponent >= LONG_EXPONENT;
    if (may_be_shown && (numeral->digit_count == 5 || numeral->digit_count == 6))
        return true;
    if (!is_padded(numeral))
        return false;
    if (may_be_shown && numeral->is_as_shown)
        return true;
    const size_t digits = numeral_count_digits(numeral).without_final_zeros;
    return digits >= 15 && digits <= 17;
}

static enum whole_status read_visible(struct text text, struct number_style style, uint64_t *value)
{
    struct numeral numeral;
    if (!numeral_scan(text, style, &numeral))
        return text_trim(text).size == 0 ? WHOLE_EMPTY : WHOLE_MALFORMED;
    if (numeral.ambiguous)
        return WHOLE_AMBIGUOUS;
    if (style.is_rounded || (!style.is_setting && is_rounded(&numeral, style)))
        return WHOLE_ROUNDED;

    *value = 0;
    long places = (long)(numeral.digit_count - numeral.fraction.size) + numeral.exponent;
    enum whole_status status = accumulate(numeral.whole, &places, value);
    if (status == WHOLE_OK)
        status = accumulate(numeral.fraction, &places, value);
    while (status == WHOLE_OK && places > 0 && *value != 0)
        status = accumulate(TEXT("0"), &places, value);
    if (status == WHOLE_OK && numeral.negative && *value != 0)
        return WHOLE_OUT_OF_RANGE;
    return status;
}

enum whole_status whole_read(struct text text, struct number_style style, uint64_t *value)
{
    enum whole_status status = read_visible(text, style, value);
    if (status == WHOLE_MALFORMED && text_has_unseen(text)) {
        struct buffer visible = {0};
        buffer_add_visible(&visible, text);
        status = read_visible(buffer_text(&visible), style, value);
        buffer_clear(&visible);
    }
    return status;
}

void whole_explain(struct buffer *out, struct text text, enum whole_status status, uint64_t least,
                   uint64_t most)
{
    if (status == WHOLE_MALFORMED)
        buffer_add_quoted(out, text_trim(text));
    else
        buffer_add_excerpt(out, text_trim(text));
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
