#include "run/attempt.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/links.h"
#include "base/path.h"
#include "io/formats.h"
#include "run/ageing.h"
#include "store/commit.h"
#include "store/standing.h"

enum { MAX_TRIES = 3 };
#define RETRY_SECONDS 1.0

/* A file that is answered sooner is not worth giving up. */
#define PATIENCE_SECONDS 0.1

struct attempt {
    struct runtime *runtime;
    struct request request;
    struct result_options options;
    struct outcome *outcome;
    double start, look_again;
    double seconds; /* that it has taken, without those for which it was queued */
    struct task_input input;

    enum attempt_stage stage;
    int tries;
    struct results results;
    struct recipe recipe; /* of what is written */
    struct stat input_status;
    bool repeatable; /* the input is a grid or a regular file, so it has a version */
    bool changed;    /* while it was read */
};

static void move_to(struct attempt *attempt, enum attempt_stage stage)
{
    attempt->stage = stage;
    if (stage == ATTEMPT_DUE || stage == ATTEMPT_ENDED)
        results_unlock(&attempt->results);
}

static void end_with(struct attempt *attempt, enum outcome_status status)
{
    attempt->outcome->status = status;
    move_to(attempt, ATTEMPT_ENDED);
}

static void skip(struct attempt *attempt, const char *reason, double look_again)
{
    attempt->outcome->skip_reason = reason;
    attempt->look_again = look_again;
    end_with(attempt, OUTCOME_SKIPPED);
}

static bool names_file(const char *path)
{
    return path && !path_is_standard(path);
}

static bool is_grid(const struct attempt *attempt)
{
    return !attempt->outcome->input;
}

static bool grid_is_split(const struct attempt *attempt)
{
    return is_grid(attempt) && attempt->request.family;
}

static uint64_t grid_family_id(const struct attempt *attempt)
{
    return grid_is_split(attempt) ? attempt->request.family->id : 0;
}

static uint64_t settings_with(const struct attempt *attempt, uint64_t of_questions)
{
    return settings_of_input(attempt->request.task, of_questions, attempt->input.stem,
                             attempt->input.dir);
}

static struct recipe recipe_of(const struct attempt *attempt)
{
    const struct questions *questions = attempt->request.questions;
    struct recipe recipe = {.settings = settings_with(attempt, questions ? questions->version : 0),
                            .family = grid_family_id(attempt)};
    if (!is_grid(attempt))
        recipe.input_version = file_version(&attempt->input_status);
    return recipe;
}

/* A time limit shapes no result, but a failure may be due to it. */
static struct recipe recipe_of_failure(const struct attempt *attempt)
{
    struct recipe recipe = recipe_of(attempt);
    recipe.settings =
        hash_combine(recipe.settings, text_hash(BYTES_OF(attempt->request.task->time_limit)));
    return recipe;
}

static void end_with_failure(struct attempt *attempt)
{
    if (attempt->repeatable)
        standing_keep_failure(&attempt->results, recipe_of_failure(attempt),
                              attempt->outcome->input);
    end_with(attempt, OUTCOME_FAILED);
}

/* False, with errno set, if there is an input and it cannot be looked at. */
static bool stat_input(const char *path, struct stat *status)
{
    if (!path)
        return true;
    if (path_is_standard(path))
        return fstat(STDIN_FILENO, status) == 0;
    return stat(path, status) == 0;
}

static bool inspect_input(struct attempt *attempt)
{
    const char *path = attempt->outcome->input;
    struct error *error = &attempt->outcome->error;
    if (!stat_input(path, &attempt->input_status))
        return fail_system(error, "cannot read");
    attempt->repeatable = !path || (names_file(path) && S_ISREG(attempt->input_status.st_mode));
    if (attempt->request.was_regular && !attempt->repeatable)
        return fail(error, "it is no longer a regular file");
    if (attempt->options.is_daemon && !attempt->repeatable)
        return fail(error, "watch reads only regular files");
    attempt->request.was_regular = attempt->repeatable; /* for the next look, under the lock */
    audience_clear(&attempt->request.policy.audience);
    if (names_file(path))
        audience_narrow(&attempt->request.policy.audience, path, &attempt->input_status);
    if (attempt->request.questions)
        audience_narrow_if_limited(&attempt->request.policy.audience,
                                   &attempt->request.questions->audience);
    return true;
}

