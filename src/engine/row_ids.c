/* The stage that gives the answer `id`. */
#include "pipeline/stage.h"

static bool applies(const struct task_input *input)
{
    return writes_answer(&input->settings->queries, ANSWER_ID);
}

static void process(struct stage_context context, struct query_batch *batch)
{
    const uint64_t in_earlier_parts = batch->output.parts_before * context.input->files.split;
    const uint64_t first = in_earlier_parts + batch->output.rows_before + 1;
    for (size_t i = 0; i < batch->count; i++)
        value_set_whole(&batch->rows[i].values[ANSWER_ID], first + i);
}

const struct stage row_id_stage = {
    .applies = applies, .needs_row_numbers = true, .process = process};
