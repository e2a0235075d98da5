#include "marking/asked.h"

#include "job/answers.h"

static bool grades(const struct settings *settings, int answer)
{
    FOR_EACH(claim, settings->marking.claims)
        if (claim->answer == answer)
            return true;
    return settings->marking.claims.count == 0 && settings->queries.main_answer == answer;
}

/* For questions that have no asks, and so are marked as the task says. */
static bool check_silent(const struct bank_header *header, const struct settings *task,
                         const struct bank *bank, struct error *error)
{
    const bool names_answer = task->marking.lists_answers || task->marking.claims.count > 0;
    if (!names_answer && columns_have(&header->columns, TEXT("question")))
        return fail(error, "they have no column asks, to say what they ask; give answers, digits "
                           "and defaults as they were when the questions were made");
    if (bank->asked_answer != NOT_FOUND && !grades(task, bank->asked_answer))
        return fail(error, "only some have the column asks, and those ask for another answer; mark "
                           "each kind in a task of its own");
    return true;
}

bool asked_settle(struct asked *asked, const struct settings *task, const struct bank *bank,
                  struct error *error)
{
    asked->settings = *task;
    FOR_EACH(header, bank->headers)
        if ((*header)->keys.asks == NOT_FOUND && !check_silent(*header, task, bank, error))
            return false;
    const int answer = bank->asked_answer;
    if (answer == NOT_FOUND)
        return true;
    if (task->marking.claims.count > 0 && !grades(task, answer))
        return fail(error, "they ask for %s, which expect leaves out",
                    puzzle_answer(task->queries.puzzle, answer)->name);

    struct query_settings *queries = &asked->settings.queries;
    asked->puzzle = *task->queries.puzzles;
    queries->puzzles = &asked->puzzle;
    if (!task->marking.lists_answers && !task->files.write.line)
        queries->answers[0] = answer;
    settings_take_main_answer(&asked->settings, answer);
    return true;
}
