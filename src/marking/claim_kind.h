/* How the claims of one kind of answer are graded, and what the kinds have in common. */
#pragma once

#include "base/numeral.h"
#include "io/verdict.h"
#include "solver/solver.h"

struct grader {
    struct number_style style;
    mpq_t tolerance;
    double rough_tolerance;
    enum { BY_TOLERANCE, BY_DIGITS, EXACTLY } rule; /* for reals and fractions */
    struct precision digits;

    /* Of the last claim. */
    const struct query *query;
    int answer;
    struct value refined[MAX_QUERY_ANSWERS]; /* only reals, which own no memory */
    mpq_t claim, truth, excess, margin;
    int digits_used; /* of the truth */
};

struct claim_kind {
    enum verdict (*grade)(struct grader *grader, struct text claim, const struct value *truth);
    /* Says why the last claim to be graded is not right. `name` is the answer's. */
    void (*explain)(struct grader *grader, struct text claim, const struct value *truth,
                    const char *name, struct buffer *reason);
};

/* Adds "'CLAIM' is FAULT; NAME is TRUTH" to `reason`. */
void claim_explain(struct buffer *reason, struct text claim, const char *fault, const char *name,
                   const struct value *truth, int digits);

/* Goes on from that, for a claim that cannot be read as a number. */
void claim_explain_spelling(struct buffer *reason, struct text claim);

/* The same only for text that may have been meant as a number. False if it adds nothing. */
bool claim_explain_lookalike(struct buffer *reason, struct text claim);
