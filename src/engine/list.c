#include "engine/list.h"

#include "marking/replies.h"

extern const struct stage asks_stage, counting_stage, grading_stage, handout_stage,
    idle_parameter_stage, join_stage, row_id_stage;

/* The first that applies is taken. */
static const struct source *const sources[] = {&form_source, &reply_source, &mixed_source,
                                               &plain_source, NULL};

/* Rows go through them in this order. A handout lays out rows of its own, and so comes last. */
static const struct stage *const stages[] = {
    &row_id_stage,   &asks_stage, &grading_stage, &idle_parameter_stage,
    &counting_stage, &join_stage, &handout_stage, NULL,
};

void choose_chain(struct chain *chain, const struct task_input *input)
{
    chain_init(chain, input, sources, stages);
}
