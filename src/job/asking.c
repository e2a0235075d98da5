#include "job/asking.h"

#include "base/unicode.h"

bool read_instruction(struct task_reader *reader, const struct node *value)
{
    const char *typed;
    if (!node_prose(value, reader->key->name, &typed, reader->error))
        return false;
    /* YAML ends a block of text with a line end. */
    const struct text text = text_trim(text_of(typed));
    if (!text_is_utf8(text))
        return fail_on(reader, value, "instruction is not UTF-8");
    if (text.size > 0)
        reader->settings->queries.instruction = pool_adopt(reader->pool, text_duplicate(text));
    return true;
}

bool read_handout(struct task_reader *reader, const struct node *value)
{
    struct settings *settings = reader->settings;
    if (!node_boolean(value, reader->key->name, &settings->marking.is_handout, reader->error))
        return false;
    if (!settings->marking.is_handout)
        return true;
    if (!bits_have(puzzle_offers(settings->queries.puzzle), ANSWER_QUESTION))
        return fail_on(reader, value, "a handout asks about one puzzle, not %s",
                       settings->queries.puzzle->name);
    if (!node_find(reader->map, "digits") && !node_find(reader->map, "decimals"))
        settings->queries.precision.places = ASKED_DIGITS;
    return true;
}

bool settle_handout(struct task_reader *reader)
{
    struct settings *settings = reader->settings;
    if (!settings->marking.is_handout)
        return true;
    const struct node *key = node_find(reader->map, "handout");
    if (is_graded(settings))
        return fail_on(reader, key, "a handout is given out before there are claims: remove %s",
                       has_questions(settings) ? "questions" : "expect");
    if (settings->files.write.format->traits & WRITES_LINES)
        return fail_on(reader, key, "a handout needs named columns, which %s does not have",
                       settings->files.write.format->name);
    const unsigned listed = settings->queries.puzzles->wanted & OWN_ANSWERS;
    reader->lists_unasked_answers = (listed & ~BIT(settings->queries.main_answer)) != 0;
    settings->queries.answers[0] = ANSWER_QUESTION;
    settings->queries.answer_count = 1;
    settings->queries.puzzles->wanted = BIT(ANSWER_QUESTION) | BIT(settings->queries.main_answer);
    return true;
}
