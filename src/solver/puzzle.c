#include "solver/puzzle.h"

#include <assert.h>

#include "base/name.h"
#include "solver/value/text_kind.h"
#include "solver/value/whole_kind.h"

static const struct answer common_answers[MAX_ANSWERS] = {
    [ANSWER_QUESTION] = {.name = "question",
                         .summary = "the query in words, asking for the first other answer",
                         .kind = &text_answer},
    [ANSWER_ID] = {.name = "id",
                   .summary = "the row's number, from 1 in each part",
                   .kind = &whole_answer},
    [ANSWER_EXTRACTED] = {.name = "extracted",
                          .summary = "the claim that was graded",
                          .kind = &text_answer},
};

unsigned puzzle_offers(const struct puzzle *puzzle)
{
    unsigned offered = (BIT(puzzle->answer_count) - 1) | ANSWERS_OF_ROW;
    if (puzzle->ask)
        offered |= BIT(ANSWER_QUESTION);
    return offered;
}

const struct answer *puzzle_answer(const struct puzzle *puzzle, int index)
{
    assert(bits_have(puzzle_offers(puzzle), index));
    if (index >= MAX_OWN_ANSWERS)
        return &common_answers[index];
    return &puzzle->answers[index];
}

int puzzle_find_parameter(const struct puzzle *puzzle, struct text name)
{
    for (int i = 0; i < puzzle->parameter_count; i++)
        if (name_matches(name, text_of(puzzle->parameters[i].name)))
            return i;
    for (int i = 0; i < puzzle->parameter_count; i++)
        for (int j = 0; j < MAX_ALIASES && puzzle->parameters[i].aliases[j]; j++)
            if (name_matches(name, text_of(puzzle->parameters[i].aliases[j])))
                return i;
    return NOT_FOUND;
}

int puzzle_find_answer(const struct puzzle *puzzle, struct text name)
{
    FOR_EACH_BIT(index, puzzle_offers(puzzle))
        if (name_matches(name, text_of(puzzle_answer(puzzle, index)->name)))
            return index;
    return NOT_FOUND;
}
