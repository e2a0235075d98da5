/* Grading one claim against the answer to a query. Each thread has its own grader. */
#pragma once

#include "job/settings.h"
#include "marking/claim_kind.h"

void grader_init(struct grader *grader, const struct marking_settings *settings);
void grader_clear(struct grader *grader);

/* Goes back to the task's own rule. */
void grader_take_rule(struct grader *grader, const struct marking_settings *settings);

/*
 * `truth` is what the query gave for `answer`. The claim is a cell of `struct rows`, or part of
 * one.
 */
enum verdict grader_grade(struct grader *grader, const struct query *query, int answer,
                          const struct value *truth, struct text claim, struct number_style style);

/* Says why the last claim to be graded is not right. */
void grader_give_reason(struct grader *grader, const struct value *truth, struct text claim,
                        struct buffer *reason);