/* For how many more seconds the input and its questions must stay as they are. */
static double time_to_settle(const struct attempt *attempt)
{
    if (attempt->options.settle <= 0 || !attempt->repeatable || is_grid(attempt))
        return 0;
    struct file_clocks *clocks = attempt->request.clocks;
    const struct outcome *outcome = attempt->outcome;
    double age = age_of(clocks, outcome->input, &attempt->input_status, outcome->output);
    struct questions *questions = attempt->request.questions;
    if (questions && !questions->are_fed)
        age = fmin(age, questions_age(questions, clocks, outcome->output));
    return attempt->options.settle - age;
}

/* The state that its scores are kept with. NULL if the result is a stream, and so has none. */
static const struct state *state_of_result(const struct attempt *attempt)
{
    const struct result *result = attempt->results.files.items;
    return result->is_stream ? NULL : &result->state;
}

/* For an input that has partial scores for a table, it also reads that. */
static bool is_current(struct attempt *attempt)
{
    const struct recipe recipe = recipe_of(attempt);
    if (!attempt->repeatable || !results_are_current(&attempt->results, recipe))
        return false;
    struct partial_scores *partial = attempt->request.partial;
    if (!partial)
        return true;
    if (!cached_scores_read(state_of_result(attempt), &partial->cached))
        return false;
    return recipes_are_equal(partial->cached.recipe, recipe);
}

/* True if it has skipped the input, as one that is current or may still be arriving. */
static bool skip_unless_due(struct attempt *attempt)
{
    if (attempt->options.update && is_current(attempt)) {
        attempt->outcome->is_current = true;
        if (attempt->options.only_recalls)
            standing_recall_success(&attempt->results, recipe_of(attempt));
        skip(attempt, "its result is current", INFINITY);
        return true;
    }
    const double wait = time_to_settle(attempt);
    if (wait > 0)
        skip(attempt, "it may still be arriving", wait);
    return wait > 0;
}

static bool has_changed(const char *path, int descriptor, const struct stat *before)
{
    struct stat now;
    if (stat(path, &now) == 0)
        return file_version(&now) != file_version(before);
    /* Moving a file away changes its ctime, though it may still have been read whole. */
    if (fstat(descriptor, &now) != 0)
        return true;
    now.st_ctim = before->st_ctim;
    return file_version(&now) != file_version(before);
}

static bool input_is_outdated(const struct attempt *attempt)
{
    const char *path = attempt->outcome->input;
    if (!path)
        return false;
    struct stat now;
    return stat(path, &now) != 0 || file_version(&now) != file_version(&attempt->input_status);
}

static bool may_go_on(void *context, struct error *error)
{
    struct attempt *attempt = context;
    const double elapsed = clock_steady() - attempt->start;
    const double limit = attempt->request.task->time_limit;
    if (limit > 0 && elapsed > limit)
        return fail(error, "it takes longer than the time_limit of %g s", limit);
    if (attempt->options.is_daemon && elapsed > PATIENCE_SECONDS && input_is_outdated(attempt)) {
        attempt->outcome->was_given_up = true;
        return fail(error, "it was given up");
    }
    return true;
}

static bool next_part(void *attempt, struct error *error)
{
    return results_next_part(&((struct attempt *)attempt)->results, error);
}

/* Closes the reader. */
static bool answer_rows(struct attempt *attempt, struct reader *reader, struct outputs *outputs)
{
    const bool is_answered =
        engine_run(attempt->runtime, attempt->input, reader, outputs, attempt->outcome);
    reader_close(reader);
    return is_answered;
}

