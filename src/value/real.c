#include "value/real.h"

#include "base/memory.h"

/* Past this many orders of magnitude, a claim is as good as zero or infinite. */
enum { MAX_MAGNITUDE = 10000, QUICK_DIGITS = 15 };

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

    const long limit = MAX_MAGNITUDE + (long)numeral.digit_count;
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

bool real_read(struct text text, char decimal_mark, mpq_ptr value)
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

bool real_is_spelled(struct text text)
{
    struct numeral numeral;
    take_percent_sign(&text);
    return numeral_scan(text, (struct number_style){0}, &numeral);
}

static void print_real(struct printer *printer, const struct value *value)
{
    char *out = buffer_reserve(&printer->bytes, DECIMAL_MAX_SIZE);
    buffer_end_at(&printer->bytes,
                  decimal_write(out, &value->real, printer->precision, printer->decimal_mark));
}

static void print_fraction(struct printer *printer, const struct value *value)
{
    char *out =
        buffer_reserve(&printer->bytes, mpz_sizeinbase(mpq_numref(value->fraction), 10) +
                                            mpz_sizeinbase(mpq_denref(value->fraction), 10) + 3);
    printer->bytes.size += strlen(mpq_get_str(out, 10, value->fraction));
}

/* Sets `excess` to how far the claim is outside the tolerance, and `margin` to that tolerance. */
static int measure_excess(struct grader *grader, mpq_srcptr truth)
{
    mpq_set(grader->margin, grader->tolerance);
    if (mpq_cmp_ui(truth, 1, 1) > 0)
        mpq_mul(grader->margin, grader->margin, truth);
    mpq_sub(grader->excess, grader->claim, truth);
    mpq_abs(grader->excess, grader->excess);
    mpq_sub(grader->excess, grader->excess, grader->margin);
    return mpq_sgn(grader->excess);
}

/* The sign of the excess, or 0 if the truth has too few `digits` to tell. */
static int compare_rounded(struct grader *grader, const struct value *truth, int digits)
{
    decimal_to_rational(grader->truth, &truth->real);
    const int sign = measure_excess(grader, grader->truth);

    /* Rounding moved the truth, and the margin with it, by less than 10^(1 - digits) of each. */
    mpq_add(grader->margin, grader->margin, grader->truth);
    mpq_abs(grader->excess, grader->excess);
    rational_shift(grader->excess, digits - 1);
    return mpq_cmp(grader->excess, grader->margin) > 0 ? sign : 0;
}

static enum verdict grade(struct grader *grader, struct text claim, const struct value *truth,
                          const char *name, struct buffer *reason)
{
    const bool is_number = real_read(claim, grader->style.decimal_mark, grader->claim);
    int digits = QUICK_DIGITS, excess;
    if (truth->kind == &fraction_kind) {
        excess = measure_excess(grader, truth->fraction);
    } else {
        /* With the task's own digits, the truth might read the same as a wrong claim. */
        truth = grader->refine(grader->context, digits);
        excess = compare_rounded(grader, truth, digits);
        if (is_number && excess == 0) {
            truth = grader->refine(grader->context, digits = MAX_PLACES);
            excess = compare_rounded(grader, truth, digits);
        }
    }
    if (is_number && excess <= 0)
        return VERDICT_OK;
    const bool has_other_mark = !is_number && real_is_spelled(claim);
    grader_explain(reason, claim, has_other_mark ? "no number under this decimal_mark" : "wrong",
                   name, truth, digits);
    return VERDICT_WRONG;
}

const struct kind real_kind = {print_real, grade}, fraction_kind = {print_fraction, grade};
