/* Grading the claims in an answered row. */
#pragma once

#include "engine/arguments.h"
#include "engine/settings.h"
#include "marking/grader.h"

/* One thread's working memory for it. */
struct marker {
    struct grader grader;
    const struct settings *settings;
    bool keeps_claims; /* in the answer `extracted` */
    bool terse;        /* no more reasons are wanted for wrong claims */

    /* The claim that is being graded. */
    const struct query *query;
    int answer;
    struct value refined[MAX_ANSWERS];
    struct buffer extracted;
    struct shown_number shown;
};

/* `marker` is all zeros. */
void marker_init(struct marker *marker, const struct settings *settings);
void marker_clear(struct marker *marker);

/* Sets the row's verdicts. A claim that cannot be read may make it bad. */
void marker_mark(struct marker *marker, const struct columns *columns, const struct query *query,
                 struct result_row *row);

/* Grades one claim of `truth`, which is what the query gave for `answer`. */
enum verdict marker_grade(struct marker *marker, const struct query *query, int answer,
                          const struct value *truth, struct text claim, struct number_style style);