static bool answer_descriptor(struct attempt *attempt, int input, struct outputs *outputs)
{
    struct outcome *outcome = attempt->outcome;
    struct reader *reader =
        format_open(&attempt->input.files.read, outcome->input, input, &outcome->error);
    if (!reader)
        return false;
    return answer_rows(attempt, reader, outputs);
}

static bool answer_file(struct attempt *attempt, struct outputs *outputs)
{
    struct outcome *outcome = attempt->outcome;
    /* A pipe may have taken a regular file's place since the last look, and must not block us. */
    const int flags = O_RDONLY | (attempt->repeatable ? O_NONBLOCK : 0);
    const int input = links_open(outcome->input, flags, "cannot read", &outcome->error);
    if (input == NO_DESCRIPTOR) {
        attempt->changed = attempt->repeatable && outcome->error.system_code == EAGAIN;
        return false;
    }

    /* Who may read the result was decided by the file that was looked at. */
    struct stat opened;
    const bool is_another = attempt->repeatable && fstat(input, &opened) == 0 &&
                            !file_is_same(&opened, &attempt->input_status);
    attempt->start = clock_steady(); /* after any wait for a pipe's writer */
    const bool is_answered = !is_another && answer_descriptor(attempt, input, outputs);
    if (is_another)
        error_set(&outcome->error, NOWHERE, "the input changed while it was read");
    attempt->changed = is_another || (attempt->repeatable &&
                                      has_changed(outcome->input, input, &attempt->input_status));
    close(input);
    return is_answered;
}

static bool read_questions(struct attempt *attempt)
{
    if (!attempt->request.questions)
        return true;
    if (!questions_read(attempt->request.questions, attempt->runtime->threads, attempt->outcome))
        return false;
    questions_give(attempt->request.questions, &attempt->input);
    return true;
}

static bool answer_input(struct attempt *attempt, struct outputs *outputs)
{
    if (names_file(attempt->outcome->input))
        return answer_file(attempt, outputs);
    attempt->start = clock_steady();
    if (is_grid(attempt))
        return answer_rows(attempt, grid_open(attempt->request.rows), outputs);
    return answer_descriptor(attempt, STDIN_FILENO, outputs);
}

/* The error is the outcome's. */
static bool write_results(void *context, struct results *results, struct error *error)
{
    (void)error;
    struct attempt *attempt = context;
    struct result *files = results->files.items;
    struct outputs outputs = {.result = &files[0].sink, .may_go_on = may_go_on, .context = attempt};
    if (attempt->request.scores)
        attempt->input.scores = &files[1].sink;
    if (attempt->request.partial) {
        attempt->input.packed_scores = &attempt->request.partial->cached.scores;
        attempt->input.packed_scores->size = 0;
    }
    if (grid_is_split(attempt))
        outputs.parts_before = attempt->request.rows.first / attempt->input.files.split;
    if (files[0].family)
        outputs.next_part = next_part;

    return answer_input(attempt, &outputs) && !attempt->changed;
}

/* The questions may have been read again by the time of the commit. */
static void note_recipe(struct attempt *attempt)
{
    struct questions *questions = attempt->request.questions;
    struct partial_scores *partial = attempt->request.partial;
    attempt->recipe = recipe_of(attempt);
    if (!partial)
        return;
    partial->cached.recipe = attempt->recipe;
    partial->cached.basis = settings_with(attempt, questions ? questions_hash(questions) : 0);
}

static void give_up_on_changes(struct attempt *attempt)
{
    outcome_clear(attempt->outcome);
    if (attempt->options.update && !attempt->results.has_stream) {
        skip(attempt, "it is still changing", RETRY_SECONDS);
        return;
    }
    error_set(&attempt->outcome->error, NOWHERE, "the input changed while it was read");
    end_with(attempt, OUTCOME_FAILED);
}

