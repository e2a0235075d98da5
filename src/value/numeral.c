#include "value/numeral.h"

#include "base/memory.h"
#include "base/unicode.h"

#define CURLY_APOSTROPHE TEXT("\xe2\x80\x99")

static bool take(struct text *text, char c)
{
    if (text->size == 0 || text->bytes[0] != c)
        return false;
    *text = text_from(*text, 1);
    return true;
}

/* True for a minus. */
static bool take_sign(struct text *text)
{
    return !take(text, '+') && take(text, '-');
}

static struct text take_digits(struct text *text)
{
    struct text digits = {text->bytes, 0};
    while (digits.size < text->size && is_digit(text->bytes[digits.size]))
        digits.size++;
    *text = text_from(*text, digits.size);
    return digits;
}

/* Takes what may group digits, and returns one character for all its spellings, or else 0. */
static char take_separator(struct text *text)
{
    if (text->size > 0 && (unsigned char)*text->bytes >= ' ' &&
        character_is_space(character_at(*text))) {
        *text = text_from(*text, character_at(*text).size);
        return ' ';
    }
    if (text_starts_with(*text, CURLY_APOSTROPHE)) {
        *text = text_from(*text, CURLY_APOSTROPHE.size);
        return '\'';
    }
    for (const char *separator = "'_,."; *separator; separator++)
        if (take(text, *separator))
            return *separator;
    return 0;
}

/* Takes groups of three that share a separator. Returns how many, and sets `separator`. */
static size_t take_groups(struct text *text, char *separator)
{
    for (size_t groups = 0;; groups++) {
        struct text rest = *text;
        const char next = take_separator(&rest);
        if (!next || (groups > 0 && next != *separator) || take_digits(&rest).size != 3)
            return groups;
        *separator = next;
        *text = rest;
    }
}

/* Takes the groups that follow the first digits, unless they are really a fraction. */
static char take_grouping(struct text *text, struct number_style style, struct numeral *numeral)
{
    struct text rest = *text;
    char separator = 0;
    const size_t groups = take_groups(&rest, &separator);
    if (groups == 0 || separator == style.decimal_mark)
        return 0;

    const bool could_be_decimal = (separator == '.' || separator == ',') && groups == 1 &&
                                  !style.decimal_mark &&
                                  !(rest.size > 0 && (*rest.bytes == '.' || *rest.bytes == ','));
    if (could_be_decimal) {
        /* Nobody groups the digits before an exponent. */
        if (rest.size > 0 || style.lone_mark_is_decimal)
            return 0;
        numeral->ambiguous = !(separator == ',' && style.comma_groups);
        if (numeral->ambiguous)
            return 0;
    }
    numeral->whole.size += text->size - rest.size;
    numeral->digit_count += 3 * groups;
    *text = rest;
    return separator;
}

static bool take_exponent(struct text *text, struct numeral *numeral)
{
    long *exponent = &numeral->exponent;
    numeral->exponent_has_plus = text_starts_with(*text, TEXT("+"));
    const bool negative = take_sign(text);
    const struct text digits = take_digits(text);
    for (size_t i = 0; i < digits.size; i++)
        *exponent = LESSER(*exponent * 10 + (digits.bytes[i] - '0'), NUMERAL_MAX_EXPONENT);
    *exponent *= negative ? -1 : 1;
    return digits.size > 0;
}

bool numeral_scan(struct text text, struct number_style style, struct numeral *numeral)
{
    text = text_trim(text);
    *numeral = (struct numeral){.negative = take_sign(&text), .fraction = TEXT("")};
    numeral->whole = take_digits(&text);
    numeral->digit_count = numeral->whole.size;

    char separator = 0;
    if (numeral->whole.size >= 1 && numeral->whole.size <= 3 && numeral->whole.bytes[0] != '0')
        separator = take_grouping(&text, style, numeral);

    if ((style.decimal_mark != ',' && separator != '.' && take(&text, '.')) ||
        (style.decimal_mark != '.' && separator != ',' && take(&text, ',')))
        numeral->fraction = take_digits(&text);
    numeral->digit_count += numeral->fraction.size;

    if ((take(&text, 'e') || take(&text, 'E')) && !take_exponent(&text, numeral))
        return false;
    return numeral->digit_count > 0 && text.size == 0;
}

size_t numeral_significant_digits(const struct numeral *numeral, bool with_trailing_zeros)
{
    size_t count = 0, through_last = 0;
    for (size_t i = 0; i < numeral->whole.size + numeral->fraction.size; i++) {
        const char *c = i < numeral->whole.size ? &numeral->whole.bytes[i]
                                                : &numeral->fraction.bytes[i - numeral->whole.size];
        count += is_digit(*c) && (count > 0 || *c != '0');
        through_last = is_digit(*c) && *c != '0' ? count : through_last;
    }
    return with_trailing_zeros ? count : through_last;
}
