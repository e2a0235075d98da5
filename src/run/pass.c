#include "run/pass.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "run/cleanup.h"
#include "run/failure_note.h"
#include "run/listing.h"
#include "run/overwrite_policy.h"
#include "run/plan_questions.h"
#include "run/table.h"
#include "solver/solver.h"
#include "store/leftovers.h"
#include "store/note.h"

/* The work on one file of the plan. It lasts until all its results are concluded. */
struct file_work {
    struct pass *pass;
    size_t index;
    struct request request;
    /* What that points to. */
    struct guard guard;
    struct family family;
    struct grid_cursor cursor;

    bool has_obstacle; /* so that its parts fail untried */
    struct error obstacle;

    struct attempt_result made;
    bool is_current;
    uint64_t parts_to_keep;      /* of a grid, if its leftovers are ours to remove; or 0 */
    struct attempt_result *told; /* optional: gets `made` in the end */
};

/* The work on its result, or on one part of a grid. */
struct result_work {
    struct file_work *file_work;
    char *path;
    struct outcome outcome;
    struct attempt *attempt; /* NULL if it came to none */
};

static struct planned_file *file_of(const struct file_work *work)
{
    return &work->pass->plan.files.items[work->index];
}

/* Only a daemon does. */
static void remember_failure(struct pass *pass, const struct outcome *outcome, uint64_t version,
                             const char *cause)
{
    if (pass->options->result.is_daemon)
        failures_add(&pass->failures, outcome, version, cause);
}

static void skip(struct outcome *outcome, const char *reason)
{
    outcome_clear(outcome);
    outcome->status = OUTCOME_SKIPPED;
    outcome->skip_reason = reason;
}

static void conclude(struct pass *pass, struct outcome *outcome, uint64_t version)
{
    if (outcome->status == OUTCOME_FAILED) {
        const bool is_known =
            failures_have(&pass->failures, outcome, version, outcome->error.message);
        remember_failure(pass, outcome, version, outcome->error.message);
        if (is_known)
            skip(outcome, "it has failed in this way before");
    }
    pass->observer->tell(pass->observer->context, outcome);
    outcome_clear(outcome);
}

/* A file whose results clash gets a note only if that is not what clashes. */
static bool has_note(const struct pass *pass, const struct planned_file *file)
{
    return file->outputs[OUTPUT_FAILURE_NOTE] && !pass->options->result.dry_run &&
           !file->note_clashes;
}

static bool is_patient(const struct result_options *options)
{
    return options->update || options->settle > 0;
}

static uint64_t version_of_sources(const struct file_work *work)
{
    const struct questions *questions = work->request.questions;
    const uint64_t of_input = file_of(work)->input_version;
    return questions ? hash_combine(of_input, questions->version) : of_input;
}

static void announce_begin(const struct pass *pass, const struct outcome *outcome)
{
    if (pass->observer->begin)
        pass->observer->begin(pass->observer->context, outcome);
}

static void announce_end(const struct pass *pass)
{
    if (pass->observer->end)
        pass->observer->end(pass->observer->context);
}

static void begin_attempt(struct result_work *result)
{
    struct file_work *work = result->file_work;
    struct pass *pass = work->pass;
    struct outcome *outcome = &result->outcome;
    const uint64_t version = version_of_sources(work);
    /* What the system refused may work next time. A fault in the input stays until that changes. */
    if (failures_have(&pass->failures, outcome, version, HOPELESS)) {
        remember_failure(pass, outcome, version, HOPELESS); /* for the next round */
        skip(outcome, "it has failed before");
        work->made.has_failed = true;
        return;
    }
    struct result_options options = pass->options->result;
    if (file_of(work)->maker != NO_FILE)
        options.settle = 0; /* our own results appear whole */
    announce_begin(pass, outcome);
    result->attempt = attempt_begin(pass->runtime, work->request, options, outcome);
    if (attempt_stage(result->attempt) == ATTEMPT_LOCKED)
        queue_write(&pass->queue, result->attempt);
    announce_end(pass);
}

static void finish_attempt(struct result_work *result)
{
    struct file_work *work = result->file_work;
    struct pass *pass = work->pass;
    struct outcome *outcome = &result->outcome;
    const bool has_work_left = attempt_stage(result->attempt) == ATTEMPT_DUE;
    if (has_work_left)
        announce_begin(pass, outcome);
    work->made.look_again = fmin(work->made.look_again, attempt_finish(result->attempt));
    if (has_work_left)
        announce_end(pass);

    if (outcome->status != OUTCOME_SKIPPED && pass->warned != work->request.task) {
        pass->warned = work->request.task;
        FOR_EACH(warning, pass->warned->warnings)
            outcome_say(outcome, MESSAGE_WARNING, 0, "%s", *warning);
    }
    if (outcome->status == OUTCOME_FAILED && outcome->error.system_code == 0)
        remember_failure(pass, outcome, version_of_sources(work), HOPELESS);
}

