#include "pipeline/chain.h"

#include <assert.h>
#include <stdlib.h>

#include "binding/result_columns.h"

static void match(const struct header_rules *rules, struct matcher *matcher)
{
    const struct chain *chain = rules->context;
    if (chain->source->reserve)
        chain->source->reserve(chain->input, matcher);
    for (size_t i = 0; i < chain->stage_count; i++)
        if (chain->stages[i]->reserve)
            chain->stages[i]->reserve(chain->input, matcher);

    chain->source->bind(chain->input, matcher);
    describe_result(matcher->columns, rules->settings);
    for (size_t i = 0; i < chain->stage_count; i++)
        if (chain->stages[i]->bind)
            chain->stages[i]->bind(chain->input, matcher);
}

static void *make_state(size_t size)
{
    return size > 0 ? memory_zeroed(1, size) : NULL;
}

static void add_stage(struct chain *chain, const struct stage *stage)
{
    assert(chain->stage_count < MAX_STAGES);
    chain->stages[chain->stage_count] = stage;
    chain->shared[chain->stage_count] = make_state(stage->shared_size);
    chain->stage_count++;
}

void chain_init(struct chain *chain, const struct task_input *input,
                const struct source *const *sources, const struct stage *const *stages)
{
    while (sources[1] && !sources[0]->applies(input))
        sources++;
    *chain = (struct chain){.input = input, .source = *sources};
    for (; *stages; stages++)
        if ((*stages)->applies(input))
            add_stage(chain, *stages);
    chain->rules = (struct header_rules){
        .settings = &input->settings->queries,
        .match = match,
        .is_query = chain->source->is_query,
        .test_of_query = chain->source->test_of_query,
        .context = chain,
    };
}

void chain_clear(struct chain *chain)
{
    for (size_t i = 0; i < chain->stage_count; i++) {
        if (chain->stages[i]->clear_shared)
            chain->stages[i]->clear_shared(chain->shared[i]);
        free(chain->shared[i]);
    }
}

bool chain_needs_row_numbers(const struct chain *chain)
{
    for (size_t i = 0; i < chain->stage_count; i++)
        if (chain->stages[i]->needs_row_numbers)
            return true;
    return false;
}

static struct stage_context context_of(const struct chain *chain, size_t stage, void *thread,
                                       void *piece)
{
    return (struct stage_context){
        .input = chain->input, .shared = chain->shared[stage], .thread = thread, .piece = piece};
}

void chain_start_thread(const struct chain *chain, struct stage_states *thread)
{
    for (size_t i = 0; i < chain->stage_count; i++) {
        thread->of_stage[i] = make_state(chain->stages[i]->thread_size);
        if (chain->stages[i]->start)
            chain->stages[i]->start(context_of(chain, i, thread->of_stage[i], NULL));
    }
}

void chain_stop_thread(const struct chain *chain, struct stage_states *thread)
{
    for (size_t i = 0; i < chain->stage_count; i++) {
        if (chain->stages[i]->stop)
            chain->stages[i]->stop(context_of(chain, i, thread->of_stage[i], NULL));
        free(thread->of_stage[i]);
    }
}

void chain_init_piece(const struct chain *chain, struct stage_states *piece)
{
    for (size_t i = 0; i < chain->stage_count; i++)
        piece->of_stage[i] = make_state(chain->stages[i]->piece_size);
}

void chain_empty_piece(const struct chain *chain, const struct stage_states *piece)
{
    for (size_t i = 0; i < chain->stage_count; i++) {
        const struct stage *stage = chain->stages[i];
        if (stage->clear_piece)
            stage->clear_piece(piece->of_stage[i]);
        if (stage->piece_size > 0)
            memset(piece->of_stage[i], 0, stage->piece_size);
    }
}

void chain_free_piece(const struct chain *chain, struct stage_states *piece)
{
    for (size_t i = 0; i < chain->stage_count; i++)
        free(piece->of_stage[i]);
}

void chain_process(const struct chain *chain, const struct stage_states *thread,
                   const struct stage_states *piece, struct query_batch *batch)
{
    const bool is_wide = batch->columns->shape.is_widened;
    if (is_wide)
        batch_widen(batch);
    for (size_t i = 0; i < chain->stage_count; i++)
        chain->stages[i]->process(context_of(chain, i, thread->of_stage[i], piece->of_stage[i]),
                                  batch);
    /* A stage may have laid out rows of its own. */
    if (is_wide && batch->output.rows == batch->rows)
        batch_show_wide_rows(batch);
}

bool chain_merge(const struct chain *chain, const struct stage_states *piece, struct error *error)
{
    for (size_t i = 0; i < chain->stage_count; i++) {
        const struct stage *stage = chain->stages[i];
        if (stage->merge && !stage->merge(context_of(chain, i, NULL, piece->of_stage[i]), error))
            return false;
    }
    return true;
}

bool chain_finish(const struct chain *chain, const struct columns *columns, struct outcome *outcome)
{
    COUNT_DOWN(i, chain->stage_count) {
        const struct stage *stage = chain->stages[i];
        if (stage->finish && !stage->finish(context_of(chain, i, NULL, NULL), columns, outcome))
            return false;
    }
    return true;
}
