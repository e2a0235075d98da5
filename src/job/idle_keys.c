#include "job/idle_keys.h"

#include "base/bits.h"
#include "base/pattern.h"
#include "job/grid.h"

#define WARN(reader, ...)                                                                          \
    ARRAY_PUSH((reader)->task->warnings, pool_adopt((reader)->pool, string_format(__VA_ARGS__)))

static void check_key(struct task_reader *reader, const char *key, bool has_effect,
                      const char *why_not)
{
    if (!has_effect && node_find(reader->map, key))
        WARN(reader, "%s has no effect %s", key, why_not);
}

/* What the kinds of the wanted answers have, between them. */
struct kind_traits {
    bool is_rounded, has_margin;
};

static struct kind_traits survey_answers(const struct settings *settings)
{
    struct kind_traits any = {0};
    for (size_t i = 0; i < settings->queries.puzzle_count; i++) {
        const struct puzzle_settings *asked = &settings->queries.puzzles[i];
        FOR_EACH_BIT(answer, asked->wanted) {
            const struct answer_kind *kind = puzzle_answer(asked->puzzle, answer)->kind;
            if (kind->is_rounded)
                any.is_rounded = true;
            if (kind->is_rounded || kind->shape == SHAPE_FRACTION)
                any.has_margin = true;
        }
    }
    return any;
}

static void check_parameters(struct task_reader *reader, const struct puzzle_settings *asked)
{
    for (int i = 0; i < asked->puzzle->parameter_count; i++) {
        const struct parameter_settings *given = &asked->parameters[i];
        const char *name = asked->puzzle->parameters[i].name;
        const bool has_default = given->by_default.is_given;
        if ((has_named_column(given) || has_default) && !parameter_is_read(asked, i))
            WARN(reader, "%s in %s has no effect, since no answer uses it", name,
                 has_named_column(given) ? "columns" : "defaults");
        if (has_default && grid_names_parameter(reader, i))
            WARN(reader, "%s in defaults has no effect, since the grid sweeps it", name);
    }
}

static void check_answering(struct task_reader *reader)
{
    const struct settings *settings = reader->settings;
    /* A task that writes the queries often shares its keys with one that answers them. */
    const bool only_copies = settings->queries.puzzles->wanted == 0;
    const bool may_round = only_copies || survey_answers(settings).is_rounded;
    check_key(reader, "digits", may_round, "on whole numbers and fractions");
    check_key(reader, "decimals", may_round, "on whole numbers and fractions");
    check_key(reader, "max_steps", settings->queries.puzzle->counts_steps, "on this puzzle");

    check_key(reader, "instruction", writes_answer(&settings->queries, ANSWER_QUESTION),
              "without the answer question");

    check_key(reader, "answers", !reader->lists_unasked_answers,
              "past its first, which is all that a handout asks for");

    const struct node *on_error = node_find(reader->map, "on_error");
    const bool keeps_bad_rows = on_error && to_lower(*on_error->text) == 'k';
    if (keeps_bad_rows && settings->files.stop_on_error)
        WARN(reader, "on_error has no effect where a bad row cannot be written");
}

static void check_marking(struct task_reader *reader)
{
    const struct settings *settings = reader->settings;
    check_key(reader, "scores_by", settings->scores_by.count > 0 || settings->files.scores_format,
              "without scores");
    check_key(reader, "attempts", has_questions(settings) && settings->files.scores_format,
              "without questions and scores");
    check_key(reader, "extract", is_graded(settings), "without expect");
    const bool has_margin = is_graded(settings) && survey_answers(settings).has_margin;
    const char *why_not = is_graded(settings) ? "on whole numbers" : "without expect";
    /* Questions may ask for another answer than the task lists. */
    check_key(reader, "tolerance", has_margin || has_questions(settings), why_not);
    check_key(reader, "correct_digits", has_margin || has_questions(settings), why_not);
}
static bool uses_dir(const struct task *task)
{
    FOR_EACH(columns, task->settings.scores_by)
        if (strstr(*columns, DIR_NAME))
            return true;
    return strstr(task->outputs[OUTPUT_RESULT]->text, DIR_NAME) != NULL;
}

/* A shell that expands a glob leaves no folders below it. */
static void check_dir(struct task_reader *reader)
{
    const struct task *task = reader->task;
    if (task->input_count < 2 || !uses_dir(task))
        return;
    for (size_t i = 0; i < task->input_count; i++)
        if (strpbrk(task->inputs[i].text, WILDCARDS "{"))
            return;
    WARN(reader, "%s is empty for files that are named one by one; give a glob, in quotes",
         DIR_NAME);
}

void warn_of_idle_keys(struct task_reader *reader)
{
    const struct settings *settings = reader->settings;
    const bool writes_csv = settings->files.write.format->traits & WRITES_DIALECTS;
    check_answering(reader);
    check_key(reader, "decimal_mark", reader->source_traits & READS_FILES, "on a grid");
    check_key(reader, "escape_formulas", writes_csv || settings->files.scores_format,
              "outside CSV");
    check_key(reader, "seed", reader->sample > 0, "without sample");
    check_marking(reader);
    check_dir(reader);
    if (settings->queries.puzzle_count == 1)
        check_parameters(reader, settings->queries.puzzles);
    pool_adopt(reader->pool, reader->task->warnings.items);
}
