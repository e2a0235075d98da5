/* Judging a claimed answer, in exact arithmetic. */
#pragma once

#include "puzzles/puzzle.h"
#include "table/number.h"

enum verdict {
    VERDICT_OK,
    VERDICT_WRONG,
    VERDICT_ONE_ABOVE, /* these two are wrong too, perhaps only by how things are numbered */
    VERDICT_ONE_BELOW,
    VERDICT_UNREADABLE, /* the file, and not the claim, may be at fault */
};

struct grader {
    struct number_style style;
    mpq_t tolerance, claim, truth, excess, margin;
    struct solution solution;
};

/* `tolerance` has been checked. */
void grader_init(struct grader *grader, const char *tolerance, struct number_style style);
void grader_clear(struct grader *grader);

/* `solution` answers `query`. Unless the claim is right, adds why not to `reason`. */
enum verdict grade(struct grader *grader, struct text claim, const struct puzzle *puzzle,
                   int answer, const struct query *query, const struct solution *solution,
                   struct buffer *reason);
