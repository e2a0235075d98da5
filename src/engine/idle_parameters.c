/* The stage that warns of what a task says about a parameter, if no row has had a use for it. */
#include <stdatomic.h>

#include "pipeline/stage.h"

/* A bit for each parameter. */
struct parameters_used {
    atomic_uint members;  /* that some row has, even if they are empty */
    atomic_uint defaults; /* that stood in for some row */
};

static bool applies(const struct task_input *input)
{
    const struct query_settings *queries = &input->settings->queries;
    if (has_questions(input->settings) || is_mixed(queries))
        return false;
    for (int i = 0; i < queries->puzzle->parameter_count; i++) {
        const struct parameter_settings *given = &queries->puzzles->parameters[i];
        if (given->is_operand || (has_named_column(given) && input->has_members))
            return true;
    }
    return false;
}

static unsigned find_members(const struct binding *binding, const struct result_row *row)
{
    unsigned members = 0;
    for (size_t i = 0; i < binding->argument_count; i++) {
        const int parameter = binding->arguments[i].parameter;
        if (row_has(row, binding->arguments[i].column) || row_has(row, binding->columns[parameter]))
            members |= BIT(parameter);
    }
    return members;
}

/* Most batches add nothing, and then need not write to what all threads share. */
static void add_bits(atomic_uint *all, unsigned bits)
{
    if ((bits & ~*all) != 0)
        *all |= bits;
}

static void process(struct stage_context context, struct query_batch *batch)
{
    struct parameters_used *used = context.shared;
    unsigned members = 0;
    for (size_t i = 0; context.input->has_members && i < batch->count; i++)
        if (!batch->rows[i].source->flaw)
            members |= find_members(batch->columns->bindings, &batch->rows[i]);
    add_bits(&used->members, members);
    add_bits(&used->defaults, batch->defaults_used);
}

static void warn_of_members(const struct puzzle_settings *asked, unsigned seen,
                            struct outcome *outcome)
{
    for (int i = 0; i < asked->puzzle->parameter_count; i++) {
        const char *member = asked->parameters[i].columns.any.text;
        if (member && parameter_is_read(asked, i) && !bits_have(seen, i))
            outcome_say(outcome, MESSAGE_WARNING, 0,
                        "no line has the member %.60s, so %s takes its default", member,
                        asked->puzzle->parameters[i].name);
    }
}

static void warn_of_operands(const struct puzzle_settings *asked, unsigned used,
                             struct outcome *outcome)
{
    for (int i = 0; i < asked->puzzle->parameter_count; i++) {
        const char *name = asked->puzzle->parameters[i].name;
        if (asked->parameters[i].is_operand && !bits_have(used, i))
            outcome_say(outcome, MESSAGE_WARNING, 0,
                        "the operand %s= has no effect, since every row has its own %s", name,
                        name);
    }
}

static bool finish(struct stage_context context, const struct columns *columns,
                   struct outcome *outcome)
{
    (void)columns;
    const struct puzzle_settings *asked = context.input->settings->queries.puzzles;
    const struct parameters_used *used = context.shared;
    if (context.input->has_members && outcome->tally.rows > outcome->tally.bad)
        warn_of_members(asked, used->members, outcome);
    if (outcome->tally.rows > 0)
        warn_of_operands(asked, used->defaults, outcome);
    return true;
}

const struct stage idle_parameter_stage = {
    .applies = applies,
    .shared_size = sizeof(struct parameters_used),
    .process = process,
    .finish = finish,
};
