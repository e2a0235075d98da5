/*
 * A claim of a real or a fraction is right if it is within a margin of the truth. Doubles decide
 * that unless it is a close call, and then exact arithmetic does, on more digits.
 */
#include <math.h>

#include "io/real.h"
#include "marking/claim_kind.h"

enum { QUICK_DIGITS = 15 };

/* Where a claim lies, with regard to the margin. */
enum side { INSIDE, OUTSIDE, TOO_CLOSE_TO_TELL };

/* The power of ten of the last digit that must be right, given that of the truth's first. */
static long find_last_place(struct precision digits, long first_place)
{
    return digits.fixed ? -digits.places : first_place + 1 - digits.places;
}

/* The margin never shrinks as the truth grows. */
static double find_rough_margin(const struct grader *grader, double truth)
{
    if (grader->rule == BY_TOLERANCE)
        return grader->rough_tolerance * MAX(truth, 1);
    if (grader->rule == EXACTLY || truth <= 0)
        return 0;
    const long first_place = (long)floor(log10(truth));
    return real_power_of_ten(find_last_place(grader->digits, first_place)) / 2;
}

/* The truth is within `error` of `estimate`. */
static enum side compare_roughly(const struct grader *grader, struct text text, double estimate,
                                 double error)
{
    double claim;
    if (!real_read_roughly(text, grader->style.decimal_mark, &claim))
        return TOO_CLOSE_TO_TELL;
    /* These differ tenfold where the truth may lie on either side of a power of ten. */
    const double spread = error + estimate * 0x1p-40 + 0x1p-900;
    const double narrow = find_rough_margin(grader, estimate - spread);
    const double wide = find_rough_margin(grader, estimate + spread);
    const double distance = fabs(claim - estimate);
    const double doubt = (claim + estimate + wide) * 0x1p-48 + error;
    if (distance - wide > doubt)
        return OUTSIDE;
    if (distance - narrow < -doubt)
        return INSIDE;
    return TOO_CLOSE_TO_TELL;
}

static void set_half_unit(mpq_ptr margin, long place)
{
    mpq_set_ui(margin, 1, 2);
    rational_shift(margin, place);
}

/* The power of ten of the first digit of a number above 0. */
static long find_first_place(mpq_srcptr number, mpq_ptr scratch)
{
    /* GMP may count one digit too many in either part. */
    long place = (long)mpz_sizeinbase(mpq_numref(number), 10) -
                 (long)mpz_sizeinbase(mpq_denref(number), 10) + 1;
    mpq_set_ui(scratch, 1, 1);
    rational_shift(scratch, place);
    for (; mpq_cmp(scratch, number) > 0; place--)
        rational_shift(scratch, -1);
    return place;
}

static void set_margin(struct grader *grader, mpq_srcptr truth)
{
    if (grader->rule == BY_TOLERANCE) {
        mpq_set(grader->margin, grader->tolerance);
        if (mpq_cmp_ui(truth, 1, 1) > 0)
            mpq_mul(grader->margin, grader->margin, truth);
    } else if (grader->rule == EXACTLY || mpq_sgn(truth) == 0) {
        mpq_set_ui(grader->margin, 0, 1);
    } else {
        const long first_place = find_first_place(truth, grader->margin);
        set_half_unit(grader->margin, find_last_place(grader->digits, first_place));
    }
}

/* Leaves the margin, and how far the claim is outside it, in the grader. */
static enum side compare_exactly(struct grader *grader, mpq_srcptr truth)
{
    set_margin(grader, truth);
    mpq_sub(grader->excess, grader->claim, truth);
    mpq_abs(grader->excess, grader->excess);
    mpq_sub(grader->excess, grader->excess, grader->margin);
    return mpq_sgn(grader->excess) > 0 ? OUTSIDE : INSIDE;
}

/* Answers the query again, to so many digits. Fails if the real is too small to give. */
static bool refine(struct grader *grader, int digits, const struct value **refined)
{
    struct query query = *grader->query;
    struct query_options options = query.options;
    options.precision = (struct precision){.places = digits};
    options.max_steps = UINT64_MAX; /* the row was allowed, so its claim must get a verdict */
    options.on_slow_work = NULL;    /* the rows after it are solved already */
    query_change(&query, BIT(grader->answer), options);
    *refined = &grader->refined[grader->answer];
    return query_answer(&query, grader->refined, &(struct refusal){0});
}

static bool is_power_of_ten(const struct decimal *decimal)
{
    return decimal->count == 1 && *decimal->digits == '1';
}

static enum side compare_rounded(struct grader *grader, int digits)
{
    /* A truth that is too small to give is nearer to 0 than to any other claim, as this is. */
    static const struct decimal tiny = {.count = 1, .point = -200000, .digits = "2"};
    const struct value *refined;
    const struct decimal *truth = refine(grader, digits, &refined) ? &refined->real : &tiny;
    decimal_to_rational(grader->truth, truth);
    grader->digits_used = digits;
    const enum side side = compare_exactly(grader, grader->truth);

    /* It may have been rounded up to there, which makes the margin ten times too wide. */
    const bool may_be_too_wide = grader->rule == BY_DIGITS && is_power_of_ten(truth);
    if (may_be_too_wide && side == INSIDE && !mpq_equal(grader->claim, grader->truth))
        return TOO_CLOSE_TO_TELL;

