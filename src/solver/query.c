#include "solver/query.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "solver/value/text_kind.h"

enum { SLOW_STEPS = 1 << 20 };

/* With no answers, no puzzle reads the arguments that are text. */
static bool check_texts(const struct query *query, struct refusal *refusal)
{
    for (int i = 0; i < query->puzzle->parameter_count; i++) {
        const struct argument_kind *kind = query->puzzle->parameters[i].kind;
        struct error error;
        if (kind->is_text && query_has(query, i) && !kind->check(query_text(query, i), &error))
            return refuse(refusal, i, "%s", error.message);
    }
    return true;
}

static bool write_question(const struct query *query, struct value *question,
                           struct refusal *refusal)
{
    struct buffer *out = value_make_text(question);
    if (!query->puzzle->ask(query, out, refusal))
        return false;
    const struct answer_kind *kind = puzzle_answer(query->puzzle, query->main_answer)->kind;
    if (kind->ask_for_form)
        kind->ask_for_form(out, query->precision);
    if (query->instruction)
        buffer_format(out, " %s", query->instruction);
    return true;
}

bool query_answer_unusual(const struct query *query, struct value *values, struct refusal *refusal)
{
    if (query->wanted == 0)
        return check_texts(query, refusal);

    /* No question is asked that could not be answered. */
    assert(query_wants(query, ANSWER_QUESTION) && query_wants(query, query->main_answer));
    if (!query->puzzle->solve(query, values, refusal))
        return false;
    return write_question(query, &values[ANSWER_QUESTION], refusal);
}

void query_announce_slow_work(const struct query *query)
{
    if (query->on_slow_work)
        query->on_slow_work(query->context);
}

void refusal_set(struct refusal *refusal, int parameter, const char *format, ...)
{
    refusal->parameter = parameter;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(refusal->reason, sizeof refusal->reason, format, arguments);
    va_end(arguments);
}

bool require_range(const struct query *query, int parameter, uint64_t least, uint64_t most,
                   struct refusal *refusal)
{
    const uint64_t argument = query_whole(query, parameter);
    if (argument < least || argument > most)
        return refuse(refusal, parameter, "%" PRIu64 " is out of range, %" PRIu64 " to %" PRIu64,
                      argument, least, most);
    return true;
}

bool require_steps(const struct query *query, uint64_t steps, struct refusal *refusal)
{
    if (steps > query->max_steps)
        return refuse(refusal, NOT_FOUND,
                      "needs about %" PRIu64 " steps, and max_steps is %" PRIu64, steps,
                      query->max_steps);
    if (steps >= SLOW_STEPS)
        query_announce_slow_work(query);
    return true;
}