static void note_failure(struct file_work *work, struct outcome *outcome)
{
    const struct pass *pass = work->pass;
    const struct result_options *options = &pass->options->result;
    work->made.has_failed = true;
    if (outcome->error.system_code != 0)
        work->made.may_pass = true;
    if (!has_note(pass, file_of(work)))
        return;
    const bool was_noted =
        failure_note_write(&pass->plan, file_of(work), work->request.policy, outcome);
    outcome->is_old_news = was_noted && options->update && !options->is_daemon;
}

/* For status: what only the plan's file can add to what the attempt has recalled. */
static void finish_recalling(const struct file_work *work, struct outcome *outcome)
{
    const struct planned_file *file = file_of(work);
    if (outcome->status == OUTCOME_PLANNED &&
        failure_note_recall(file, &work->request.policy, &outcome->error))
        outcome->status = OUTCOME_FAILED;
    const bool has_gone = outcome->status == OUTCOME_FAILED && outcome->error.system_code == ENOENT;
    if (has_gone && file->set && file->set->glob)
        outcome->is_needless = true;
}

static void conclude_result(void *item)
{
    struct result_work *result = item;
    struct file_work *work = result->file_work;
    struct outcome *outcome = &result->outcome;
    if (result->attempt)
        finish_attempt(result);
    if (result->attempt && work->pass->options->result.only_recalls)
        finish_recalling(work, outcome);
    if (outcome->status == OUTCOME_FAILED)
        note_failure(work, outcome);
    if (outcome->status != OUTCOME_SKIPPED)
        work->made.status = outcome->status;
    if (outcome->status != OUTCOME_DONE && !outcome->is_current)
        work->is_current = false;
    conclude(work->pass, outcome, version_of_sources(work));
    free(result->path);
    free(result);
}

/* The plan does not know the names of parts. */
static bool may_be_pending_part(const struct plan *plan, const struct planned_file *file)
{
    if (!file->input || file->input_version != 0)
        return false;
    const struct path_set *feeder = paths_find_feeder(&plan->paths, file->set);
    if (!feeder || !feeder->has_parts)
        return false;
    FOR_EACH(earlier, plan->files)
        if (earlier->task == feeder->task && earlier->pending)
            return true;
    return false;
}

/* In a dry run: true if what the file is made from is only planned, and cannot be looked at. */
static bool is_foreseen(const struct plan *plan, const struct planned_file *file)
{
    if (file->maker != NO_FILE && plan->files.items[file->maker].pending)
        return true;
    return may_be_pending_part(plan, file) || plan_awaits_questions(plan, file->task);
}

static bool lacks_fed_questions(const struct request *request)
{
    return request->questions && request->questions->are_fed &&
           request->questions->files.count == 0;
}

/* Takes the path over. */
static void start_result(struct file_work *work, char *path)
{
    struct pass *pass = work->pass;
    const struct planned_file *file = file_of(work);
    struct result_work *result = memory_resize(NULL, sizeof *result);
    *result = (struct result_work){
        .file_work = work,
        .path = path,
        .outcome = {.input = file->input, .output = path, .status = OUTCOME_FAILED},
    };
    struct outcome *outcome = &result->outcome;
    const bool is_made = file->maker != NO_FILE;
    if (file->clash)
        error_set(&outcome->error, NOWHERE, "%s", file->clash);
    else if (work->has_obstacle)
        outcome->error = work->obstacle;
    else if (pass->options->result.dry_run && is_foreseen(&pass->plan, file))
        outcome->status = OUTCOME_PLANNED;
    else if (is_made && file->input_version == 0 && is_patient(&pass->options->result))
        skip(outcome, "an earlier task has yet to make it");
    else if (lacks_fed_questions(&work->request) && is_patient(&pass->options->result))
        skip(outcome, "an earlier task has yet to make its questions");
    else if (plan_check_questions(&pass->plan, file->task, &outcome->error))
        begin_attempt(result);
    queue_add(
        &pass->queue,
        (struct queued){.attempt = result->attempt, .conclude = conclude_result, .item = result});
    /* Someone may be waiting for a daemon's result, and a handout's next sheet depends on this one.
     */
    if (pass->options->result.is_daemon || work->request.task->settings.marking.is_handout)
        queue_flush(&pass->queue);
}

