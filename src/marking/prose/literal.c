#include "marking/prose/literal.h"

#include "base/memory.h"

#define SPACES " ", "\\,", "\\ ", "\\;", "\u00a0", "\u2009", "\u202f"

static const char *const raised_digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

static void skip_all(struct text *text, const char *const *words)
{
    while (text_take_any(text, words))
        continue;
}

static void skip_spaces(struct text *text)
{
    static const char *const spaces[] = {SPACES, "\\!", NULL};
    skip_all(text, spaces);
}

bool literal_take_minus(struct text *text)
{
    static const char *const minus_signs[] = {"-", "−", "–", "\u2010", "\u2011", "－", NULL};
    return text_take_any(text, minus_signs);
}

static void take_groups(struct text *text)
{
    static const char *const separators[] = {",\\! ", ",\\!", ",",    "{,}", ".",
                                             "'",     "’",    SPACES, NULL};
    for (;;) {
        struct text rest = *text;
        if (!text_take_any(&rest, separators) || text_take_digits(&rest).size != 3)
            return;
        *text = rest;
    }
}

/* Takes one of the `leads` and the digits after it, or else nothing. */
static bool take_digits_after(struct text *text, const char *const *leads)
{
    struct text rest = *text;
    if (!text_take_any(&rest, leads) || text_take_digits(&rest).size == 0)
        return false;
    *text = rest;
    return true;
}

/* Empty if there is none. Which marks group, and which is the decimal one, is left to numeral.h. */
static struct text take_decimal(struct text *text)
{
    static const char *const marks[] = {".", ",", "{,}", NULL};
    static const char *const point[] = {".", NULL};
    static const char *const exponents[] = {"e-", "e+", "e", "E-", "E+", "E", NULL};
    const char *start = text->bytes;
    const struct text first = text_take_digits(text);
    if (first.size >= 1 && first.size <= 3 && *first.bytes != '0')
        take_groups(text);
    const bool has_decimals = take_digits_after(text, first.size > 0 ? marks : point);
    if (first.size > 0 || has_decimals)
        (void)take_digits_after(text, exponents); /* it need have none */
    return text_between(start, text->bytes);
}

/* What TeX would take: a group in braces, or one digit. Empty unless that is a decimal. */
static struct text take_argument(struct text *text)
{
    skip_spaces(text);
    if (!text_take(text, TEXT("{"))) {
        const size_t size = text->size > 0 && is_digit(*text->bytes) ? 1 : 0;
        const struct text digit = text_before(*text, size);
        *text = text_from(*text, size);
        return digit;
    }
    skip_spaces(text);
    const struct text decimal = take_decimal(text);
    skip_spaces(text);
    return text_take(text, TEXT("}")) ? decimal : TEXT("");
}

static bool take_tex_fraction(struct text *text, struct literal *literal)
{
    static const char *const commands[] = {"\\frac", "\\dfrac", "\\tfrac", "\\cfrac", NULL};
    struct text rest = *text;
    if (!text_take_any(&rest, commands))
        return false;
    literal->numerator = take_argument(&rest);
    literal->denominator = take_argument(&rest);
    if (literal->numerator.size == 0 || literal->denominator.size == 0)
        return false;
    *text = rest;
    return true;
}

static bool take_denominator(struct text *text, struct literal *literal)
{
    static const char *const slashes[] = {"/", "⁄", NULL};
    struct text rest = *text;
    skip_spaces(&rest);
    if (!text_take_any(&rest, slashes))
        return false;
    skip_spaces(&rest);
    literal->denominator = take_decimal(&rest);
    if (literal->denominator.size == 0)
        return false;
    *text = rest;
    return true;
}

/* Returns its value, or NOT_FOUND. */
static int take_raised_digit(struct text *text)
{
    for (int digit = 0; digit < 10; digit++)
        if (text_take(text, text_of(raised_digits[digit])))
            return digit;
    return NOT_FOUND;
}

static struct text take_raised_exponent(struct text *text, bool *is_negative)
{
    *is_negative = text_take(text, TEXT("⁻"));
    const char *start = text->bytes;
    while (take_raised_digit(text) != NOT_FOUND)
        continue;
    return text_between(start, text->bytes);
}

/* As in ^5, ^{-5}, **(-5) or ⁻⁵. Returns its digits, or nothing. */
static struct text take_exponent(struct text *text, bool *is_negative)
{
    static const char *const carets[] = {"^", "**", NULL};
    static const char *const openings[] = {"{", "(", NULL};
    static const char *const closings[] = {"}", ")", NULL};
    if (!text_take_any(text, carets))
        return take_raised_exponent(text, is_negative);
    const bool is_enclosed = text_take_any(text, openings);
    skip_spaces(text);
    *is_negative = literal_take_minus(text);
    const struct text digits = text_take_digits(text);
    if (!is_enclosed)
        return digits;
    skip_spaces(text);
    return text_take_any(text, closings) ? digits : TEXT("");
}

