#include "store/standing.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "store/record.h"

/* That of the first file stands for all. NULL if none is kept. */
static struct state *state_of(const struct results *results)
{
    struct result *first = results->files.items;
    return first->is_stream || first->state.is_forgone ? NULL : &first->state;
}

static const struct message *find_first_bad_row(const struct outcome *outcome)
{
    FOR_EACH(message, outcome->messages)
        if (message->kind == MESSAGE_BAD_ROW)
            return message;
    return NULL;
}

static void keep_faults(const char *path, const struct outcome *outcome, struct recipe recipe,
                        const struct audience *readers)
{
    struct record record = {.recipe = recipe,
                            .input = TEXT(""),
                            .bad = outcome->tally.bad,
                            .wrong = outcome->tally.wrong,
                            .reason = TEXT("")};
    const struct message *bad_row = find_first_bad_row(outcome);
    if (bad_row) {
        record.line = bad_row->line;
        record.reason = text_of(bad_row->text);
    }
    record_write(path, &record, readers);
}

/* Whoever may read the first result, or all its parts, once that is committed. */
static struct audience find_readers(const struct results *results)
{
    const struct result *file = results->files.items;
    struct audience audience = {0};
    if (!file->family)
        audience_narrow_to_path(&audience, file->path);
    for (uint64_t number = 1; number <= file->state.part_count; number++) {
        char *path = family_name_part(file->family, number);
        audience_narrow_to_path(&audience, path);
        free(path);
    }
    return audience;
}

static bool keep_details(struct results *results, struct recipe recipe,
                         const struct cached_scores *scores, struct error *error)
{
    const struct outcome *outcome = results->policy->outcome;
    struct state *state = state_of(results);
    if (!state)
        return true;
    state->rows = outcome->tally.rows;
    state->has_faults = outcome->tally.bad + outcome->tally.wrong > 0;
    unlink(state->failure);
    unlink(state->faults);
    if (!state->has_faults && !scores)
        return true;

    struct audience readers = find_readers(results);
    if (state->has_faults)
        keep_faults(state->faults, outcome, recipe, &readers);
    const bool are_kept = !scores || cached_scores_write(state, scores, &readers, error);
    audience_clear(&readers);
    return are_kept;
}

void standing_keep_success(struct results *results, struct recipe recipe,
                           const struct cached_scores *scores)
{
    struct error error;
    if (!keep_details(results, recipe, scores, &error) || !results_stamp(results, recipe, &error))
        outcome_say(results->policy->outcome, MESSAGE_WARNING, 0, "%s", error.message);
}

static bool is_kept(const char *path, const struct record *record)
{
    struct buffer room = {0};
    struct record kept;
    const bool is_same = record_read(path, &kept, &room) &&
                         recipes_are_equal(kept.recipe, record->recipe) &&
                         text_equal(kept.reason, record->reason);
    buffer_clear(&room);
    return is_same;
}

void standing_keep_failure(const struct results *results, struct recipe recipe, const char *input)
{
    const struct state *state = state_of(results);
    if (!state || !state_is_locked(state))
        return;
    const struct error *error = &results->policy->outcome->error;
    char *absolute = input ? realpath(input, NULL) : NULL;
    const struct record record = {
        .recipe = recipe,
        .input = text_of(absolute ? absolute : ""),
        .line = error->position.line,
        .reason = text_of(error->message),
    };
    /* What the system refused tells nothing of the input. */
    const struct audience anyone = {0};
    const struct audience *readers = error->system_code != 0 ? &anyone : &results->policy->audience;
    /* Cron meets the same failure again and again, and status must find it there all along. */
    if (!is_kept(state->failure, &record))
        record_write(state->failure, &record, readers);
    free(absolute);
}

/* If it is of another recipe, errno is ESTALE. */
static bool recall(const char *path, struct recipe recipe, struct outcome *outcome)
{
    struct buffer room = {0};
    struct record record;
    bool is_known = record_read(path, &record, &room);
    if (is_known && !recipes_are_equal(record.recipe, recipe)) {
        errno = ESTALE;
        is_known = false;
    }
    if (is_known) {
        outcome->tally.bad = record.bad;
        outcome->tally.wrong = record.wrong;
        error_set(&outcome->error, AT_LINE(record.line), "%.*s", TEXT_FORMAT(record.reason));
    }
    buffer_clear(&room);
    return is_known;
}

void standing_recall_success(const struct results *results, struct recipe recipe)
{
    struct outcome *outcome = results->policy->outcome;
    const struct state *state = state_of(results);
    outcome->tally.rows = state->rows;
    if (!state->has_faults || recall(state->faults, recipe, outcome))
        return;
    error_set_system(&outcome->error, "some rows are bad or wrong, but cannot read %s",
                     state->faults);
    outcome->has_uncounted_faults = true;
}

bool standing_recall_failure(const struct results *results, struct recipe recipe)
{
    struct outcome *outcome = results->policy->outcome;
    const struct state *state = state_of(results);
    if (!state)
        return false;
    if (recall(state->failure, recipe, outcome))
        return true;
    /* Whoever may not look must not be told that all is well. */
    if (errno != EACCES)
        return false;
    error_set_system(&outcome->error, "cannot read %s, which tells how it stands", state->failure);
    return true;
}