bool pass_is_in_shard(const struct pass *pass, const struct planned_file *file)
{
    const struct pass_options *options = pass->options;
    return options->shard_count == 0 || file->result_id % options->shard_count == options->shard;
}

/* Each part of a grid is a result of its own, and the shards take them in turn. */
static void start_parts(struct file_work *work)
{
    const struct pass_options *options = work->pass->options;
    struct request *request = &work->request;
    const uint64_t size = request->task->settings.files.split;
    const uint64_t count = grid_count_parts(request->task->grid, size);
    work->family.width = snprintf(NULL, 0, "%" PRIu64, count);
    work->has_obstacle =
        !leftovers_check(&work->family, count, 0, &request->policy, &work->obstacle);

    /* The first part goes to the shard that the whole result would. */
    const uint64_t shards = MAX(options->shard_count, 1);
    const uint64_t shard = options->shard;
    const uint64_t first_shard = file_of(work)->result_id % shards;
    const uint64_t first_own =
        shard >= first_shard ? shard - first_shard : shards - first_shard + shard;
    if (shard == first_shard && !options->result.dry_run)
        work->parts_to_keep = count;
    for (uint64_t index = first_own; index < count; index += MIN(shards, count)) {
        request->rows = grid_slice_of(&work->cursor, index, size);
        start_result(work, family_name_part(&work->family, index + 1));
        /* New sheets must not be mixed with the old. */
        if (work->made.has_failed && request->task->settings.marking.is_handout)
            break;
    }
}

/* Removes what an earlier run has left of a file whose results are now all current. */
static void tidy_up(const struct file_work *work)
{
    const struct pass_observer *observer = work->pass->observer;
    const struct planned_file *file = file_of(work);
    if (work->parts_to_keep > 0) {
        char *warning =
            leftovers_remove(&work->family, work->parts_to_keep, 0, &work->request.policy);
        if (warning && work->made.status == OUTCOME_DONE)
            observer->warn(observer->context, warning);
        free(warning);
    }
    struct error error;
    if (has_note(work->pass, file) &&
        !note_remove(work->request.policy, file->outputs[OUTPUT_FAILURE_NOTE], &error))
        observer->warn(observer->context, error.message);
}

static void note_result(struct plan *plan, size_t index, struct attempt_result made)
{
    plan_note_failure(plan, index, made.has_failed);
    plan->files.items[index].pending = made.status == OUTCOME_PLANNED;
}

static void conclude_file(void *item)
{
    struct file_work *work = item;
    if (work->is_current)
        tidy_up(work);
    note_result(&work->pass->plan, work->index, work->made);
    if (work->told)
        *work->told = work->made;
    free(work);
}

/* Messages and reports call it by the first of its task's inputs. */
static struct attempt_result make_table(struct pass *pass, size_t index)
{
    const struct paths *paths = &pass->plan.paths;
    const struct planned_file *table = &pass->plan.files.items[index];
    struct outcome outcome = {
        .input = paths->inputs.sets.items[paths->of_tasks[table->task].first].shown,
        .output = table->outputs[OUTPUT_SCORES],
        .status = OUTCOME_FAILED,
    };
    if (table->clash)
        error_set(&outcome.error, NOWHERE, "%s", table->clash);
    else if (plan_check_questions(&pass->plan, table->task, &outcome.error))
        table_make(&pass->plan, index, pass->runtime->threads, pass->options->result, &outcome);

    const struct attempt_result made = {
        .status = outcome.status,
        .look_again = INFINITY,
        .has_failed = outcome.status == OUTCOME_FAILED,
        .may_pass = outcome.status == OUTCOME_FAILED && outcome.error.system_code != 0,
    };
    conclude(pass, &outcome, 0);
    note_result(&pass->plan, index, made);
    return made;
}

