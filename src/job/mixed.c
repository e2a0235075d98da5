#include "job/mixed.h"

#include "job/answers.h"

static bool read_mixed_answers(struct task_reader *reader, const struct node *value)
{
    const struct settings *settings = reader->settings;
    const bool is_valid = read_answers(reader, value);
    const bool adds_any = writes_answer(&settings->queries, ANSWER_ID) ||
                          writes_answer(&settings->queries, ANSWER_EXTRACTED);
    if (is_valid && (adds_any || names_no_answers(value)))
        return true;
    return fail_on(reader, value, "mixed rows get their first answers: remove answers");
}

static bool refuse_grid(struct task_reader *reader, const struct node *value)
{
    return fail_on(reader, value, "a grid sweeps one puzzle, not mixed");
}

key_reader *mixed_key_reader(const struct task_key *key)
{
    if (strcmp(key->name, "answers") == 0)
        return read_mixed_answers;
    if (strcmp(key->name, "grid") == 0)
        return refuse_grid;
    return key->read;
}

bool settle_mixed(struct task_reader *reader)
{
    struct settings *settings = reader->settings;
    if (reader->headless && !has_questions(settings) && settings->files.read.names.count == 0)
        return fail_on(reader, reader->headless,
                       "mixed rows need named columns, one of them puzzle");
    return true;
}
