#include "io/xlsx/stored.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "io/doubles.h"
#include "io/writer.h"

enum {
    DAY = 86400,
    DAYS_FROM_1900_TO_1970 = 25569,
    DAYS_FROM_1900_TO_1904 = 1462,
    LAST_DAY = 2958465,
    FALSE_LEAP_DAY = 60
};

/* Takes an escape such as _x000D_ off the text, if it begins with one. It is a unit of UTF-16. */
static bool take_unit(struct text *text, uint32_t *unit)
{
    const size_t size = TEXT("_x000D_").size;
    const char *at = text->bytes;
    if (text->size < size || !text_starts_with(*text, TEXT("_x")) || at[size - 1] != '_')
        return false;
    const char digits[] = {at[2], at[3], at[4], at[5], '\0'};
    if (strspn(digits, "0123456789abcdefABCDEF") < 4)
        return false;
    *unit = (uint32_t)strtoul(digits, NULL, 16);
    *text = text_from(*text, size);
    return true;
}

/* Takes one escape, or the two of a surrogate pair. Half a pair stays as it is written. */
static bool take_escape(struct text *text, uint32_t *code)
{
    struct text rest = *text;
    if (!take_unit(&rest, code))
        return false;
    if (code_is_surrogate(*code)) {
        uint32_t low;
        if (*code >= FIRST_LOW_SURROGATE || !take_unit(&rest, &low))
            return false;
        if (!code_is_surrogate(low) || low < FIRST_LOW_SURROGATE)
            return false;
        *code = FIRST_PAIRED_CODE + ((*code & 0x3ff) << 10 | (low & 0x3ff));
    }
    *text = rest;
    return true;
}

void stored_unescape(struct buffer *out, struct text text)
{
    while (text.size > 0) {
        const size_t plain_size = text_find(text, '_');
        buffer_add(out, text_before(text, plain_size));
        text = text_from(text, plain_size);
        uint32_t code;
        if (take_escape(&text, &code))
            buffer_add_character(out, code);
        else if (text_take(&text, TEXT("_")))
            buffer_add_byte(out, '_');
    }
}

/* ECMA-376 lists them, in part 1, 18.8.30. */
enum number_meaning meaning_of_format_id(unsigned long id)
{
    if (id == 9 || id == 10)
        return PERCENTAGE;
    const bool is_date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || id == 45 || id == 47 ||
                         (id >= 50 && id <= 58);
    return is_date ? DAYS_FROM_1900 : PLAIN_NUMBER;
}

/* True for the start of [h], [mm] or [ss], and not for that of the colour [Magenta]. */
static bool begins_duration(const char *code)
{
    return code[0] == '[' && code[1] && strchr("hms", to_lower(code[1])) &&
           to_lower(code[2]) != 'a';
}

/* What follows the first item of a code: quoted text, a bracket, an escape or a character. */
static const char *skip_item(const char *code)
{
    if (*code == '"' || *code == '[') {
        const char *close = strchrnul(code + 1, *code == '[' ? ']' : '"');
        return *close ? close + 1 : close;
    }
    const bool takes_next = strchr("\\_*", *code) && code[1];
    return code + (takes_next ? 2 : 1);
}

/* A duration, such as [h]:mm, stays a number. */
enum number_meaning meaning_of_format_code(const char *code)
{
    for (; *code && !begins_duration(code); code = skip_item(code)) {
        if (*code == '%')
            return PERCENTAGE;
        if (strchr("dmyhs", to_lower(*code)))
            return DAYS_FROM_1900;
    }
    return PLAIN_NUMBER;
}

static void add_date(struct buffer *out, double serial, enum number_meaning meaning)
{
    time_t days_to_1970 = DAYS_FROM_1900_TO_1970;
    if (meaning == DAYS_FROM_1904)
        days_to_1970 -= DAYS_FROM_1900_TO_1904;
    else if (serial < FALSE_LEAP_DAY)
        days_to_1970--; /* Excel takes 1900 for a leap year */
    const time_t seconds = (time_t)llround(serial * DAY) - days_to_1970 * DAY;

    struct tm time;
    gmtime_r(&seconds, &time);
    const size_t room = 32;
    char *end = buffer_reserve(out, room);
    if (serial < 1)
        out->size += strftime(end, room, "%T", &time);
    else if (seconds % DAY == 0)
        out->size += strftime(end, room, "%F", &time);
    else
        out->size += strftime(end, room, "%FT%T", &time);
}

/* 0.7328 is stored as 0.73280000000000001, and this finds the former. */
static enum cell_type add_shortest(struct buffer *out, double number)
{
    char text[32];
    int digits = SPREADSHEET_DIGITS;
    for (; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    buffer_add_string(out, text);
    return digits > SPREADSHEET_DIGITS ? CELL_DOUBLE : CELL_NUMBER;
}

/* It must not look like plain digits, so it has an exponent. */
static enum cell_type add_rounded(struct buffer *out, double number)
{
    char text[32];
    for (int decimals = 0; decimals < DBL_DECIMAL_DIG; decimals++) {
        snprintf(text, sizeof text, "%.*e", decimals, number);
        if (strtod(text, NULL) == number)
            break;
    }
    buffer_add_string(out, text);
    return CELL_ROUNDED;
}

/* A spreadsheet makes 0 of a sixteenth digit that is typed. */
static enum cell_type add_whole(struct buffer *out, double number, enum number_meaning meaning)
{
    buffer_format(out, "%.0f", number);
    if (fabs(number) >= 1e15 && fmod(number, 10) == 0)
        return CELL_ROUNDED;
    return meaning == PERCENTAGE && number != 0 ? CELL_PERCENT : CELL_NUMBER;
}

enum cell_type stored_add_number(struct buffer *out, const char *stored,
                                 enum number_meaning meaning)
{
    if (meaning == PLAIN_NUMBER && cell_prints_back(text_of(stored), SPREADSHEET_DIGITS)) {
        buffer_add_string(out, stored);
        return CELL_NUMBER;
    }
    char *end;
    const double number = strtod(stored, &end);
    if (*end || !isfinite(number)) {
        buffer_add_string(out, stored);
        return CELL_TEXT;
    }
    const bool is_date = meaning == DAYS_FROM_1900 || meaning == DAYS_FROM_1904;
    if (is_date && number >= 0 && number <= LAST_DAY) {
        add_date(out, number, meaning);
        return CELL_TEXT;
    }
    if (fabs(number) >= 0x1p53)
        return add_rounded(out, number);
    if (number == trunc(number))
        return add_whole(out, number, meaning);
    return add_shortest(out, number);
}
