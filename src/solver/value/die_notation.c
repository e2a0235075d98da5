#include "solver/value/die_notation.h"

#include "base/buffer.h"
#include "base/numeral.h"
#include "solver/value/scanner.h"

#define MAX_WEIGHT INT64_C(1000000000000000000)

static const struct quantity weight_quantity = {
    .name = "a weight", .most = MAX_WEIGHT, .most_in_words = "10^18"};

void term_negate(struct die_notation *notation, struct term *term)
{
    for (size_t i = 0; i < term->range_count; i++) {
        struct face_range *range = &notation->ranges.items[term->first_range + i];
        *range = (struct face_range){
            .first = -range->last, .last = -range->first, .weight = range->weight};
    }
    const int64_t lowest = term->lowest;
    term->lowest = -term->highest;
    term->highest = -lowest;
}

uint128 *term_weigh_faces(const struct die_notation *notation, const struct term *term)
{
    /*
     * Ranges may overlap, so first note where the weight changes. A drop wraps round until summed.
     */
    const size_t count = (size_t)(term->highest - term->lowest) + 1;
    uint128 *weights = memory_zeroed(count + 1, sizeof *weights);
    for (size_t i = 0; i < term->range_count; i++) {
        const struct face_range *range = &notation->ranges.items[term->first_range + i];
        weights[range->first - term->lowest] += range->weight;
        weights[range->last - term->lowest + 1] -= range->weight;
    }
    for (size_t i = 1; i < count; i++)
        weights[i] += weights[i - 1];
    return weights;
}

static void add_range(struct die_notation *notation, struct term *term, struct face_range range)
{
    if (range.weight == 0)
        return;
    if (term->range_count == 0 || range.first < term->lowest)
        term->lowest = range.first;
    if (term->range_count == 0 || range.last > term->highest)
        term->highest = range.last;
    term->range_count++;
    ARRAY_PUSH(notation->ranges, range);
}

static bool take_face(struct scanner *scanner, int64_t *face)
{
    const bool is_negative = scanner_take(scanner, "-");
    if (!scanner_sees_digit(scanner))
        return scanner_fail_to_find(scanner, "bust, ace or the number of a face");
    if (!scanner_take_number(scanner, quantity_of_faces("a face"), face))
        return false;
    if (is_negative)
        *face = -*face;
    return true;
}

/* It is 1 unless a colon gives it. */
static bool take_weight(struct scanner *scanner, uint64_t *weight)
{
    int64_t given = 1;
    if (scanner_take(scanner, ":") && !scanner_take_number(scanner, weight_quantity, &given))
        return false;
    *weight = (uint64_t)given;
    return true;
}

/* For ace or bust, which may be written more than once. */
static bool add_special_weight(struct scanner *scanner, uint64_t *sum)
{
    uint64_t weight;
    if (!take_weight(scanner, &weight))
        return false;
    *sum += weight;
    if (*sum > MAX_WEIGHT)
        return fail(scanner->error, "a weight is past the limit of 10^18");
    return true;
}

/* A face, a range of them, ace or bust; and perhaps a weight. */
static bool take_item(struct scanner *scanner, struct die_notation *notation, struct term *term)
{
    if (scanner_take(scanner, "ace"))
        return add_special_weight(scanner, &notation->ace);
    if (scanner_take(scanner, "bust"))
        return add_special_weight(scanner, &notation->bust);

    struct face_range range = {0};
    if (!take_face(scanner, &range.first))
        return false;
    range.last = range.first;
    if (scanner_take(scanner, "..") && !take_face(scanner, &range.last))
        return false;
    if (!take_weight(scanner, &range.weight))
        return false;
    if (range.last < range.first)
        return fail(scanner->error, "the range %d..%d is empty", (int)range.first, (int)range.last);
    add_range(notation, term, range);
    return true;
}

/* Items need a comma or a space between them, or 1-6 would be two faces. So would 1 - 6. */
static bool take_gap(struct scanner *scanner)
{
    if (scanner_take(scanner, ","))
        return true;
    if (text_starts_with(scanner->rest, TEXT("- ")))
        return false;
    /*
     * That try passed over any spaces. Items end in visible ASCII, so any other byte ends a space.
     */
    const unsigned char before = (unsigned char)scanner->rest.bytes[-1];
    return before <= ' ' || before >= 0x80;
}

