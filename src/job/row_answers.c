#include "job/row_answers.h"

#include "base/name.h"

const struct answer *answer_describe(const struct puzzle *puzzle, int index)
{
    static const struct answer id = {
        .name = "id", .summary = "the row's number, from 1", .kind = &whole_answer};
    static const struct answer extracted = {
        .name = "extracted", .summary = "the claim that was graded", .kind = &text_answer};
    static const struct answer asks = {.name = "asks", .kind = &text_answer};
    if (index == ANSWER_ASKS)
        return &asks;
    if (index == ANSWER_ID)
        return &id;
    return index == ANSWER_EXTRACTED ? &extracted : puzzle_answer(puzzle, index);
}

int answer_find(const struct puzzle *puzzle, struct text name)
{
    FOR_EACH_BIT(index, answers_offered(puzzle))
        if (name_matches(name, text_of(answer_describe(puzzle, index)->name)))
            return index;
    return NOT_FOUND;
}
