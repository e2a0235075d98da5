#include "value/die_notation.h"

#include <strings.h>

#define MAX_WEIGHT INT64_C(1000000000000000000)

struct scanner {
    struct text rest;
    struct error *error;
};

static bool is_at_end(struct scanner *scanner)
{
    for (struct character next; scanner->rest.size > 0;
         scanner->rest = text_from(scanner->rest, next.size))
        if (!character_is_space(next = character_at(scanner->rest)))
            return false;
    return true;
}

static bool take(struct scanner *scanner, const char *word)
{
    const size_t size = strlen(word);
    if (is_at_end(scanner) || scanner->rest.size < size ||
        strncasecmp(scanner->rest.bytes, word, size) != 0)
        return false;
    scanner->rest = text_from(scanner->rest, size);
    return true;
}

static bool fail_to_find(struct scanner *scanner, const char *wanted)
{
    if (is_at_end(scanner))
        return fail(scanner->error, "wanted %s at the end", wanted);
    return fail(scanner->error, "wanted %s at '%.*s'", wanted,
                TEXT_FORMAT(text_clip(scanner->rest, 12)));
}

static bool sees_digit(struct scanner *scanner)
{
    return !is_at_end(scanner) && is_digit(*scanner->rest.bytes);
}

/* A column of floats has 6.0 for 6. */
static bool take_number(struct scanner *scanner, const char *what, int64_t most, int64_t *number)
{
    if (!sees_digit(scanner))
        return fail_to_find(scanner, what);
    const struct text text = scanner->rest;
    size_t size = 0;
    for (*number = 0; size < text.size && is_digit(text.bytes[size]); size++)
        *number = *number > most / 10 ? most + 1 : *number * 10 + (text.bytes[size] - '0');
    if (*number > most)
        return fail(scanner->error, "%.*s is too large for %s; the limit is %s",
                    (int)LESSER(size, 24), text.bytes, what,
                    most == MAX_WEIGHT ? "10^18" : "10,000");
    if (text_equal(text_from(text, size), TEXT(".0")))
        size = text.size;
    scanner->rest = text_from(text, size);
    return true;
}

static bool take_face(struct scanner *scanner, int64_t *face)
{
    const bool negative = take(scanner, "-");
    const bool taken = take_number(scanner, "a face", MAX_FACE, face);
    *face *= negative ? -1 : 1;
    return taken;
}

static void add_range(struct die_notation *notation, struct term *term, int sign,
                      struct face_range range)
{
    if (sign < 0)
        range = (struct face_range){-range.last, -range.first, range.weight};
    if (range.weight == 0)
        return;
    term->lowest = term->range_count > 0 ? LESSER(term->lowest, range.first) : range.first;
    term->highest = term->range_count++ > 0 ? GREATER(term->highest, range.last) : range.last;
    ARRAY_PUSH(notation->ranges, range);
}

/* A face, a range of them, ace or bust; and perhaps a weight. */
static bool take_item(struct scanner *scanner, struct die_notation *notation, struct term *term,
                      int sign)
{
    uint64_t *special = take(scanner, "ace")    ? &notation->ace
                        : take(scanner, "bust") ? &notation->bust
                                                : NULL;
    int64_t first = 0, weight = 1;
    if (!special && !take_face(scanner, &first))
        return false;
    int64_t last = first;
    if ((!special && take(scanner, "..") && !take_face(scanner, &last)) ||
        (take(scanner, ":") && !take_number(scanner, "a weight", MAX_WEIGHT, &weight)))
        return false;
    if (last < first)
        return fail(scanner->error, "the range %d..%d is empty", (int)first, (int)last);
    if (special)
        return (*special += (uint64_t)weight) <= MAX_WEIGHT ||
               fail(scanner->error, "a weight is past the limit of 10^18");
    add_range(notation, term, sign, (struct face_range){first, last, (uint64_t)weight});
    return true;
}

/* Items need a comma or a space between them, or 1-6 would be two faces. */
static bool take_gap(struct scanner *scanner)
{
    if (is_at_end(scanner) || take(scanner, ","))
        return true;
    const char before = scanner->rest.bytes[-1];
    return before <= ' ' || before & 0x80;
}