static void take_power_of_ten(struct text *text, struct literal *literal)
{
    static const char *const times[] = {"\\times", "\\cdot", "×", "·", "⋅", "x", "*", NULL};
    struct text rest = *text;
    skip_spaces(&rest);
    if (!text_take_any(&rest, times))
        return;
    skip_spaces(&rest);
    if (!text_take(&rest, TEXT("10")))
        return;
    literal->exponent = take_exponent(&rest, &literal->has_negative_exponent);
    if (literal->exponent.size > 0)
        *text = rest;
}

static bool take_percent(struct text *text)
{
    static const char *const between[] = {SPACES, "\\!", "$", "**", "\\text{", "}", NULL};
    static const char *const signs[] = {"%", "\\%", "％", "percent", "Percent", NULL};
    struct text rest = *text;
    skip_all(&rest, between);
    if (!text_take_any(&rest, signs))
        return false;

    /* In 41 % 3, it takes a remainder. */
    struct text after = rest;
    skip_spaces(&after);
    if (after.size > 0 && is_digit(*after.bytes))
        return false;
    *text = rest;
    return true;
}

/* As in 31st, 31-st or 31^{\text{st}}. */
static void take_ordinal(struct text *text)
{
    static const char *const raisers[] = {"^", "{", "\\text", "\\mathrm", "<sup>", "-", NULL};
    static const char *const endings[] = {"st", "nd", "rd", "th", NULL};
    struct text rest = *text;
    skip_all(&rest, raisers);
    if (text_take_any(&rest, endings) && (rest.size == 0 || !is_letter(*rest.bytes)))
        *text = rest;
}

/* True for what follows most numbers, and can be no part of one: a stop, a comma or a plain word.
 */
static bool ends_number(struct text after)
{
    if (after.size < 2)
        return after.size == 0 || *after.bytes == '.';
    const char next = after.bytes[1];
    if (*after.bytes == '.' || *after.bytes == ',')
        return next == ' ' || next == '\n';
    return *after.bytes == ' ' && is_letter(next) && next != 'x' && to_lower(next) != 'p';
}

bool literal_take(struct text *text, struct literal *literal)
{
    struct text rest = *text;
    *literal = (struct literal){.numerator = text_take_digits(&rest)};
    if (literal->numerator.size > 0 && ends_number(rest)) {
        *text = rest;
        return true;
    }
    if (!take_tex_fraction(text, literal)) {
        *literal = (struct literal){.numerator = take_decimal(text)};
        if (literal->numerator.size == 0)
            return false;
        if (!take_denominator(text, literal))
            take_power_of_ten(text, literal);
    }
    literal->is_percent = take_percent(text);
    take_ordinal(text);
    return true;
}

/* Alone, 13,700 may have a decimal comma. In a fraction, nobody writes one. */
static void write_decimal(struct buffer *out, struct text decimal, bool is_in_fraction)
{
    static const char *const unwritten[] = {SPACES, "\\!", "{", "}", "'", "’", NULL};
    for (skip_all(&decimal, unwritten); decimal.size > 0; skip_all(&decimal, unwritten)) {
        const char byte = *decimal.bytes;
        decimal = text_from(decimal, 1);
        struct text rest = decimal;
        skip_all(&rest, unwritten);
        const bool groups = is_in_fraction && byte == ',' && text_take_digits(&rest).size == 3;
        if (!groups)
            buffer_add_byte(out, byte);
    }
}

static void write_exponent(struct buffer *out, const struct literal *literal)
{
    struct text digits = literal->exponent;
    buffer_add_string(out, literal->has_negative_exponent ? "e-" : "e");
    buffer_add(out, text_take_digits(&digits));
    while (digits.size > 0)
        buffer_add_byte(out, (char)('0' + take_raised_digit(&digits)));
}

void literal_write(struct buffer *out, const struct literal *literal)
{
    const bool is_fraction = literal->denominator.size > 0;
    if (literal->is_negative)
        buffer_add_byte(out, '-');
    write_decimal(out, literal->numerator, is_fraction);
    if (is_fraction) {
        buffer_add_byte(out, '/');
        write_decimal(out, literal->denominator, true);
    }
    if (literal->exponent.size > 0)
        write_exponent(out, literal);
    if (literal->is_percent)
        buffer_add_byte(out, '%');
}
