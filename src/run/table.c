#include "run/table.h"

#include <stdlib.h>

#include "base/clock.h"
#include "run/guard.h"
#include "store/results.h"

struct table_attempt {
    struct plan *plan;
    size_t task;
    struct result_options options;
    struct outcome *outcome;
    struct questions *questions; /* or NULL */
    struct results results;

    ARRAY(struct planned_file *) inputs; /* in an order that does not depend on when they came */
    ARRAY(struct text) scores;           /* of those that count */
    struct recipe recipe;
    bool is_repeatable;
};

static int compare_inputs(const void *a, const void *b)
{
    const struct planned_file *x = *(struct planned_file *const *)a;
    const struct planned_file *y = *(struct planned_file *const *)b;
    if (x->set != y->set)
        return x->set < y->set ? -1 : 1;
    return strcmp(x->input, y->input);
}

/* A daemon's plan still has the files that have gone since a glob matched them. */
static void list_inputs(struct table_attempt *attempt)
{
    FOR_EACH(file, attempt->plan->files) {
        const bool is_there = !file->has_gone || file->pending;
        if (file->task == attempt->task && file->input && is_there)
            ARRAY_PUSH(attempt->inputs, file);
    }
    if (attempt->inputs.count > 0)
        qsort(attempt->inputs.items, attempt->inputs.count, ARRAY_ITEM_SIZE(attempt->inputs),
              compare_inputs);
}

/* An input that is still changing, or is another process's, counts as its last result does. */
static bool find_scores(struct share *share)
{
    if (share->state == SHARE_AWAITED && share->annex)
        return annex_read(share->annex, &share->recipe, &share->scores);
    return share->state == SHARE_KNOWN;
}

static void gather(struct table_attempt *attempt)
{
    struct recipe *recipe = &attempt->recipe;
    *recipe =
        (struct recipe){.settings = attempt->plan->paths.job->tasks[attempt->task].fingerprint};
    if (attempt->questions)
        recipe->settings = hash_combine(recipe->settings, attempt->questions->version);
    attempt->scores.count = 0;
    attempt->is_repeatable = true;
    FOR_EACH(input, attempt->inputs) {
        struct share *share = &(*input)->share;
        if (!find_scores(share))
            continue;
        ARRAY_PUSH(attempt->scores, buffer_text(&share->scores));
        const uint64_t version = hash_combine(share->recipe.settings, share->recipe.input_version);
        recipe->input_version = hash_combine(recipe->input_version, version);
        if (!share->is_repeatable)
            attempt->is_repeatable = false;
    }
}

static bool has_pending_input(const struct table_attempt *attempt)
{
    FOR_EACH(input, attempt->inputs)
        if ((*input)->pending)
            return true;
    return false;
}

static bool awaits_input(const struct table_attempt *attempt)
{
    FOR_EACH(input, attempt->inputs)
        if ((*input)->share.state == SHARE_AWAITED)
            return true;
    return false;
}

/* An earlier table is emptied only if all its inputs are known to have gone. */
static bool has_nothing_to_say(const struct table_attempt *attempt)
{
    if (attempt->scores.count > 0)
        return false;
    if (attempt->inputs.count > 0 || attempt->plan->tasks[attempt->task].is_incomplete)
        return true;
    const struct result *table = attempt->results.files.items;
    return table->is_stream || !state_find(&table->state).is_stamped;
}

static bool write_table(struct table_attempt *attempt)
{
    struct results *results = &attempt->results;
    struct outcome *outcome = attempt->outcome;
    struct settings settings = attempt->plan->paths.job->tasks[attempt->task].settings;
    if (attempt->questions) {
        settings.bank = questions_read(attempt->questions, outcome);
        if (!settings.bank)
            return false;
    }
    return results_open(results, &outcome->error) &&
           engine_write_scores(&settings, attempt->scores.items, attempt->scores.count,
                               &results->files.items->sink, outcome) &&
           results_commit(results, &outcome->error);
}

static bool replace_table(struct table_attempt *attempt)
{
    struct results *results = &attempt->results;
    bool is_busy;
    if (!results_lock(results, true, &is_busy, &attempt->outcome->error))
        return false;
    /* Another process may have finished an input before the lock was ours. */
    gather(attempt);
    const bool is_replaced = write_table(attempt);
    results_close(results);

    struct error unstamped;
    if (is_replaced && attempt->is_repeatable &&
        !results_stamp(results, attempt->recipe, &unstamped))
        outcome_say(attempt->outcome, MESSAGE_WARNING, 0, "%s", unstamped.message);
    return is_replaced;
}

static enum outcome_status skip(struct outcome *outcome, const char *reason)
{
    outcome->skip_reason = reason;
    return OUTCOME_SKIPPED;
}

static enum outcome_status make(struct table_attempt *attempt)
{
    struct results *results = &attempt->results;
    struct outcome *outcome = attempt->outcome;
    const struct result_options options = attempt->options;
    if (!results_add(results, outcome->output, 0, options.is_daemon, &outcome->error))
        return OUTCOME_FAILED;
    list_inputs(attempt);
    if (options.no_state && !options.dry_run && awaits_input(attempt)) {
        outcome_say(outcome, MESSAGE_WARNING, 0,
                    "%s is not written: an input was skipped, and --no-state keeps no scores",
                    outcome->output);
        return skip(outcome, "an input was skipped");
    }
    gather(attempt);

    const bool will_change = options.dry_run && has_pending_input(attempt);
    if (!will_change && has_nothing_to_say(attempt))
        return skip(outcome, "no input has scores");
    if (!will_change && options.update && attempt->is_repeatable &&
        results_are_current(results, attempt->recipe)) {
        outcome->is_current = true;
        return skip(outcome, "its table of scores is current");
    }

    if (!results_check_places(results, &outcome->error))
        return OUTCOME_FAILED;
    if (options.dry_run)
        return OUTCOME_PLANNED;
    return replace_table(attempt) ? OUTCOME_DONE : OUTCOME_FAILED;
}

void table_make(struct plan *plan, size_t index, struct result_options options,
                struct outcome *outcome)
{
    struct guard guard = {.plan = plan, .file = index};
    struct custody custody = guard_custody(&guard, options.no_state);
    custody.outcome = outcome;
    struct table_attempt attempt = {
        .plan = plan,
        .task = plan->files.items[index].task,
        .options = options,
        .outcome = outcome,
        .results = {.custody = &custody},
    };
    if (has_questions(&plan->paths.job->tasks[attempt.task].settings))
        attempt.questions = plan_find_questions(plan, attempt.task);

    const double start = clock_steady();
    outcome->status = make(&attempt);
    outcome->seconds = clock_steady() - start;
    results_clear(&attempt.results);
    free(attempt.inputs.items);
    free(attempt.scores.items);
}
