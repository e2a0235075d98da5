#include "marking/grader.h"

#include <assert.h>
#include <math.h>

#include "base/memory.h"
#include "io/real.h"

extern const struct claim_kind whole_claim, real_claim, fraction_claim, list_claim;

void grader_take_rule(struct grader *grader, const struct marking_settings *settings)
{
    grader->rule = settings->correct_digits > 0 ? BY_DIGITS : BY_TOLERANCE;
    grader->digits = (struct precision){.places = settings->correct_digits};
}

void grader_init(struct grader *grader, const struct marking_settings *settings)
{
    *grader = (struct grader){0};
    grader_take_rule(grader, settings);
    mpq_inits(grader->tolerance, grader->claim, grader->truth, grader->excess, grader->margin,
              NULL);
    const bool is_valid = real_read(text_of(settings->tolerance), 0, grader->tolerance);
    assert(is_valid); /* the job has checked it */
    const bool fits_double = mpq_cmp_ui(grader->tolerance, UINT64_MAX, 1) < 0;
    /* No comparison with NaN holds, so exact arithmetic then decides. */
    grader->rough_tolerance = fits_double ? mpq_get_d(grader->tolerance) : NAN;
}

void grader_clear(struct grader *grader)
{
    mpq_clears(grader->tolerance, grader->claim, grader->truth, grader->excess, grader->margin,
               NULL);
}

static const struct claim_kind *kind_of_claim(const struct value *truth)
{
    if (value_is_whole(truth))
        return &whole_claim;
    if (truth->kind->shape == SHAPE_LIST)
        return &list_claim;
    return truth->kind->shape == SHAPE_FRACTION ? &fraction_claim : &real_claim;
}

enum verdict grader_grade(struct grader *grader, const struct query *query, int answer,
                          const struct value *truth, struct text claim, struct number_style style)
{
    grader->query = query;
    grader->answer = answer;
    grader->style = style;
    return kind_of_claim(truth)->grade(grader, claim, truth);
}

void grader_give_reason(struct grader *grader, const struct value *truth, struct text claim,
                        struct buffer *reason)
{
    const char *name = puzzle_answer(grader->query->puzzle, grader->answer)->name;
    kind_of_claim(truth)->explain(grader, claim, truth, name, reason);
}
