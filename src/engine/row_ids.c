/* The stage that gives the answer `id`. */
#include "pipeline/stage.h"

static bool applies(const struct task_input *input)
{
    return writes_answer(&input->settings->queries, ANSWER_ID);
}

static void process(struct stage_context context, struct query_batch *batch)
{
    (void)context;
    for (size_t i = 0; i < batch->count; i++)
        value_set_whole(&batch->rows[i].values[ANSWER_ID], batch->output.rows_before + i + 1);
}

const struct stage row_id_stage = {
    .applies = applies, .needs_row_numbers = true, .process = process};
