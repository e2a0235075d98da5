/* What the kinds of answer need in order to grade a claim. Each thread has its own. */
#pragma once

#include <gmp.h>

#include "base/buffer.h"
#include "base/numeral.h"
#include "io/verdict.h"
#include "solver/solver.h"

struct grader {
    struct number_style style;
    mpq_t tolerance;
    double rough_tolerance;
    int correct_digits; /* if not 0, the rule in place of the tolerance */

    /* Answers the query again, for the real that is being graded. Fails if that is too small. */
    bool (*refine)(void *context, int digits, const struct value **refined);
    void *context;

    /* Of the last claim. */
    mpq_t claim, truth, excess, margin;
    int digits_used; /* of the truth */
};

/* How the claims of one kind of answer are graded. */
struct claim_kind {
    /* The claim is a cell of `struct rows`, or part of one. */
    enum verdict (*grade)(struct grader *grader, struct text claim, const struct value *truth);
    /* Says why the last claim to be graded is not right. `name` is the answer's. */
    void (*explain)(struct grader *grader, struct text claim, const struct value *truth,
                    const char *name, struct buffer *reason);
};

extern const struct claim_kind whole_claim, real_claim, fraction_claim, list_claim;

/* `tolerance` has been checked. */
void grader_init(struct grader *grader, const char *tolerance);
void grader_clear(struct grader *grader);

/* Adds "'CLAIM' is FAULT; NAME is TRUTH" to `reason`. */
void grader_explain(struct buffer *reason, struct text claim, const char *fault, const char *name,
                    const struct value *truth, int digits);

/* Goes on from that, for a claim that cannot be read as a number. */
void grader_explain_spelling(struct buffer *reason, struct text claim);