    /* Rounding moved the truth, and the margin with it, by less than 10^(1 - digits) of each. */
    mpq_add(grader->margin, grader->margin, grader->truth);
    mpq_abs(grader->excess, grader->excess);
    rational_shift(grader->excess, digits - 1);
    return mpq_cmp(grader->excess, grader->margin) > 0 ? side : TOO_CLOSE_TO_TELL;
}

static bool read_claim(struct grader *grader, struct text claim)
{
    return real_read(claim, grader->style.decimal_mark, grader->claim);
}

/* What all the digits cannot decide lies on the margin, and so is right. */
static enum verdict verdict_for(enum side side)
{
    return side == OUTSIDE ? VERDICT_WRONG : VERDICT_OK;
}

static enum verdict read_as_real(struct grader *grader, struct text claim,
                                 const struct value *truth)
{
    grader->digits_used = QUICK_DIGITS;
    enum side side = compare_roughly(grader, claim, truth->estimate, truth->estimate_error);
    if (side != TOO_CLOSE_TO_TELL)
        return verdict_for(side);
    if (!read_claim(grader, claim))
        return VERDICT_WRONG;
    side = compare_rounded(grader, QUICK_DIGITS);
    if (side == TOO_CLOSE_TO_TELL)
        side = compare_rounded(grader, MAX_PLACES);
    return verdict_for(side);
}

static enum verdict read_as_fraction(struct grader *grader, struct text claim,
                                     const struct value *truth)
{
    const double underflow = 0x1p-1000;
    const enum side side = compare_roughly(grader, claim, mpq_get_d(truth->fraction), underflow);
    if (side != TOO_CLOSE_TO_TELL)
        return verdict_for(side);
    if (!read_claim(grader, claim))
        return VERDICT_WRONG;
    return verdict_for(compare_exactly(grader, truth->fraction));
}

typedef enum verdict reading(struct grader *grader, struct text claim, const struct value *truth);

/* Unless the task says which mark is the decimal one, the comma in 1,201 may be either. */
static enum verdict grade_either_way(reading *read, struct grader *grader, struct text claim,
                                     const struct value *truth)
{
    const enum verdict verdict = read(grader, claim, truth);
    if (verdict == VERDICT_OK || grader->style.decimal_mark || !text_has(claim, ','))
        return verdict;
    grader->style.decimal_mark = '.';
    const enum verdict as_grouped = read(grader, claim, truth);
    grader->style.decimal_mark = 0;
    return as_grouped;
}

static enum verdict grade_real(struct grader *grader, struct text claim, const struct value *truth)
{
    return grade_either_way(read_as_real, grader, claim, truth);
}

static enum verdict grade_fraction(struct grader *grader, struct text claim,
                                   const struct value *truth)
{
    return grade_either_way(read_as_fraction, grader, claim, truth);
}

/* Says why the claim is no number; or what to set, if it is the grader's truth, rounded. */
static void advise(struct grader *grader, struct text claim, struct buffer *reason)
{
    long last_place;
    if (!real_read_with_place(claim, grader->style.decimal_mark, grader->claim, &last_place)) {
        if (!real_is_spelled(claim))
            claim_explain_spelling(reason, claim);
        return;
    }
    if (last_place == NO_PLACE || mpq_sgn(grader->claim) == 0)
        return;
    mpq_sub(grader->excess, grader->claim, grader->truth);
    mpq_abs(grader->excess, grader->excess);
    set_half_unit(grader->margin, last_place);
    if (mpq_cmp(grader->excess, grader->margin) > 0)
        return;
    if (grader->rule == BY_TOLERANCE)
        buffer_add_string(
            reason, ", and tolerance allows no such rounding; raise it, or set correct_digits");
    else
        buffer_add_string(reason, ", and the claim has too few digits");
}

static const char *name_fault(struct grader *grader, struct text claim)
{
    if (!read_claim(grader, claim) && real_is_spelled(claim))
        return "no number under this decimal_mark";
    return "wrong";
}

static void explain_real(struct grader *grader, struct text claim, const struct value *truth,
                         const char *name, struct buffer *reason)
{
    const char *fault = name_fault(grader, claim);
    /* With the task's own digits, the truth might read the same as the claim. */
    if (!refine(grader, grader->digits_used, &truth)) {
        buffer_add_quoted(reason, claim);
        buffer_format(reason, " is %s; %s is above 0, and below 10^-100000", fault, name);
        return;
    }
    claim_explain(reason, claim, fault, name, truth, grader->digits_used);
    decimal_to_rational(grader->truth, &truth->real);
    advise(grader, claim, reason);
}

static void explain_fraction(struct grader *grader, struct text claim, const struct value *truth,
                             const char *name, struct buffer *reason)
{
    claim_explain(reason, claim, name_fault(grader, claim), name, truth, 0);
    mpq_set(grader->truth, truth->fraction);
    advise(grader, claim, reason);
}

const struct claim_kind real_claim = {.grade = grade_real, .explain = explain_real};
const struct claim_kind fraction_claim = {.grade = grade_fraction, .explain = explain_fraction};
