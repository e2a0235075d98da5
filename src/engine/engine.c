#include "engine/engine.h"

#include <assert.h>

#include "engine/match.h"
#include "engine/members.h"
#include "engine/opening.h"
#include "engine/pipeline.h"
#include "engine/score_table.h"

/* That of the first wanted answer that has one, or NULL. */
static const char *find_off_by_one_hint(const struct settings *settings)
{
    for (size_t i = 0; i < settings->puzzle_count; i++) {
        const struct puzzle_settings *asked = &settings->puzzles[i];
        FOR_EACH_BIT(answer, asked->wanted) {
            const char *hint = puzzle_answer(asked->puzzle, answer)->off_by_one_hint;
            if (hint)
                return hint;
        }
    }
    return NULL;
}

static void tell_of_grades(struct outcome *outcome, const struct settings *settings)
{
    const struct tally *tally = &outcome->tally;
    if (tally->wrong == 0 || (tally->one_above != tally->wrong && tally->one_below != tally->wrong))
        return;
    const char *hint = find_off_by_one_hint(settings);
    assert(hint); /* a claim counts as off by one only for an answer that has one */
    outcome_say(outcome, MESSAGE_WARNING, 0, "every wrong claim is 1 too %s, so %s",
                tally->one_above ? "high" : "low", hint);
}

static void tell_of_operands(struct outcome *outcome, const struct puzzle_settings *asked)
{
    for (int i = 0; i < asked->puzzle->parameter_count; i++) {
        const char *name = asked->puzzle->parameters[i].name;
        if (asked->parameters[i].is_operand && !bits_have(outcome->tally.defaults_used, i))
            outcome_say(outcome, MESSAGE_WARNING, 0,
                        "the operand %s= has no effect, since every row has its own %s", name,
                        name);
    }
}

static void tell_of_rows(struct outcome *outcome, const struct settings *settings)
{
    if (outcome->tally.rows > 0 && !has_questions(settings) && settings->puzzle_count == 1)
        tell_of_operands(outcome, settings->puzzles);
    if (has_questions(settings) && outcome->tally.rows == 0)
        outcome_say(outcome, MESSAGE_WARNING, 0, "it has no replies");
    tell_of_grades(outcome, settings);
}

static bool answer_rows(struct delivery *delivery, struct reader *reader,
                        const struct columns *columns)
{
    const bool is_whole = delivery_begin(delivery) && pipeline_run(columns, reader, delivery);
    return delivery_end(delivery, columns, is_whole);
}

/* The delivery's writer and `columns` need clearing in any case. */
static bool run(struct delivery *delivery, struct reader *reader, struct columns *columns)
{
    const struct settings *settings = delivery->settings;
    struct outcome *outcome = delivery->outcome;
    bool may_lack_queries;
    if (!opening_find_columns(reader, settings, columns, &may_lack_queries, outcome))
        return false;
    if (!writer_prepare(delivery->writer, &outcome->error))
        return false;
    if (!delivery->outputs)
        return true;

    if (!answer_rows(delivery, reader, columns))
        return false;
    if (may_lack_queries && outcome->tally.bad == outcome->tally.rows)
        return fail(&outcome->error, "no line has a valid query");
    if (reader_has_members(reader) && !has_questions(settings))
        members_warn_of_unseen(settings, outcome);
    tell_of_rows(outcome, settings);
    return true;
}

bool engine_run(struct engine *engine, const struct settings *settings, struct reader *reader,
                struct outputs *outputs, struct outcome *outcome)
{
    /* A score among the rows would hide the questions that have none. */
    outcome->graded = is_graded(settings) && !has_questions(settings);
    struct columns columns = {0};
    struct writer writer = {.settings = &settings->write, .table = &columns.result};
    struct delivery delivery = {
        .engine = engine,
        .settings = settings,
        .reader = reader,
        .writer = &writer,
        .outputs = outputs,
        .outcome = outcome,
    };
    const bool is_done = run(&delivery, reader, &columns);
    pool_clear(&writer.pool);
    columns_clear(&columns);
    return is_done;
}

/* With no input to spell them, the columns are called as the task calls them. */
static void begin_scores_of_nothing(struct scores *scores, const struct settings *settings)
{
    struct columns columns;
    (void)columns_match(&columns, settings, (struct heading){.is_lenient = true},
                        &(struct error){0});
    scores_label(scores, &columns);
    if (columns.scores_by.count == 0)
        scores_find_group(scores, TEXT(""));
    columns_clear(&columns);
}

bool engine_write_scores(const struct settings *settings, const struct text *packed, size_t count,
                         struct sink *sink, struct outcome *outcome)
{
    struct scores scores = {0};
    bool fits = true;
    for (size_t i = 0; i < count && fits; i++) {
        scores_add_packed(&scores, packed[i], settings->bank);
        fits = scores_check_size(&scores, &outcome->error);
    }
    if (count == 0)
        begin_scores_of_nothing(&scores, settings);
    const bool is_written = fits && score_table_write(&scores, settings, sink, &outcome->error);
    outcome->tally.rows = scores.groups.count;
    scores_clear(&scores);
    return is_written;
}

bool engine_check(const struct settings *settings, bool *blames_line, struct error *error)
{
    struct columns columns;
    struct writer writer = {.settings = &settings->write, .table = &columns.result};
    const struct heading heading = {.names = settings->read.names};
    const bool has_columns = columns_match(&columns, settings, heading, error);
    const bool suits = has_columns && writer_prepare(&writer, error);
    *blames_line = has_columns;
    pool_clear(&writer.pool);
    columns_clear(&columns);
    return suits;
}
