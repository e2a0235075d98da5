#include "io/real.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/numeral.h"

/* Past this many orders of magnitude, a claim is as good as zero or infinite. */
enum { MAX_MAGNITUDE = 110000 };

/* The quick way keeps so many digits, and leaves longer texts and exponents to the slow one. */
enum { ROUGH_DIGITS = 18, MAX_ROUGH_SIZE = 128, MAX_ROUGH_EXPONENT = 100 };

/* Reads the digits as a whole number, which then lacks a factor of 10^last_place. */
static bool read_digits(struct text text, char decimal_mark, mpz_ptr value, long *last_place)
{
    const struct number_style style = {.decimal_mark = decimal_mark, .lone_mark_is_decimal = true};
    struct numeral numeral;
    if (!numeral_scan(text, style, &numeral))
        return false;
    struct buffer digits = {0};
    if (numeral.negative)
        buffer_add_byte(&digits, '-');
    for (size_t i = 0; i < numeral.whole.size; i++)
        if (is_digit(numeral.whole.bytes[i]))
            buffer_add_byte(&digits, numeral.whole.bytes[i]);
    buffer_add(&digits, numeral.fraction);
    mpz_set_str(value, buffer_string(&digits), 10);
    buffer_clear(&digits);
    *last_place = numeral.exponent - (long)numeral.fraction.size;
    return true;
}

static bool take_percent_sign(struct text *text)
{
    *text = text_trim(*text);
    return text_take_end(text, TEXT("%"));
}

static bool read_visible(struct text text, char decimal_mark, mpq_ptr value, long *last_place)
{
    const bool is_percentage = take_percent_sign(&text);
    const long cap = MAX_MAGNITUDE + (long)text.size;
    const bool is_fraction = text_has(text, '/');
    const struct text numerator = text_take_until(&text, '/');
    const struct text denominator = is_fraction ? text : TEXT("1");
    long above, below;
    if (!read_digits(numerator, decimal_mark, mpq_numref(value), &above) ||
        !read_digits(denominator, decimal_mark, mpq_denref(value), &below))
        return false;
    if (mpz_sgn(mpq_denref(value)) == 0 || labs(below) > NUMERAL_MAX_EXPONENT / 2)
        return false;

    /* The exponents cancel before they are capped, or 1e200000/1e300000 would be 1. */
    long place = above - below;
    if (is_percentage)
        place -= 2;
    place = MAX(-cap, MIN(place, cap));
    rational_shift(value, place);
    *last_place = is_fraction ? NO_PLACE : place;
    return true;
}

bool real_read_with_place(struct text text, char decimal_mark, mpq_ptr value, long *last_place)
{
    struct buffer visible = {0};
    buffer_add_visible(&visible, text);
    const bool valid = read_visible(buffer_text(&visible), decimal_mark, value, last_place);
    if (!valid)
        mpq_set_ui(value, 0, 1);
    buffer_clear(&visible);
    return valid;
}

bool real_read(struct text text, char decimal_mark, mpq_ptr value)
{
    long last_place;
    return real_read_with_place(text, decimal_mark, value, &last_place);
}

double real_power_of_ten(long exponent)
{
    static const double exact[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (labs(exponent) >= (long)COUNT_OF(exact))
        return pow(10, (double)exponent);
    return exponent < 0 ? 1 / exact[-exponent] : exact[exponent];
}

/* The first digits of a number, and how many it has from the first that is not 0. */
struct rough_digits {
    uint64_t first;
    size_t count;
};

/* Returns how many bytes it took. */
static ALWAYS_INLINE size_t take_rough_digits(struct text *text, struct rough_digits *digits)
{
    size_t size = 0;
    for (; size < text->size && is_digit(text->bytes[size]); size++) {
        if (digits->count < ROUGH_DIGITS)
            digits->first = digits->first * 10 + (uint64_t)(text->bytes[size] - '0');
        if (digits->first > 0)
            digits->count++;
    }
    *text = text_from(*text, size);
    return size;
}

static bool take_mark(struct text *text, char decimal_mark)
{
    if (decimal_mark)
        return text_take(text, text_at(&decimal_mark, 1));
    return text_take(text, TEXT(".")) || text_take(text, TEXT(","));
}

/* Reads what follows the digits as a power of ten: nothing, %, or a small exponent with a sign. */
static bool read_rough_suffix(struct text suffix, long *power)
{
    *power = 0;
    if (suffix.size == 0)
        return true;
    if (text_equal(suffix, TEXT("%"))) {
        *power = -2;
        return true;
    }
    if (suffix.size < 3 || to_lower(suffix.bytes[0]) != 'e')
        return false;
    const char sign = suffix.bytes[1];
    struct text rest = text_from(suffix, 2);
    struct rough_digits exponent = {0};
    take_rough_digits(&rest, &exponent);
    if ((sign != '-' && sign != '+') || rest.size > 0 || exponent.first > MAX_ROUGH_EXPONENT)
        return false;
    *power = sign == '-' ? -(long)exponent.first : (long)exponent.first;
    return true;
}

bool real_read_roughly(struct text text, char decimal_mark, double *value)
{
    if (text.size == 0 || text.size > MAX_ROUGH_SIZE || !is_digit(*text.bytes))
        return false;
    struct rough_digits digits = {0};
    take_rough_digits(&text, &digits);
    size_t decimals = 0;
    if (take_mark(&text, decimal_mark))
        decimals = take_rough_digits(&text, &digits);
    if (!is_digit(text.bytes[-1]))
        return false;
    long power;
    if (!read_rough_suffix(text, &power))
        return false;

    const long last_place = power - (long)decimals;
    const long dropped = (long)EXCESS(digits.count, ROUGH_DIGITS);
    *value = (double)digits.first * real_power_of_ten(last_place + dropped);
    return true;
}

bool real_is_spelled(struct text text)
{
    struct numeral numeral;
    (void)take_percent_sign(&text);
    return numeral_scan(text, (struct number_style){0}, &numeral);
}
