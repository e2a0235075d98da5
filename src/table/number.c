#include "table/number.h"

#include "base/memory.h"
#include "core/decimal.h"

/* Past this many orders of magnitude, a claim is as good as zero or infinite. */
enum { MAX_REAL_MAGNITUDE = 10000 };

/* Appends digits to `value` while `*places` lasts. Those after the last place must be zeros. */
static enum number_status accumulate(struct text digits, long *places, uint64_t *value)
{
    for (size_t i = 0; i < digits.size; i++) {
        if (!is_digit(digits.bytes[i]))
            continue;
        const unsigned digit = (unsigned)(digits.bytes[i] - '0');
        if ((*places)-- <= 0) {
            if (digit != 0)
                return NUMBER_FRACTIONAL;
        } else if (__builtin_mul_overflow(*value, 10, value) ||
                   __builtin_add_overflow(*value, digit, value)) {
            return NUMBER_OUT_OF_RANGE;
        }
    }
    return NUMBER_OK;
}

enum number_status number_read_whole(struct text text, struct number_style style, uint64_t *value)
{
    struct numeral numeral;
    if (!numeral_scan(text, style, &numeral))
        return text_trim(text).size == 0 ? NUMBER_EMPTY : NUMBER_MALFORMED;
    if (numeral.ambiguous)
        return NUMBER_AMBIGUOUS;
    if ((numeral.digit_count == 5 || numeral.digit_count == 6) && numeral.exponent >= 11)
        return NUMBER_ROUNDED;

    *value = 0;
    long places = (long)(numeral.digit_count - numeral.fraction.size) + numeral.exponent;
    enum number_status status = accumulate(numeral.whole, &places, value);
    if (status == NUMBER_OK)
        status = accumulate(numeral.fraction, &places, value);
    while (status == NUMBER_OK && places > 0 && *value != 0)
        status = accumulate(TEXT("0"), &places, value);
    return status == NUMBER_OK && numeral.negative && *value != 0 ? NUMBER_OUT_OF_RANGE : status;
}

static bool read_decimal(struct text text, struct number_style style, mpq_ptr value)
{
    struct numeral numeral;
    if (!numeral_scan(text, style, &numeral))
        return false;
    struct buffer digits = {0};
    for (size_t i = 0; i < numeral.whole.size; i++)
        if (is_digit(numeral.whole.bytes[i]))
            buffer_add_byte(&digits, numeral.whole.bytes[i]);
    buffer_add(&digits, numeral.fraction);
    mpq_set_str(value, buffer_string(&digits), 10);
    buffer_clear(&digits);

    const long limit = MAX_REAL_MAGNITUDE + (long)numeral.digit_count;
    rational_shift(value,
                   GREATER(-limit, LESSER(numeral.exponent, limit)) - (long)numeral.fraction.size);
    if (numeral.negative)
        mpq_neg(value, value);
    return true;
}

static bool take_percent_sign(struct text *text)
{
    *text = text_trim(*text);
    const bool percent = text_ends_with(*text, TEXT("%"));
    text->size -= percent;
    return percent;
}

bool number_read_real(struct text text, char decimal_mark, mpq_ptr value)
{
    const struct number_style style = {decimal_mark, .lone_mark_is_decimal = true};
    const bool percent = take_percent_sign(&text);
    const char *slash = memchr(text.bytes, '/', text.size);
    const size_t numerator_size = slash ? (size_t)(slash - text.bytes) : text.size;
    bool valid = read_decimal(text_before(text, numerator_size), style, value);
    if (valid && slash) {
        mpq_t denominator;
        mpq_init(denominator);
        valid = read_decimal(text_from(text, numerator_size + 1), style, denominator) &&
                mpq_sgn(denominator) != 0;
        if (valid)
            mpq_div(value, value, denominator);
        mpq_clear(denominator);
    }
    if (valid && percent)
        rational_shift(value, -2);
    return valid;
}

bool number_is_spelled(struct text text)
{
    struct numeral numeral;
    take_percent_sign(&text);
    return numeral_scan(text, (struct number_style){0}, &numeral);
}

void number_add_complaint(struct buffer *out, struct text text, enum number_status status,
                          uint64_t least, uint64_t most)
{
    const bool quoted = status == NUMBER_MALFORMED;
    buffer_add_repeated(out, '\'', quoted);
    buffer_add_excerpt(out, text_trim(text));
    buffer_add_repeated(out, '\'', quoted);
    switch (status) {
    case NUMBER_AMBIGUOUS:
        buffer_add(out, TEXT(" is ambiguous; set decimal_mark to '.' or ','"));
        return;
    case NUMBER_ROUNDED:
        buffer_add(out, TEXT(" looks rounded by a spreadsheet; save the column as text, with all "
                             "its digits"));
        return;
    case NUMBER_EMPTY:
        buffer_add(out, TEXT("is empty; wanted a whole number, "));
        break;
    case NUMBER_MALFORMED:
    case NUMBER_FRACTIONAL:
        buffer_add(out, TEXT(" is not a whole number, "));
        break;
    case NUMBER_OK:
    case NUMBER_OUT_OF_RANGE:
        buffer_add(out, TEXT(" is out of range, "));
        break;
    }
    buffer_add_whole(out, least);
    buffer_add(out, TEXT(" to "));
    buffer_add_whole(out, most);
}
