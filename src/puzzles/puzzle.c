#include "puzzles/puzzle.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/name.h"

const struct puzzle *puzzle_find(struct text name)
{
    for (const struct puzzle *const *puzzle = puzzles; *puzzle; puzzle++)
        if (text_equal(name, text_of((*puzzle)->name)) ||
            name_matches(name, text_of((*puzzle)->name)))
            return *puzzle;
    return NULL;
}

int puzzle_find_answer(const struct puzzle *puzzle, struct text name)
{
    for (int i = 0; puzzle->answers[i].name; i++)
        if (name_matches(name, text_of(puzzle->answers[i].name)))
            return i;
    return NOT_FOUND;
}

enum naming parameter_naming(const struct parameter *parameter, struct text name)
{
    if (name_matches(name, text_of(parameter->name)))
        return NAMING_OWN;
    for (int i = 0; i < MAX_ALIASES && parameter->aliases[i]; i++)
        if (name_matches(name, text_of(parameter->aliases[i])))
            return NAMING_ALIAS;
    return NAMING_NONE;
}

bool require_range(const struct query *query, struct solution *solution, int parameter,
                   uint64_t least, uint64_t most)
{
    const uint64_t argument = query->arguments[parameter];
    if (argument >= least && argument <= most)
        return true;
    solution->refusal = (struct refusal){.parameter = parameter, .least = least, .most = most};
    return false;
}

bool require_steps(const struct query *query, struct solution *solution, uint64_t steps)
{
    if (steps <= query->max_steps)
        return true;
    solution->refusal.parameter = NOT_FOUND;
    snprintf(solution->refusal.reason, sizeof solution->refusal.reason,
             "needs about %" PRIu64 " steps, and max_steps is %" PRIu64, steps, query->max_steps);
    return false;
}

void solution_write(struct buffer *out, const struct solution *solution,
                    const struct puzzle *puzzle, int index, struct precision precision)
{
    char *end = buffer_reserve(out, solution_room(solution));
    buffer_end_at(out, solution_put(end, solution, puzzle, index, precision, '.'));
}

void solution_clear(struct solution *solution)
{
    buffer_clear(&solution->fraction);
}
