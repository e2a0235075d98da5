#include "run/table.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/path.h"
#include "run/overwrite_policy.h"
#include "run/plan_questions.h"
#include "store/commit.h"
#include "store/standing.h"

struct table_attempt {
    struct plan *plan;
    size_t task, threads;
    struct result_options options;
    struct outcome *outcome;
    struct questions *questions; /* or NULL */
    struct task_input all;       /* its inputs, as one */
    struct overwrite_policy policy;
    struct results results;

    ARRAY(struct planned_file *) inputs;  /* in an order that does not depend on when they came */
    ARRAY(struct text) scores;            /* of those that count */
    const struct planned_file *uncounted; /* one that has a result, but no scores to count */
    struct recipe recipe;
    bool is_repeatable;
};

static int compare_names(const void *a, const void *b)
{
    const struct planned_file *x = *(struct planned_file *const *)a;
    const struct planned_file *y = *(struct planned_file *const *)b;
    return strcmp(x->input, y->input);
}

static int compare_as_listed(const void *a, const void *b)
{
    const struct planned_file *x = *(struct planned_file *const *)a;
    const struct planned_file *y = *(struct planned_file *const *)b;
    if (x->set != y->set)
        return x->set < y->set ? -1 : 1;
    return compare_names(a, b);
}

static const struct task *task_of(const struct table_attempt *attempt)
{
    return &attempt->plan->paths.job->tasks[attempt->task];
}

/* A daemon's plan still has the files that have gone since a glob matched them. */
static void list_inputs(struct table_attempt *attempt)
{
    FOR_EACH(file, attempt->plan->files) {
        const bool is_there = !file->has_gone || file->pending;
        if (file->task == attempt->task && file->input && is_there)
            ARRAY_PUSH(attempt->inputs, file);
    }
    const enum attempts attempts = task_of(attempt)->settings.marking.attempts;
    const bool goes_by_order = attempts == ATTEMPTS_FIRST || attempts == ATTEMPTS_LAST;
    if (attempt->inputs.count > 0)
        qsort(attempt->inputs.items, attempt->inputs.count, ARRAY_ITEM_SIZE(attempt->inputs),
              goes_by_order ? compare_names : compare_as_listed);
}

/* True if they were marked by the task and the questions as these are now. */
static bool scores_hold(const struct table_attempt *attempt, const struct planned_file *file)
{
    const struct task *task = task_of(attempt);
    const struct cached_scores *cached = &file->partial.cached;
    const struct text stem = path_stem(file->input);
    const struct text dir = path_set_dir(file->set, file->input);
    struct questions *questions = attempt->questions;
    if (cached->recipe.settings ==
        settings_of_input(task, questions ? questions->version : 0, stem, dir))
        return true;
    if (!questions || !questions_read(questions, attempt->threads, attempt->outcome))
        return false;
    return cached->basis == settings_of_input(task, questions_hash(questions), stem, dir);
}

enum standing { HAS_NO_RESULT, HAS_NO_SCORES, HAS_SCORES };

static enum standing read_last_scores(const struct table_attempt *attempt,
                                      struct planned_file *file)
{
    const char *result = file->outputs[OUTPUT_RESULT];
    const bool is_split = task_of(attempt)->settings.files.split > 0;
    const struct family family = is_split ? family_of(result) : (struct family){0};
    char *first = is_split ? family_name_part(&family, 1) : string_duplicate(result);
    char *whole = is_split ? family_name_state(&family) : string_duplicate(result);
    struct state state;
    state_init(&state, whole);
    if (attempt->options.no_state)
        state_forgo(&state);

    struct stat status;
    enum standing standing = HAS_NO_RESULT;
    if (!path_is_standard(first) && stat(first, &status) == 0 && S_ISREG(status.st_mode))
        standing = cached_scores_read(&state, &file->partial.cached) ? HAS_SCORES : HAS_NO_SCORES;
    file->partial.is_repeatable = true;
    state_clear(&state);
    free(first);
    free(whole);
    return standing;
}