/* After a failure to write or to commit. */
static void consider_another_try(struct attempt *attempt)
{
    /* Deleting the state file takes our lock away. Only a repeatable input can be read again. */
    const bool has_lost_lock = attempt->repeatable && !results_are_locked(&attempt->results);
    /* What has gone to a stream cannot be taken back. */
    const bool can_retry = !attempt->results.has_stream && attempt->tries < MAX_TRIES;
    if (attempt->outcome->was_given_up) {
        outcome_clear(attempt->outcome);
        skip(attempt, "it was changed or deleted while it was answered", 0);
    } else if (can_retry && (attempt->changed || has_lost_lock)) {
        move_to(attempt, ATTEMPT_DUE);
    } else if (attempt->changed) {
        give_up_on_changes(attempt);
    } else {
        end_with_failure(attempt);
    }
}

/* Much may have happened before the locks were ours. False on failure. */
static bool look_under_lock(struct attempt *attempt)
{
    if (!inspect_input(attempt))
        return false;
    if (skip_unless_due(attempt))
        return true;
    if (!read_questions(attempt))
        return false;
    note_recipe(attempt);
    move_to(attempt, ATTEMPT_LOCKED);
    return true;
}

/* It stays due if another process has a lock, unless it `waits`. */
static void lock(struct attempt *attempt, bool waits)
{
    outcome_clear(attempt->outcome);
    bool is_busy;
    const bool has_failed =
        !results_lock(&attempt->results, waits, &is_busy, &attempt->outcome->error);
    if (!has_failed && is_busy)
        move_to(attempt, ATTEMPT_DUE);
    else if (has_failed || !look_under_lock(attempt))
        end_with_failure(attempt);
}

void attempt_write(struct attempt *attempt)
{
    const double start = clock_steady();
    struct results *results = &attempt->results;
    attempt->tries++;
    attempt->changed = false;
    if (attempt->repeatable && !is_grid(attempt) && !results->has_stream)
        outlast_clock_tick(&attempt->input_status);
    if (results_write(results, write_results, attempt, &attempt->outcome->error))
        move_to(attempt, ATTEMPT_WRITTEN);
    else
        consider_another_try(attempt);
    attempt->seconds += clock_steady() - start;
}

size_t attempt_count_open(const struct attempt *attempt)
{
    return results_count_open(&attempt->results);
}

static void note_as_made(struct attempt *attempt)
{
    const struct partial_scores *partial = attempt->request.partial;
    if (attempt->repeatable)
        standing_keep_success(&attempt->results, attempt->recipe,
                              partial ? &partial->cached : NULL);
    end_with(attempt, OUTCOME_DONE);
}

void attempts_commit(struct attempt *const *attempts, size_t count)
{
    const double start = clock_steady();
    struct commit *commits = memory_zeroed(count, sizeof *commits);
    for (size_t i = 0; i < count; i++)
        commits[i] = (struct commit){.results = &attempts[i]->results,
                                     .error = &attempts[i]->outcome->error};
    commit_together(commits, count);

    const double seconds_each = (clock_steady() - start) / (double)count;
    for (size_t i = 0; i < count; i++) {
        if (commits[i].has_failed)
            consider_another_try(attempts[i]);
        else
            note_as_made(attempts[i]);
        attempts[i]->seconds += seconds_each;
    }
    free(commits);
}

static bool add_results(struct attempt *attempt)
{
    struct outcome *outcome = attempt->outcome;
    struct request *request = &attempt->request;
    struct results *results = &attempt->results;
    const bool files_only = attempt->options.is_daemon;
    request->policy.input = is_grid(attempt) ? NULL : &attempt->input_status;
    request->policy.outcome = outcome;
    const bool is_plain_path =
        !request->family && !find_input_placeholder(request->task->outputs[OUTPUT_RESULT]->text);
    if (attempt->options.is_solve && is_plain_path)
        request->policy.redirected = outcome->output;
    results->policy = &request->policy;
    if (request->family && !is_grid(attempt))
        results_add_parts(results, request->family);
    else if (!results_add(results, outcome->output, grid_family_id(attempt), files_only,
                          &outcome->error))
        return false;
    if (request->scores)
        return results_add(results, request->scores, 0, files_only, &outcome->error);
    return true;
}

