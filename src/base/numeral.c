#include "base/numeral.h"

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
    if (take(text, '+'))
        return false;
    return take(text, '-');
}

/* Takes what may group digits, and returns one character for all its spellings, or else 0. */
static char take_separator(struct text *text)
{
    if (text->size == 0)
        return 0;
    const struct character next = character_at(*text);
    if (next.code >= ' ' && character_is_space(next)) {
        *text = text_from(*text, next.size);
        return ' ';
    }
    if (text_take(text, CURLY_APOSTROPHE))
        return '\'';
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
        if (!next || (groups > 0 && next != *separator))
            return groups;
        const struct text group = text_take_digits(&rest);
        if (group.size != 3)
            return groups;
        *separator = next;
        *text = rest;
    }
}

static bool is_mark(char c)
{
    return c == '.' || c == ',';
}

/* Takes the groups that follow the first digits, unless they are really a fraction. */
static char take_grouping(struct text *text, struct number_style style, struct numeral *numeral)
{
    struct text rest = *text;
    char separator = 0;
    const size_t groups = take_groups(&rest, &separator);
    if (groups == 0 || separator == style.decimal_mark)
        return 0;

    const bool has_second_mark = rest.size > 0 && is_mark(*rest.bytes);
    const bool could_be_decimal =
        is_mark(separator) && groups == 1 && !style.decimal_mark && !has_second_mark;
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
    const bool negative = take_sign(text);
    const struct text digits = text_take_digits(text);
    for (size_t i = 0; i < digits.size; i++)
        *exponent = MIN(*exponent * 10 + (digits.bytes[i] - '0'), NUMERAL_MAX_EXPONENT);
    if (negative)
        *exponent = -*exponent;
    return digits.size > 0;
}

/* The mark that groups the digits cannot be the decimal one too. */
static bool take_decimal_mark(struct text *text, struct number_style style, char separator)
{
    if (text->size == 0 || !is_mark(*text->bytes) || *text->bytes == separator)
        return false;
    if (style.decimal_mark && *text->bytes != style.decimal_mark)
        return false;
    *text = text_from(*text, 1);
    return true;
}

bool numeral_scan(struct text text, struct number_style style, struct numeral *numeral)
{
    text = text_trim(text);
    *numeral = (struct numeral){.fraction = TEXT("")};
    numeral->negative = take_sign(&text);
    numeral->whole = text_take_digits(&text);
    numeral->digit_count = numeral->whole.size;

    char separator = 0;
    const struct text first = numeral->whole;
    if (first.size >= 1 && first.size <= 3 && *first.bytes != '0')
        separator = take_grouping(&text, style, numeral);
    if (take_decimal_mark(&text, style, separator))
        numeral->fraction = text_take_digits(&text);
    numeral->digit_count += numeral->fraction.size;

    if (text.size > 0 && to_lower(*text.bytes) == 'e') {
        numeral->is_as_shown = text_starts_with(text, TEXT("E+"));
        text = text_from(text, 1);
        if (!take_exponent(&text, numeral))
            return false;
    }
    return numeral->digit_count > 0 && text.size == 0;
}

static void count_digits(struct text text, struct significant_digits *count)
{
    for (size_t i = 0; i < text.size; i++) {
        const char c = text.bytes[i];
        if (!is_digit(c) || (c == '0' && count->all == 0))
            continue;
        count->all++;
        if (c != '0')
            count->without_final_zeros = count->all;
    }
}

struct significant_digits numeral_count_digits(const struct numeral *numeral)
{
    struct significant_digits count = {0};
    count_digits(numeral->whole, &count);
    count_digits(numeral->fraction, &count);
    return count;
}

bool numerals_may_have_thousands(struct text list)
{
    const bool is_spaced = memmem(list.bytes, list.size, ", ", 2) != NULL;
    while (list.size > 0) {
        const struct text first = text_take_digits(&list);
        if (first.size == 0) {
            list = text_from(list, 1);
            continue;
        }
        if (*first.bytes == '0' || !take(&list, ','))
            continue;
        struct text rest = list;
        const struct text group = text_take_digits(&rest);
        if (group.size == 3 && ((is_spaced && first.size <= 3) || *group.bytes == '0'))
            return true;
    }
    return false;
}