static void fill_request(struct file_work *work)
{
    struct pass *pass = work->pass;
    struct planned_file *file = file_of(work);
    const struct task *task = &pass->job->tasks[file->task];
    struct request *request = &work->request;
    work->guard = (struct guard){.plan = &pass->plan, .file = work->index};
    *request = (struct request){
        .task = task,
        .policy = guard_policy(&work->guard, pass->options->result.no_state),
        .clocks = &pass->clocks,
        .scores = file->outputs[OUTPUT_SCORES],
        .was_regular = file->was_regular,
    };
    if (task->settings.files.split > 0) {
        work->family = family_of(file->outputs[OUTPUT_RESULT]);
        work->family.has_siblings =
            find_input_placeholder(task->outputs[OUTPUT_RESULT]->text) != NULL;
        request->family = &work->family;
    }
    partial_scores_clear(&file->partial);
    if (pass->plan.tasks[file->task].table != NO_FILE)
        request->partial = &file->partial;
    if (file->input)
        request->dir = path_set_dir(file->set, file->input);
    if (has_questions(&task->settings))
        request->questions = plan_find_questions(&pass->plan, file->task);
    work->cursor.walk.grid = task->grid;
    if (task->grid)
        request->rows = grid_slice_of(&work->cursor, 0, task->grid->row_count);
}

static void start_file(struct pass *pass, size_t index, struct attempt_result *told)
{
    struct file_work *work = memory_resize(NULL, sizeof *work);
    *work = (struct file_work){
        .pass = pass,
        .index = index,
        .made = {.status = OUTCOME_SKIPPED, .look_again = INFINITY},
        .is_current = true,
        .told = told,
    };
    fill_request(work);
    if (work->request.family && work->request.task->grid)
        start_parts(work);
    else if (pass_is_in_shard(pass, file_of(work)))
        start_result(work, string_duplicate(file_of(work)->outputs[OUTPUT_RESULT]));
    else
        work->is_current = false;
    queue_add(&pass->queue, (struct queued){.conclude = conclude_file, .item = work});
}

void pass_start(struct pass *pass, size_t index)
{
    start_file(pass, index, NULL);
}

struct attempt_result pass_make(struct pass *pass, size_t index)
{
    if (plan_is_table(&pass->plan, index))
        return make_table(pass, index);
    struct attempt_result made = {0};
    start_file(pass, index, &made);
    queue_flush(&pass->queue);
    return made;
}

/* An earlier task may still make some of its files. */
static bool may_be_fed_later(const struct pass *pass, const struct path_set *input)
{
    const struct result_options *options = &pass->options->result;
    return (is_patient(options) || options->dry_run) && paths_find_feeder(&pass->plan.paths, input);
}

/* In a list of inputs, a glob may match nothing, unless it is the last hope of any file. */
static bool check_empty_glob(const struct pass *pass, const struct path_set *input,
                             bool is_last_hope, struct error *error)
{
    if (may_be_fed_later(pass, input))
        return true;
    const char *folder = path_or_dot(input->folder);
    if (access(folder, F_OK) != 0)
        return fail_system(error, "cannot read the folder %s", folder);
    if (is_last_hope && !pass->options->result.update)
        return fail(error, "no file matches");
    return true;
}

/* Lists one of a task's inputs, and adds to `*found` how many files it has. */
static bool list_input(struct pass *pass, const struct path_set *input, bool is_last, size_t *found,
                       struct error *error)
{
    size_t count;
    const bool is_readable = plan_add_input(&pass->plan, input, &count, error);
    *found += count;
    if (!is_readable)
        return false;
    if (count == 0)
        return check_empty_glob(pass, input, is_last && *found == 0, error);
    return true;
}

void pass_list_task(struct pass *pass, size_t index)
{
    struct paths *paths = &pass->plan.paths;
    const struct task *task = &pass->job->tasks[index];
    if (task->grid)
        plan_add_grid(&pass->plan, index);
    if (paths->of_tasks[index].share_table)
        plan_add_table(&pass->plan, index);

    const char *output = paths_locate(paths, task->outputs[OUTPUT_RESULT]->text);
    const size_t end = paths->of_tasks[index].end;
    size_t found = 0;
    for (size_t i = paths->of_tasks[index].first; i < end; i++) {
        const struct path_set *input = &paths->inputs.sets.items[i];
        struct outcome failure = {
            .input = input->shown, .output = output, .status = OUTCOME_FAILED};
        if (!list_input(pass, input, i + 1 == end, &found, &failure.error)) {
            pass->plan.tasks[index].lacks_inputs = true;
            if (failure.error.system_code != 0)
                pass->plan.tasks[index].is_incomplete = true;
            conclude(pass, &failure, 0);
        }
    }
}

void pass_sweep(const struct pass *pass)
{
    /* Sweeping takes locks for a moment, and a shard that met one would skip its own result. */
    if (!pass->options->result.dry_run && pass->options->shard_count == 0)
        cleanup_folders(&pass->plan);
}