static bool try_dry(struct attempt *attempt)
{
    end_with(attempt, OUTCOME_PLANNED);
    /* Reading a pipe's header would use it up. */
    if (names_file(attempt->outcome->input) && S_ISFIFO(attempt->input_status.st_mode))
        return true;
    return read_questions(attempt) && answer_input(attempt, NULL);
}

/* False if the input has failed. */
static bool recall(struct attempt *attempt)
{
    const struct results *results = &attempt->results;
    struct error *error = &attempt->outcome->error;
    end_with(attempt, OUTCOME_PLANNED);
    /* A closed folder keeps no record. But it may be closed only to us, so it is only a reason. */
    const bool are_open = results_check_places(results, true, error);
    if (!are_open && !results_check_places(results, false, error))
        return false;
    return !attempt->repeatable || !standing_recall_failure(results, recipe_of_failure(attempt));
}

static bool begin(struct attempt *attempt)
{
    struct outcome *outcome = attempt->outcome;
    if (!task_input_pick_formats(&attempt->input, attempt->request.task, outcome->output,
                                 attempt->request.scores, &outcome->error))
        return false;
    if (!inspect_input(attempt) || !add_results(attempt))
        return false;
    if (skip_unless_due(attempt))
        return true;
    if (attempt->options.only_recalls)
        return recall(attempt);
    if (!results_check_places(&attempt->results, attempt->options.dry_run, &outcome->error))
        return false;
    if (attempt->options.dry_run)
        return try_dry(attempt);
    if (attempt->repeatable && !attempt->results.has_stream)
        lock(attempt, false);
    return true;
}

struct attempt *attempt_begin(struct runtime *runtime, struct request request,
                              struct result_options options, struct outcome *outcome)
{
    struct attempt *attempt = memory_resize(NULL, sizeof *attempt);
    *attempt = (struct attempt){.runtime = runtime,
                                .request = request,
                                .options = options,
                                .outcome = outcome,
                                .look_again = INFINITY,
                                .input = task_input_of(request.task),
                                .stage = ATTEMPT_DUE};
    if (outcome->input) {
        attempt->input.stem = path_stem(outcome->input);
        attempt->input.dir = request.dir;
    }
    const double start = clock_steady();
    if (!begin(attempt))
        end_with(attempt, OUTCOME_FAILED);
    attempt->seconds = clock_steady() - start;
    return attempt;
}

enum attempt_stage attempt_stage(const struct attempt *attempt)
{
    return attempt->stage;
}

static void lock_or_skip(struct attempt *attempt)
{
    const double start = clock_steady();
    lock(attempt, !attempt->options.update);
    if (attempt->stage == ATTEMPT_DUE)
        skip(attempt, "another process is answering it", RETRY_SECONDS);
    attempt->seconds += clock_steady() - start;
}

double attempt_finish(struct attempt *attempt)
{
    while (attempt->stage != ATTEMPT_ENDED) {
        if (attempt->stage == ATTEMPT_DUE)
            lock_or_skip(attempt);
        else if (attempt->stage == ATTEMPT_LOCKED)
            attempt_write(attempt);
        else
            attempts_commit(&attempt, 1);
    }
    struct outcome *outcome = attempt->outcome;
    struct partial_scores *partial = attempt->request.partial;
    if (partial) {
        partial->is_known = outcome->status == OUTCOME_DONE || outcome->is_current;
        partial->is_repeatable = attempt->repeatable;
    }
    outcome->seconds = attempt->seconds;
    const double look_again = attempt->look_again;
    audience_clear(&attempt->request.policy.audience);
    results_clear(&attempt->results);
    free(attempt);
    return look_again;
}