/* An input that has failed, or is still awaited, counts as its last result does. */
static bool find_scores(struct table_attempt *attempt, struct planned_file *file)
{
    const enum standing standing =
        file->partial.is_known ? HAS_SCORES : read_last_scores(attempt, file);
    if (standing == HAS_SCORES && scores_hold(attempt, file))
        return true;
    /* What lies in the place of a result that clashes may be anything. */
    if (standing != HAS_NO_RESULT && !file->clash && !attempt->uncounted)
        attempt->uncounted = file;
    return false;
}

/* Inputs that clash have one last result between them. */
static bool is_counted(struct map *counted, const struct planned_file *file)
{
    const struct text result = text_of(file->canonical[OUTPUT_RESULT]);
    if (file->clash && map_find(counted, result))
        return true;
    if (file->clash)
        map_put(counted, result, 0);
    return false;
}

static void gather(struct table_attempt *attempt)
{
    struct map counted = {0};
    uint64_t inputs_version = 0;
    attempt->scores.count = 0;
    attempt->uncounted = NULL;
    attempt->is_repeatable = true;
    FOR_EACH(input, attempt->inputs) {
        if (!find_scores(attempt, *input) || is_counted(&counted, *input))
            continue;
        const struct partial_scores *partial = &(*input)->partial;
        const struct recipe recipe = partial->cached.recipe;
        ARRAY_PUSH(attempt->scores, buffer_text(&partial->cached.scores));
        inputs_version =
            hash_combine(inputs_version, hash_combine(recipe.settings, recipe.input_version));
        if (!partial->is_repeatable)
            attempt->is_repeatable = false;
    }
    map_clear(&counted);

    attempt->recipe =
        (struct recipe){.settings = task_of(attempt)->fingerprint, .input_version = inputs_version};
    if (attempt->questions)
        attempt->recipe.settings =
            hash_combine(attempt->recipe.settings, attempt->questions->version);
}

static bool has_pending_input(const struct table_attempt *attempt)
{
    FOR_EACH(input, attempt->inputs)
        if ((*input)->pending)
            return true;
    return false;
}

static enum outcome_status skip(struct outcome *outcome, const char *reason)
{
    outcome->skip_reason = reason;
    return OUTCOME_SKIPPED;
}

static bool would_lose_scores(const struct table_attempt *attempt)
{
    const struct result *table = attempt->results.files.items;
    if (table->is_stream || !state_find(&table->state).exists)
        return false;
    return attempt->uncounted || attempt->plan->tasks[attempt->task].is_incomplete;
}

static enum outcome_status keep_old_table(const struct table_attempt *attempt)
{
    struct outcome *outcome = attempt->outcome;
    const struct planned_file *uncounted = attempt->uncounted;
    if (!uncounted) {
        error_set(&outcome->error, NOWHERE,
                  "%.400s is not written, since it would lack the inputs that cannot be listed",
                  outcome->output);
        return OUTCOME_FAILED;
    }
    error_set(&outcome->error, NOWHERE,
              "%.400s is not written, since it would lack %.400s, whose last result has no scores "
              "for this job",
              outcome->output, uncounted->input);
    if (uncounted->has_failed || uncounted->partial.is_known)
        return OUTCOME_FAILED;
    outcome_say(outcome, MESSAGE_WARNING, 0, "%s", outcome->error.message);
    return skip(outcome, "an input was skipped");
}

/* An earlier table is emptied only if all its inputs are known to have gone. */
static bool has_nothing_to_say(const struct table_attempt *attempt)
{
    if (attempt->scores.count > 0 || attempt->uncounted)
        return false;
    if (attempt->inputs.count > 0 || attempt->plan->tasks[attempt->task].lacks_inputs)
        return true;
    const struct result *table = attempt->results.files.items;
    return table->is_stream || !state_find(&table->state).is_stamped;
}

/* The error is the outcome's. */
static bool write_table(void *context, struct results *results, struct error *error)
{
    (void)error;
    struct table_attempt *attempt = context;
    attempt->all.scores = &results->files.items->sink;
    return engine_write_scores(&attempt->all, attempt->scores.items, attempt->scores.count,
                               attempt->outcome);
}