static bool take_list(struct scanner *scanner, struct die_notation *notation, struct term *term,
                      int sign)
{
    while (take_item(scanner, notation, term, sign)) {
        const bool has_gap = take_gap(scanner);
        if (take(scanner, "}"))
            return term->range_count > 0 || notation->ace > 0 || notation->bust > 0 ||
                   fail(scanner->error, "every weight is 0");
        if (!has_gap || is_at_end(scanner))
            return fail_to_find(scanner, "a comma, '..', ':' or '}'");
    }
    return false;
}

static bool take_term(struct scanner *scanner, struct die_notation *notation, int sign)
{
    struct term *term = &notation->terms[notation->term_count++];
    *term = (struct term){1, notation->ranges.count};
    const char *named = take(scanner, "pig")        ? "bust 2..6}"
                        : take(scanner, "standard") ? "ace:4 2..9:4 10:16}"
                                                    : NULL;
    if (named)
        return take_list(&(struct scanner){text_of(named), scanner->error}, notation, term, sign);

    int64_t number = 1;
    const bool has_number = sees_digit(scanner);
    if (has_number && !take_number(scanner, "a die", MAX_FACE, &number))
        return false;
    const bool has_die = take(scanner, "d");
    if (!has_die && !has_number)
        return fail_to_find(scanner, "a die such as d6, 2d6, d{1,1,2}, pig or standard");
    term->copies = has_die ? number : 1;
    if (has_die && take(scanner, "{"))
        return take_list(scanner, notation, term, sign);
    if (has_die && !take_number(scanner, "the number of faces", MAX_FACE, &number))
        return false;
    /* A number is a constant in a sum, and alone it is a die. */
    const bool is_constant = !has_die && (notation->term_count > 1 || !is_at_end(scanner));
    add_range(notation, term, sign, (struct face_range){is_constant ? number : 1, number, 1});
    return is_constant || number > 0 || fail(scanner->error, "a die needs at least one face");
}

bool die_notation_read(struct text text, struct die_notation *notation, struct error *error)
{
    struct scanner scanner = {text, error};
    int sign = take(&scanner, "-") ? -1 : 1;
    const bool begins_negative = sign < 0;
    for (; take_term(&scanner, notation, sign);
         sign = take(&scanner, "-") ? -1 : take(&scanner, "+")) {
        const int64_t copies = notation->terms[notation->term_count - 1].copies;
        if (copies == 0)
            return fail(error, "0 dice have no faces");
        if ((notation->ace || notation->bust) &&
            (notation->term_count > 1 || copies > 1 || begins_negative))
            return fail(error, "ace and bust cannot be part of a sum");
        if (is_at_end(&scanner))
            return true;
        if (*scanner.rest.bytes != '+' && *scanner.rest.bytes != '-')
            return fail_to_find(&scanner, "+ or -");
        if (notation->term_count == MAX_TERMS)
            return fail(error, "the sum is past the limit of 32 terms");
    }
    return false;
}

static bool take_hand(struct scanner *scanner, struct hand *hand)
{
    while (!is_at_end(scanner)) {
        int64_t face = FACE_ACE;
        if (!take(scanner, "ace") && !take_number(scanner, "a face or ace", MAX_FACE, &face))
            return false;
        if (hand->count == MAX_HAND)
            return fail(scanner->error, "it is past the limit of 64 faces");
        hand->faces[hand->count++] = (int16_t)face;
        hand->total += face == FACE_ACE ? 1 : (uint64_t)face;
        hand->has_ace |= face == FACE_ACE;
        take(scanner, ",");
    }
    return true;
}

bool hand_read(struct text text, struct hand *hand, struct error *error)
{
    hand->total = hand->count = 0;
    hand->has_ace = false;
    if (text.size == 0)
        return true;
    struct buffer visible = {0};
    buffer_add_visible(&visible, text);
    const bool valid = take_hand(&(struct scanner){buffer_text(&visible), error}, hand);
    buffer_clear(&visible);
    return valid || die_fail_about(text, error);
}
