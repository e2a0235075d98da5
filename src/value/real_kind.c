/*
 * Printing and grading reals and fractions. A claim is right if it is within a margin of the truth.
 * Doubles decide that unless it is a close call, and then exact arithmetic does, on more digits.
 */
#include <math.h>

#include "base/memory.h"
#include "value/real.h"

enum { QUICK_DIGITS = 15 };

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

static struct shown_digits with_lost_zeros(const struct grader *grader, struct shown_digits shown)
{
    const long missing = grader->correct_digits - (long)shown.significant;
    return grader->may_lack_zeros && shown.significant > 0 && missing > 0
               ? (struct shown_digits){(size_t)grader->correct_digits, shown.last_place - missing}
               : shown;
}

/*
 * All the comparisons give 1 for a claim outside the margin, -1 inside, and 0 if too close to tell.
 */
static int compare_roughly(const struct grader *grader, struct text text, const struct value *truth)
{
    double claim;
    struct shown_digits shown;
    if (!real_read_roughly(text, grader->style.decimal_mark, &claim, &shown))
        return 0;
    shown = with_lost_zeros(grader, shown);
    const double margin = grader->correct_digits == 0
                              ? grader->rough_tolerance * GREATER(truth->estimate, 1)
                          : shown.significant < (size_t)grader->correct_digits
                              ? 0
                              : real_power_of_ten(shown.last_place) / 2;
    const double excess = fabs(claim - truth->estimate) - margin;
    const double doubt = (claim + truth->estimate + margin) * 0x1p-48 +
                         truth->estimate_error * (1 + grader->rough_tolerance);
    return (excess > doubt) - (excess < -doubt);
}

/* Leaves the margin, and how far the claim is outside it, in the grader. */
static int compare_exactly(struct grader *grader, struct shown_digits shown, mpq_srcptr truth)
{
    if (grader->correct_digits > 0) {
        shown = with_lost_zeros(grader, shown);
        mpq_set_ui(grader->margin, shown.significant >= (size_t)grader->correct_digits, 2);
        rational_shift(grader->margin, shown.last_place);
    } else if (mpq_cmp_ui(truth, 1, 1) > 0) {
        mpq_mul(grader->margin, grader->tolerance, truth);
    } else {
        mpq_set(grader->margin, grader->tolerance);
    }
    mpq_sub(grader->excess, grader->claim, truth);
    mpq_abs(grader->excess, grader->excess);
    mpq_sub(grader->excess, grader->excess, grader->margin);
    return mpq_sgn(grader->excess);
}

static int compare_rounded(struct grader *grader, struct shown_digits shown, int digits)
{
    decimal_to_rational(grader->truth, &grader->refine(grader->context, digits)->real);
    grader->digits_used = digits;
    const int sign = compare_exactly(grader, shown, grader->truth);

    /* Rounding moved the truth, and the margin with it, by less than 10^(1 - digits) of each. */
    mpq_add(grader->margin, grader->margin, grader->truth);
    mpq_abs(grader->excess, grader->excess);
    rational_shift(grader->excess, digits - 1);
    return mpq_cmp(grader->excess, grader->margin) > 0 ? sign : 0;
}

static enum verdict grade(struct grader *grader, struct text claim, const struct value *truth)
{
    grader->digits_used = QUICK_DIGITS;
    struct shown_digits shown;
    int excess = compare_roughly(grader, claim, truth);
    if (excess == 0 && !real_read_shown(claim, grader->style.decimal_mark, grader->claim, &shown))
        return VERDICT_WRONG;
    if (excess == 0 && truth->kind == &fraction_kind)
        excess = compare_exactly(grader, shown, truth->fraction);
    else if (excess == 0 && (excess = compare_rounded(grader, shown, QUICK_DIGITS)) == 0)
        excess = compare_rounded(grader, shown, MAX_PLACES);
    return excess > 0 ? VERDICT_WRONG : VERDICT_OK;
}

static enum verdict grade_fraction(struct grader *grader, struct text claim,
                                   const struct value *truth)
{
    const double estimate = mpq_get_d(truth->fraction);
    return grade(grader, claim,
                 &(struct value){&fraction_kind, .estimate = estimate, 0x1p-1000,
                                 .fraction = truth->fraction});
}

static void explain(struct grader *grader, struct text claim, const struct value *truth,
                    const char *name, struct buffer *reason)
{
    const bool has_other_mark =
        !real_read(claim, grader->style.decimal_mark, grader->claim) && real_is_spelled(claim);
    /* With the task's own digits, the truth might read the same as the claim. */
    grader_explain(
        reason, claim, has_other_mark ? "no number under this decimal_mark" : "wrong", name,
        truth->kind == &real_kind ? grader->refine(grader->context, grader->digits_used) : truth,
        grader->digits_used);
}

const struct kind real_kind = {SHAPE_NUMBER, print_real, grade, explain};
const struct kind fraction_kind = {SHAPE_TEXT, print_fraction, grade_fraction, explain};
