#include "pipeline/pipeline.h"

#include "binding/opening.h"
#include "pipeline/scheduler.h"

/* The delivery's writer and `columns` need clearing in any case. */
static bool run(struct delivery *delivery, struct reader *reader, struct columns *columns)
{
    const struct chain *chain = delivery->chain;
    struct outcome *outcome = delivery->outcome;
    bool may_lack_queries;
    if (!opening_find_columns(reader, &chain->rules, columns, &may_lack_queries, outcome))
        return false;
    if (!writer_prepare(delivery->writer, &outcome->error))
        return false;
    if (!delivery->outputs)
        return true;

    const bool is_whole = delivery_begin(delivery) && scheduler_run(columns, reader, delivery);
    if (!delivery_end(delivery, is_whole))
        return false;
    if (may_lack_queries && outcome->tally.bad == outcome->tally.rows)
        return fail(&outcome->error, "no line has a valid query");
    return chain_finish(chain, columns, outcome);
}

bool pipeline_run(struct runtime *runtime, const struct chain *chain, struct reader *reader,
                  struct outputs *outputs, struct outcome *outcome)
{
    struct columns columns = {0};
    struct writer writer = {.settings = &chain->input->files.write, .table = &columns.result};
    struct delivery delivery = {
        .runtime = runtime,
        .chain = chain,
        .reader = reader,
        .writer = &writer,
        .outputs = outputs,
        .outcome = outcome,
    };
    const bool is_done = run(&delivery, reader, &columns);
    pool_clear(&writer.pool);
    columns_clear(&columns);
    return is_done;
}
