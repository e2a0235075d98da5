#include "solver/puzzle.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/name.h"

enum { SLOW_STEPS = 1 << 20 };

unsigned puzzle_offers(const struct puzzle *puzzle)
{
    const unsigned own = BIT(puzzle->answer_count) - 1;
    return puzzle->ask ? own | BIT(ANSWER_QUESTION) : own;
}

const struct answer *puzzle_answer(const struct puzzle *puzzle, int index)
{
    static const struct answer question = {
        .name = "question",
        .summary = "the query in words, asking for the first other answer",
        .kind = &text_answer,
    };
    if (index == ANSWER_QUESTION && puzzle->ask)
        return &question;
    return index >= 0 && index < puzzle->answer_count ? &puzzle->answers[index] : NULL;
}

int puzzle_find_parameter(const struct puzzle *puzzle, struct text name)
{
    if (!puzzle)
        return NOT_FOUND;
    for (int i = 0; i < puzzle->parameter_count; i++)
        if (name_matches(name, text_of(puzzle->parameters[i].name)))
            return i;
    for (int i = 0; i < puzzle->parameter_count; i++)
        for (int j = 0; j < MAX_ALIASES && puzzle->parameters[i].aliases[j]; j++)
            if (name_matches(name, text_of(puzzle->parameters[i].aliases[j])))
                return i;
    return NOT_FOUND;
}

void query_announce_slow_work(const struct query *query)
{
    if (query->options.on_slow_work)
        query->options.on_slow_work(query->options.context);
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
    if (steps > query->options.max_steps)
        return refuse(refusal, NOT_FOUND,
                      "needs about %" PRIu64 " steps, and max_steps is %" PRIu64, steps,
                      query->options.max_steps);
    if (steps >= SLOW_STEPS)
        query_announce_slow_work(query);
    return true;
}
