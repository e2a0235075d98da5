#include "job/answers.h"

#include "job/line_answers.h"
#include "job/settings.h"

bool read_answer_name(struct task_reader *reader, const struct node *name, int *answer)
{
    const struct puzzle *puzzle = reader->settings->queries.puzzle;
    const char *typed;
    if (!node_text(name, "an answer", &typed, reader->error))
        return false;
    *answer = answer_find(puzzle, text_of(typed));
    if (*answer != NOT_FOUND)
        return true;

    if (is_mixed(&reader->settings->queries))
        return fail_on(reader, name, "the one answer of a mixed row is called answer");
    struct suggestion suggestion = {.typed = typed};
    FOR_EACH_BIT(index, answers_offered(puzzle))
        suggestion_offer(&suggestion, answer_describe(puzzle, index)->name);
    return fail_on(reader, name, "%s has no answer '%.60s'%s", puzzle->name, typed,
                   suggestion_phrase(&suggestion, ""));
}

bool names_no_answers(const struct node *value)
{
    if (value->kind == NODE_LIST)
        return value->count == 0;
    return value->kind == NODE_TEXT && name_matches(text_of(value->text), TEXT("none"));
}

bool read_answers(struct task_reader *reader, const struct node *value)
{
    struct settings *settings = reader->settings;
    settings->queries.answer_count = 0;
    if (names_no_answers(value))
        return true;
    struct node list;
    if (!node_list(value, reader->key->name, reader->pool, &list, reader->error))
        return false;
    for (size_t i = 0; i < list.count; i++) {
        const struct node *name = &list.items[i];
        int answer;
        if (!read_answer_name(reader, name, &answer))
            return false;
        if (writes_answer(&settings->queries, answer))
            return fail_on(reader, name, "the answer %s is given twice", name->text);
        settings->queries.answers[settings->queries.answer_count++] = answer;
    }
    return true;
}

/* The first that the puzzle computes, or else its very first. */
static int find_main_answer(const struct settings *settings)
{
    for (size_t i = 0; i < settings->queries.answer_count; i++)
        if (bits_have(OWN_ANSWERS, settings->queries.answers[i]))
            return settings->queries.answers[i];
    return 0;
}

void settings_take_main_answer(struct settings *settings, int main_answer)
{
    settings->queries.main_answer = main_answer;
    unsigned wanted = 0;
    for (size_t i = 0; i < settings->queries.answer_count; i++)
        wanted |= BIT(settings->queries.answers[i]);
    FOR_EACH(claim, settings->marking.claims)
        wanted |= BIT(claim->answer);
    const bool grades_main_answer =
        settings->marking.claim_column && settings->marking.claims.count == 0;
    if (grades_main_answer || bits_have(wanted, ANSWER_QUESTION))
        wanted |= BIT(settings->queries.main_answer);
    for (size_t i = 0; i < settings->queries.puzzle_count; i++)
        settings->queries.puzzles[i].wanted = wanted & ~ANSWERS_OF_ROW;
}

void settle_answers(struct task_reader *reader)
{
    struct settings *settings = reader->settings;
    if (settings->files.write.line && !node_find(reader->map, "answers"))
        line_answers_take(settings);
    settings_take_main_answer(settings, find_main_answer(settings));
}
