#include "batch/grader.h"

#include "base/memory.h"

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

static enum verdict grade_whole(const struct grader *grader, struct text claim, uint64_t truth,
                                bool is_numbered, struct buffer *reason)
{
    uint64_t claimed;
    const enum number_status status = number_read_whole(claim, grader->style, &claimed);
    if (status == NUMBER_AMBIGUOUS || status == NUMBER_ROUNDED) {
        number_add_complaint(reason, claim, status, 0, UINT64_MAX);
        return VERDICT_UNREADABLE;
    }
    if (status != NUMBER_OK)
        return VERDICT_WRONG;
    if (claimed == truth)
        return VERDICT_OK;
    if (!is_numbered || GREATER(claimed, truth) - LESSER(claimed, truth) > 1)
        return VERDICT_WRONG;
    return claimed > truth ? VERDICT_ONE_ABOVE : VERDICT_ONE_BELOW;
}

/* Compares the claim's error with the tolerance: 0 if `digits` of the truth cannot tell. */
static int compare_error(struct grader *grader, int digits)
{
    mpq_set(grader->margin, grader->tolerance);
    if (mpq_cmp_ui(grader->truth, 1, 1) > 0)
        mpq_mul(grader->margin, grader->margin, grader->truth);
    mpq_sub(grader->excess, grader->claim, grader->truth);
    mpq_abs(grader->excess, grader->excess);
    mpq_sub(grader->excess, grader->excess, grader->margin);
    const int sign = mpq_sgn(grader->excess);

    /* Rounding moved the truth, and the margin with it, by less than 10^(1 - digits) of each. */
    mpq_add(grader->margin, grader->margin, grader->truth);
    mpq_abs(grader->excess, grader->excess);
    rational_shift(grader->excess, digits - 1);
    return mpq_cmp(grader->excess, grader->margin) > 0 ? sign : 0;
}

static enum verdict grade_real(struct grader *grader, struct text claim,
                               const struct puzzle *puzzle, int answer, struct query query)
{
    if (!number_read_real(claim, grader->style.decimal_mark, grader->claim))
        return VERDICT_WRONG;
    query.wanted = ANSWER_BIT(answer);
    static const int rising_digits[] = {15, MAX_PLACES};
    int sign = 0;
    for (size_t i = 0; sign == 0 && i < COUNT_OF(rising_digits); i++) {
        query.precision = (struct precision){.places = rising_digits[i]};
        puzzle->solve(&query, &grader->solution);
        decimal_to_rational(grader->truth, &grader->solution.reals[answer]);
        sign = compare_error(grader, rising_digits[i]);
    }
    return sign <= 0 ? VERDICT_OK : VERDICT_WRONG;
}

enum verdict grade(struct grader *grader, struct text claim, const struct puzzle *puzzle,
                   int answer, const struct query *query, const struct solution *solution,
                   struct buffer *reason)
{
    const struct answer *described = &puzzle->answers[answer];
    if (described->kind == ANSWER_WHOLE)
        return grade_whole(grader, claim, solution->wholes[answer],
                           puzzle->off_by_one_answers & ANSWER_BIT(answer), reason);
    return grade_real(grader, claim, puzzle,
                      described->kind == ANSWER_FRACTION ? described->same_as : answer, *query);
}