/* What follows an opening brace. */
static bool take_list(struct scanner *scanner, struct die_notation *notation, struct term *term)
{
    for (;;) {
        if (!take_item(scanner, notation, term))
            return false;
        const bool has_gap = take_gap(scanner);
        if (scanner_take(scanner, "}"))
            break;
        if (!has_gap || scanner_is_at_end(scanner))
            return scanner_fail_to_find(scanner, "a comma, '..', ':' or '}'");
    }
    if (term->range_count == 0 && !notation_has_special_faces(notation))
        return fail(scanner->error, "every weight is 0");
    return true;
}

/* The list that the next word stands for, as take_list() wants it: past its brace. Or NULL. */
static const char *take_named_die(struct scanner *scanner)
{
    if (scanner_take(scanner, "pig"))
        return "bust 2..6}";
    if (scanner_take(scanner, "standard"))
        return "ace:4 2..9:4 10:16}";
    return NULL;
}

static bool add_fair_die(struct die_notation *notation, struct term *term, int64_t faces,
                         struct error *error)
{
    if (faces == 0)
        return fail(error, "a die needs at least one face");
    add_range(notation, term, (struct face_range){.first = 1, .last = faces, .weight = 1});
    return true;
}

/* What follows a d. */
static bool take_faces(struct scanner *scanner, struct die_notation *notation, struct term *term)
{
    if (scanner_take(scanner, "{"))
        return take_list(scanner, notation, term);
    int64_t faces;
    if (!scanner_take_number(scanner, quantity_of_faces("the number of faces"), &faces))
        return false;
    return add_fair_die(notation, term, faces, scanner->error);
}

static bool take_term(struct scanner *scanner, struct die_notation *notation, struct term *term)
{
    const char *named = take_named_die(scanner);
    if (named) {
        struct scanner list = {.rest = text_of(named), .error = scanner->error};
        return take_list(&list, notation, term);
    }
    if (scanner_take(scanner, "d"))
        return take_faces(scanner, notation, term);
    if (!scanner_sees_digit(scanner))
        return scanner_fail_to_find(scanner, "a die such as d6, 2d6, d{1,1,2}, pig or standard");

    int64_t number;
    if (!scanner_take_number(scanner, quantity_of_faces("a die"), &number))
        return false;
    if (scanner_take(scanner, "d")) {
        term->copies = number;
        return take_faces(scanner, notation, term);
    }
    /* A number alone is a die, and in a sum it is a constant. */
    if (notation->term_count == 1 && scanner_is_at_end(scanner))
        return add_fair_die(notation, term, number, scanner->error);
    add_range(notation, term, (struct face_range){.first = number, .last = number, .weight = 1});
    return true;
}

static bool add_term(struct scanner *scanner, struct die_notation *notation, bool is_subtracted)
{
    if (notation->term_count == MAX_TERMS)
        return fail(scanner->error, "the sum is past the limit of 32 terms");
    struct term *term = &notation->terms[notation->term_count++];
    *term = (struct term){.copies = 1, .first_range = notation->ranges.count};
    if (!take_term(scanner, notation, term))
        return false;
    if (term->copies == 0)
        return fail(scanner->error, "0 dice have no faces");
    const bool is_sum = notation->term_count > 1 || term->copies > 1 || is_subtracted;
    if (is_sum && notation_has_special_faces(notation))
        return fail(scanner->error, "ace and bust cannot be part of a sum");
    if (is_subtracted)
        term_negate(notation, term);
    return true;
}

static bool take_sum(struct scanner *scanner, struct die_notation *notation)
{
    bool is_subtracted = scanner_take(scanner, "-");
    while (add_term(scanner, notation, is_subtracted)) {
        if (scanner_is_at_end(scanner))
            return true;
        is_subtracted = scanner_take(scanner, "-");
        if (!is_subtracted && !scanner_take(scanner, "+"))
            return scanner_fail_to_find(scanner, "+ or -");
    }
    return false;
}

bool die_notation_read(struct text text, struct die_notation *notation, struct error *error)
{
    struct buffer visible = {0};
    buffer_add_visible(&visible, text);
    struct scanner scanner = {.rest = buffer_text(&visible), .error = error};
    bool is_valid = take_sum(&scanner, notation);
    if (is_valid && numerals_may_have_thousands(buffer_text(&visible)))
        is_valid = fail(error, COMMAS_SEPARATE);
    buffer_clear(&visible);
    return is_valid;
}
