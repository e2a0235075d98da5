/* What a group has gained on its questions, where it may have replied to one many times. */
#pragma once

#include "scores/scores.h"

/* Room for one group at a time. */
struct attempts_sheet {
    const struct scores *scores;
    const struct bank *bank;
    enum attempts rule;
    struct gain *gains;      /* zeros between groups */
    uint32_t first_question; /* that those are for */
};

struct standing {
    uint64_t ok, wrong; /* among the claims that count */
    uint64_t replied;   /* the questions that count here */
    uint64_t missing;
};

void attempts_sheet_init(struct attempts_sheet *sheet, const struct scores *scores,
                         const struct task_input *input, struct pool *pool);

/*
 * Adds to `gained`, for each question, the fraction of its claims that are ok. Fails at a repeat
 * for which there is no rule.
 */
bool attempts_sum(const struct attempts_sheet *sheet, const struct group *group,
                  struct standing *standing, mpq_ptr gained, struct error *error);
