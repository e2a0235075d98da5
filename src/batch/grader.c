#include "batch/grader.h"

#include "base/memory.h"

enum { QUICK_DIGITS = 15 };

void grader_init(struct grader *grader, const char *tolerance, struct number_style style)
{
    *grader = (struct grader){.style = style};
    mpq_inits(grader->tolerance, grader->claim, grader->truth, grader->excess, grader->margin,
              NULL);
    number_read_real(text_of(tolerance), 0, grader->tolerance);
}

void grader_clear(struct grader *grader)
{
    mpq_clears(grader->tolerance, grader->claim, grader->truth, grader->excess, grader->margin,
               NULL);
    solution_clear(&grader->solution);
}

/* The truth follows. */
static void begin_objection(struct buffer *reason, struct text claim, const char *fault,
                            const char *answer)
{
    buffer_add_byte(reason, '\'');
    buffer_add_excerpt(reason, claim);
    buffer_format(reason, "' is %s; %s is ", fault, answer);
}

static enum verdict grade_whole(const struct grader *grader, struct text claim,
                                const struct puzzle *puzzle, int answer, uint64_t truth,
                                struct buffer *reason)
{
    uint64_t claimed;
    const enum number_status status = number_read_whole(claim, grader->style, &claimed);
    if (status == NUMBER_AMBIGUOUS || status == NUMBER_ROUNDED) {
        number_add_complaint(reason, claim, status, 0, UINT64_MAX);
        return VERDICT_UNREADABLE;
    }
    if (status == NUMBER_OK && claimed == truth)
        return VERDICT_OK;
    begin_objection(reason, claim, "wrong", puzzle->answers[answer].name);
    buffer_add_whole(reason, truth);
    if (status != NUMBER_OK || !(puzzle->off_by_one_answers & ANSWER_BIT(answer)) ||
        GREATER(claimed, truth) - LESSER(claimed, truth) > 1)
        return VERDICT_WRONG;
    return claimed > truth ? VERDICT_ONE_ABOVE : VERDICT_ONE_BELOW;
}

/* Sets `excess` to how far the claim is outside the tolerance, and `margin` to that tolerance. */
static int measure_excess(struct grader *grader)
{
    mpq_set(grader->margin, grader->tolerance);
    if (mpq_cmp_ui(grader->truth, 1, 1) > 0)
        mpq_mul(grader->margin, grader->margin, grader->truth);
    mpq_sub(grader->excess, grader->claim, grader->truth);
    mpq_abs(grader->excess, grader->excess);
    mpq_sub(grader->excess, grader->excess, grader->margin);
    return mpq_sgn(grader->excess);
}

/* The sign of the excess, or 0 if the truth has too few `digits` to tell. */
static int compare_rounded(struct grader *grader, const struct puzzle *puzzle, int answer,
                           struct query query, int digits)
{
    query.wanted = ANSWER_BIT(answer);
    query.precision = (struct precision){.places = digits};
    puzzle->solve(&query, &grader->solution);
    decimal_to_rational(grader->truth, &grader->solution.reals[answer]);
    const int sign = measure_excess(grader);

    /* Rounding moved the truth, and the margin with it, by less than 10^(1 - digits) of each. */
    mpq_add(grader->margin, grader->margin, grader->truth);
    mpq_abs(grader->excess, grader->excess);
    rational_shift(grader->excess, digits - 1);
    return mpq_cmp(grader->excess, grader->margin) > 0 ? sign : 0;
}

static int compare_exactly(struct grader *grader, const struct solution *solution)
{
    number_read_real(buffer_text(&solution->fraction), 0, grader->truth);
    return measure_excess(grader);
}

enum verdict grade(struct grader *grader, struct text claim, const struct puzzle *puzzle,
                   int answer, const struct query *query, const struct solution *solution,
                   struct buffer *reason)
{
    const struct answer *described = &puzzle->answers[answer];
    if (described->kind == ANSWER_WHOLE)
        return grade_whole(grader, claim, puzzle, answer, solution->wholes[answer], reason);

    const bool is_fraction = described->kind == ANSWER_FRACTION;
    const int real = is_fraction ? described->same_as : answer;
    const bool is_number = number_read_real(claim, grader->style.decimal_mark, grader->claim);
    struct precision shown = {.places = QUICK_DIGITS};
    int excess = compare_rounded(grader, puzzle, real, *query, shown.places);
    if (is_number && excess == 0) {
        shown.places = MAX_PLACES;
        excess = compare_rounded(grader, puzzle, real, *query, shown.places);
    }
    if (is_number && excess == 0 && is_fraction)
        excess = compare_exactly(grader, solution);
    if (is_number && excess <= 0)
        return VERDICT_OK;

    /* With the task's own digits, the truth might read the same as the claim. */
    const bool has_other_mark = !is_number && number_is_spelled(claim);
    begin_objection(reason, claim, has_other_mark ? "no number under this decimal_mark" : "wrong",
                    described->name);
    solution_write(reason, is_fraction ? solution : &grader->solution, puzzle, answer, shown);
    return VERDICT_WRONG;
}
