#include "job/marking.h"

#include "io/formats.h"
#include "io/real.h"
#include "job/answers.h"
#include "job/asking.h"
#include "job/files.h"

/* `columns` is one, or a list of them. */
static bool add_claims(struct task_reader *reader, const struct node *answer_name,
                       const struct node *columns)
{
    int answer;
    if (!read_answer_name(reader, answer_name, &answer))
        return false;
    if (bits_have(ANSWERS_OF_ROW, answer))
        return fail_on(reader, answer_name, "%s cannot be graded", answer_name->text);
    if (answer == ANSWER_QUESTION)
        return fail_on(reader, answer_name, "a %s cannot be graded", answer_name->text);
    /* An empty list fails as what it is: no text. */
    struct nodes names = node_items(columns);
    if (names.count == 0)
        names = (struct nodes){.at = columns, .count = 1};
    for (size_t i = 0; i < names.count; i++) {
        const char *text;
        if (!node_text(&names.at[i], answer_name->text, &text, reader->error))
            return false;
        ARRAY_PUSH(reader->settings->marking.claims,
                   (struct claim_settings){.columns = text, .answer = answer});
    }
    return true;
}

/* ANSWER=COLUMN, as a flag has it. */
static bool add_claims_of_pair(struct task_reader *reader, const struct node *pair)
{
    const char *text;
    if (!node_text(pair, "expect", &text, reader->error))
        return false;
    const char *equals = strchr(text, '=');
    if (!equals)
        return fail_on(reader, pair,
                       "expect is given twice, so each must be ANSWER=COLUMN, and '%.60s' is not",
                       text);
    struct node answer = {.kind = NODE_TEXT, .position = pair->position};
    struct node columns = answer;
    answer.text = pool_adopt(reader->pool, text_duplicate(text_between(text, equals)));
    columns.text = equals + 1;
    return add_claims(reader, &answer, &columns);
}

static bool read_claims(struct task_reader *reader, const struct node *value)
{
    if (value->kind == NODE_TEXT) {
        /* Only a header can tell whether "a=b" is a pair. What is none is a column's name. */
        (void)add_claims_of_pair(reader, value);
        return node_text(value, "expect", &reader->settings->marking.claim_column, reader->error);
    }
    if (value->count == 0)
        return fail_on(reader, value, "expect is empty");

    if (value->kind == NODE_MAP) {
        for (size_t i = 0; i < value->count; i += 2)
            if (!add_claims(reader, &value->items[i], &value->items[i + 1]))
                return false;
        return true;
    }
    for (size_t i = 0; i < value->count; i++)
        if (!add_claims_of_pair(reader, &value->items[i]))
            return false;
    return true;
}

bool read_expect(struct task_reader *reader, const struct node *value)
{
    const bool valid = read_claims(reader, value);
    pool_adopt(reader->pool, reader->settings->marking.claims.items);
    return valid;
}

bool read_extract(struct task_reader *reader, const struct node *value)
{
    return node_boolean(value, reader->key->name, &reader->settings->marking.extract,
                        reader->error);
}

bool read_tolerance(struct task_reader *reader, const struct node *value)
{
    if (!node_text(value, reader->key->name, &reader->settings->marking.tolerance, reader->error))
        return false;
    mpq_t tolerance;
    mpq_init(tolerance);
    const bool valid = real_read(text_of(value->text), 0, tolerance) && mpq_sgn(tolerance) >= 0;
    mpq_clear(tolerance);
    if (!valid)
        return fail_on(reader, value, "tolerance: '%.60s' is not a number of 0 or more",
                       value->text);
    return true;
}

bool read_correct_digits(struct task_reader *reader, const struct node *value)
{
    uint64_t digits;
    if (node_find(reader->map, "tolerance"))
        return fail_on(reader, value, "give tolerance or correct_digits, not both");
    if (!node_whole(value, reader->key->name, 1, MAX_PLACES, &digits, reader->error))
        return false;
    reader->settings->marking.correct_digits = (int)digits;
    return true;
}

/* One text or a list of them. NULL on failure. */
static const char **read_names(struct task_reader *reader, const struct node *value, size_t *count)
{
    const struct nodes nodes = node_items(value);
    const char **names = pool_zeroed(reader->pool, nodes.count, sizeof *names);
    for (size_t i = 0; i < nodes.count; i++)
        if (!node_text(&nodes.at[i], reader->key->name, &names[i], reader->error))
            return NULL;
    *count = nodes.count;
    return names;
}

bool read_scores_by(struct task_reader *reader, const struct node *value)
{
    struct settings *settings = reader->settings;
    settings->scores_by.items = read_names(reader, value, &settings->scores_by.count);
    return settings->scores_by.items != NULL;
}

bool read_reply_columns(struct task_reader *reader, const struct node *value)
{
    struct settings *settings = reader->settings;
    if (!has_questions(settings))
        return fail_on(reader, value, "reply_columns needs questions");
    if (settings->marking.id_column.count > 0)
        return fail_on(reader, value, "reply_columns numbers the replies: remove id from columns");
    if (node_items(value).count == 0)
        return fail_on(reader, value, "reply_columns is empty");
    settings->marking.reply_columns.items =
        read_names(reader, value, &settings->marking.reply_columns.count);
    return settings->marking.reply_columns.items != NULL;
}

void settle_replies(struct task_reader *reader)
{
    struct settings *settings = reader->settings;
    struct marking_settings *marking = &settings->marking;
    marking->lists_answers = node_find(reader->map, "answers") != NULL;
    marking->states_rule = node_find(reader->map, "tolerance") || marking->correct_digits > 0;
    if (!has_questions(settings))
        return;
    if (!reads_form(settings))
        settings->files.read.batch_rows = is_graded(settings) ? ROW_TO_A_REQUEST : ROW_TO_A_CHOICE;
    if (!is_graded(settings))
        marking->claim_column = "answer";
    if (!node_find(reader->map, "extract"))
        marking->extract = true;
    const bool has_digits = node_find(reader->map, "digits") != NULL;
    if (!marking->states_rule)
        marking->correct_digits = has_digits ? settings->queries.precision.places : ASKED_DIGITS;
}

static bool groups_by(const struct settings *settings, const char *word)
{
    FOR_EACH(list, settings->scores_by)
        if (strstr(*list, word))
            return true;
    return false;
}

bool settle_marking(struct task_reader *reader)
{
    const struct node *scores = reader->task->outputs[OUTPUT_SCORES];
    struct settings *settings = reader->settings;
    if (writes_answer(&settings->queries, ANSWER_EXTRACTED) && !is_graded(settings))
        return fail_on(reader, reader->map, "extracted needs claims; name their column in expect");
    if (!scores && !settings->marking.has_roster)
        settings->scores_by.count = 0;
    reader->task->groups_by_path = groups_by(settings, STEM) || groups_by(settings, DIR_NAME);
    if (!scores)
        return true;
    if (!is_graded(settings))
        return fail_on(reader, scores, "scores need claims to count; name their column in expect");
    reader->task->may_share_table = !find_input_placeholder(scores->text);
    settings->files.scores_dialect = task_dialect_of(reader->task, scores->text);
    struct error cause;
    settings->files.scores_format = format_of_result(scores->text, &cause);
    if (!settings->files.scores_format)
        return fail_on(reader, scores, "scores: %.900s", cause.message);
    return true;
}