/* The table is nobody's but ours, though one input may be all that it has so far. */
static void find_audience(struct table_attempt *attempt)
{
    struct audience *audience = &attempt->policy.audience;
    FOR_EACH(input, attempt->inputs)
        if ((*input)->was_regular && (*input)->partial.cached.scores.size > 0)
            audience_narrow_to_path(audience, (*input)->input);
    if (attempt->questions)
        audience_narrow_if_limited(audience, &attempt->questions->audience);
    audience->status.st_uid = geteuid();
}

static enum outcome_status replace_table(struct table_attempt *attempt)
{
    struct results *results = &attempt->results;
    struct outcome *outcome = attempt->outcome;
    bool is_busy;
    if (!results_lock(results, true, &is_busy, &outcome->error))
        return OUTCOME_FAILED;
    attempt->all = task_input_of(task_of(attempt));
    if (attempt->questions) {
        if (!questions_read(attempt->questions, attempt->threads, outcome))
            return OUTCOME_FAILED;
        questions_give(attempt->questions, &attempt->all);
    }
    /* Another process may have finished an input before the lock was ours. */
    gather(attempt);
    if (would_lose_scores(attempt))
        return keep_old_table(attempt);
    find_audience(attempt);
    if (!results_replace(results, write_table, attempt, &outcome->error))
        return OUTCOME_FAILED;
    if (attempt->is_repeatable)
        standing_keep_success(results, attempt->recipe, NULL);
    return OUTCOME_DONE;
}

static enum outcome_status skip_as_current(struct table_attempt *attempt)
{
    attempt->outcome->is_current = true;
    if (attempt->options.only_recalls)
        standing_recall_success(&attempt->results, attempt->recipe);
    return skip(attempt->outcome, "its table of scores is current");
}

static enum outcome_status make(struct table_attempt *attempt)
{
    struct results *results = &attempt->results;
    struct outcome *outcome = attempt->outcome;
    const struct result_options options = attempt->options;
    if (!results_add(results, outcome->output, 0, options.is_daemon, &outcome->error))
        return OUTCOME_FAILED;
    list_inputs(attempt);
    gather(attempt);

    const bool will_change = options.dry_run && has_pending_input(attempt);
    if (!will_change && has_nothing_to_say(attempt)) {
        outcome->is_needless = true;
        return skip(outcome, "no input has scores");
    }
    if (!will_change && options.update && attempt->is_repeatable &&
        results_are_current(results, attempt->recipe))
        return skip_as_current(attempt);

    if (!results_check_places(results, options.dry_run && !options.only_recalls, &outcome->error))
        return OUTCOME_FAILED;
    if (options.only_recalls && !will_change && standing_recall_failure(results, attempt->recipe))
        return OUTCOME_FAILED;
    if (options.dry_run)
        return OUTCOME_PLANNED;
    const enum outcome_status status = replace_table(attempt);
    if (status == OUTCOME_FAILED) {
        find_audience(attempt);
        standing_keep_failure(results, attempt->recipe, NULL);
    }
    return status;
}

void table_make(struct plan *plan, size_t index, size_t threads, struct result_options options,
                struct outcome *outcome)
{
    struct guard guard = {.plan = plan, .file = index};
    struct table_attempt attempt = {
        .plan = plan,
        .task = plan->files.items[index].task,
        .threads = threads,
        .options = options,
        .outcome = outcome,
        .policy = guard_policy(&guard, options.no_state),
    };
    attempt.policy.outcome = outcome;
    attempt.results.policy = &attempt.policy;
    if (has_questions(&task_of(&attempt)->settings))
        attempt.questions = plan_find_questions(plan, attempt.task);

    const double start = clock_steady();
    outcome->status = make(&attempt);
    outcome->seconds = clock_steady() - start;
    results_clear(&attempt.results);
    audience_clear(&attempt.policy.audience);
    free(attempt.inputs.items);
    free(attempt.scores.items);
}
