#include "run/pass.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "run/cleanup.h"
#include "run/listing.h"
#include "run/overwrite_policy.h"
#include "run/plan_questions.h"
#include "run/table.h"
#include "solver/solver.h"
#include "store/leftovers.h"
#include "store/note.h"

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
    pass->observer->end(pass->observer->context, outcome);
    outcome_clear(outcome);
}

static void write_note(const struct pass *pass, const struct planned_file *file,
                       struct overwrite_policy policy, struct outcome *outcome)
{
    struct buffer text = {0};
    outcome_add_place(&text, file->input ? path_name(file->input) : outcome->output, outcome,
                      outcome->error.position);
    buffer_add_printable(&text, text_of(outcome->error.message));
    buffer_add_byte(&text, '\n');

    /* What the system refused tells nothing of the input, and its sender may need to know it. */
    policy.audience.is_binding = true;
    if (file->was_regular && outcome->error.system_code == 0)
        audience_narrow_to_path(&policy.audience, file->input);
    if (outcome->error.system_code == 0)
        audience_narrow_if_limited(&policy.audience,
                                   &pass->plan.tasks[file->task].questions.audience);

    struct error error;
    bool is_new;
    if (note_write(policy, file->outputs[OUTPUT_FAILURE_NOTE], buffer_text(&text),
                   file->input_version, &is_new, &error))
        outcome->is_old_news =
            !is_new && pass->options->result.update && !pass->options->result.is_daemon;
    else
        outcome_say(outcome, MESSAGE_WARNING, 0, "%s", error.message);

    audience_clear(&policy.audience);
    buffer_clear(&text);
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

static uint64_t version_of_sources(const struct planned_file *file, const struct request *request)
{
    if (!request->questions)
        return file->input_version;
    return hash_combine(file->input_version, request->questions->version);
}

static void attempt(struct pass *pass, const struct planned_file *file, struct request request,
                    struct outcome *outcome, struct attempt_result *made)
{
    const uint64_t version = version_of_sources(file, &request);
    /* What the system refused may work next time. A fault in the input stays until that changes. */
    if (failures_have(&pass->failures, outcome, version, HOPELESS)) {
        remember_failure(pass, outcome, version, HOPELESS); /* for the next round */
        skip(outcome, "it has failed before");
        made->has_failed = true;
        return;
    }
    struct result_options options = pass->options->result;
    if (file->maker != NO_FILE)
        options.settle = 0; /* our own results appear whole */
    pass->observer->begin(pass->observer->context, outcome);
    const double look_again = attempt_make(pass->runtime, request, options, outcome);
    if (outcome->status != OUTCOME_SKIPPED && pass->warned != request.task) {
        pass->warned = request.task;
        FOR_EACH(warning, request.task->warnings)
            outcome_say(outcome, MESSAGE_WARNING, 0, "%s", *warning);
    }
    if (outcome->status == OUTCOME_FAILED && outcome->error.system_code == 0)
        remember_failure(pass, outcome, version, HOPELESS);
    made->look_again = fmin(made->look_again, look_again);
}

/* In a dry run: true if what the file is made from is only planned, and cannot be looked at. */
static bool is_foreseen(const struct plan *plan, const struct planned_file *file)
{
    if (file->maker != NO_FILE && plan->files.items[file->maker].pending)
        return true;
    return plan_awaits_questions(plan, file->task);
}

static bool lacks_fed_questions(const struct request *request)
{
    return request->questions && request->questions->are_fed &&
           request->questions->files.count == 0;
}

/* Adds what came of one result to `made`. Sets `*is_current` to false unless it now is. */
static void make_result(struct pass *pass, const struct planned_file *file, struct request request,
                        const char *path, struct attempt_result *made, bool *is_current)
{
    struct outcome outcome = {.input = file->input, .output = path, .status = OUTCOME_FAILED};
    const bool is_made = file->maker != NO_FILE;
    if (file->clash)
        error_set(&outcome.error, NOWHERE, "%s", file->clash);
    else if (request.obstacle)
        outcome.error = *request.obstacle;
    else if (pass->options->result.dry_run && is_foreseen(&pass->plan, file))
        outcome.status = OUTCOME_PLANNED;
    else if (is_made && file->input_version == 0 && is_patient(&pass->options->result))
        skip(&outcome, "an earlier task has yet to make it");
    else if (lacks_fed_questions(&request) && is_patient(&pass->options->result))
        skip(&outcome, "an earlier task has yet to make its questions");
    else if (plan_check_questions(&pass->plan, file->task, &outcome.error))
        attempt(pass, file, request, &outcome, made);
    if (outcome.status == OUTCOME_FAILED && has_note(pass, file))
        write_note(pass, file, request.policy, &outcome);
    if (outcome.status != OUTCOME_SKIPPED)
        made->status = outcome.status;
    if (outcome.status == OUTCOME_FAILED)
        made->has_failed = true;
    if (outcome.status == OUTCOME_FAILED && outcome.error.system_code != 0)
        made->may_pass = true;
    if (outcome.status != OUTCOME_DONE && !outcome.is_current)
        *is_current = false;
    conclude(pass, &outcome, version_of_sources(file, &request));
}

static bool is_in_shard(const struct pass_options *options, uint64_t id)
{
    return options->shard_count == 0 || id % options->shard_count == options->shard;
}

/* Each part of a grid is a result of its own, and the shards take them in turn. */
static void make_parts(struct pass *pass, const struct planned_file *file, struct request request,
                       struct family *family, struct attempt_result *made, bool *is_current)
{
    const uint64_t size = request.task->settings.files.split;
    const uint64_t count = grid_count_parts(request.task->grid, size);
    family->width = snprintf(NULL, 0, "%" PRIu64, count);

    struct error obstacle;
    if (!leftovers_check(family, count, 0, &request.policy, &obstacle))
        request.obstacle = &obstacle;

    /* The first part goes to the shard that the whole result would. */
    const uint64_t shards = MAX(pass->options->shard_count, 1);
    const uint64_t shard = pass->options->shard;
    const uint64_t first_shard = file->result_id % shards;
    const uint64_t first_own =
        shard >= first_shard ? shard - first_shard : shards - first_shard + shard;
    for (uint64_t index = first_own; index < count; index += MIN(shards, count)) {
        request.rows = grid_slice_of(request.rows.cursor, index, size);
        char *path = family_name_part(family, index + 1);
        make_result(pass, file, request, path, made, is_current);
        free(path);
        /* New sheets must not be mixed with the old. */
        if (made->has_failed && request.task->settings.marking.is_handout)
            break;
    }
    if (!*is_current || pass->options->result.dry_run || shard != first_shard)
        return;
    char *warning = leftovers_remove(family, count, 0, &request.policy);
    if (warning && made->status == OUTCOME_DONE)
        pass->observer->warn(pass->observer->context, warning);
    free(warning);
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
        table_make(&pass->plan, index, pass->options->result, &outcome);

    const struct attempt_result made = {
        .status = outcome.status,
        .look_again = INFINITY,
        .has_failed = outcome.status == OUTCOME_FAILED,
        .may_pass = outcome.status == OUTCOME_FAILED && outcome.error.system_code != 0,
    };
    conclude(pass, &outcome, 0);
    return made;
}

static struct attempt_result make_results(struct pass *pass, size_t index)
{
    struct planned_file *file = &pass->plan.files.items[index];
    const struct task *task = &pass->job->tasks[file->task];
    const char *result = file->outputs[OUTPUT_RESULT];
    struct guard guard = {.plan = &pass->plan, .file = index};
    struct request request = {
        .task = task,
        .policy = guard_policy(&guard, pass->options->result.no_state),
        .clocks = &pass->clocks,
        .scores = file->outputs[OUTPUT_SCORES],
        .was_regular = file->was_regular,
    };
    struct family family = {0};
    if (task->settings.files.split > 0) {
        family = family_of(result);
        family.has_siblings = find_input_placeholder(task->outputs[OUTPUT_RESULT]->text) != NULL;
        request.family = &family;
    }
    partial_scores_clear(&file->partial);
    if (pass->plan.tasks[file->task].table != NO_FILE)
        request.partial = &file->partial;
    if (file->input)
        request.dir = path_set_dir(file->set, file->input);
    if (has_questions(&task->settings))
        request.questions = plan_find_questions(&pass->plan, file->task);
    struct grid_cursor cursor = {.walk.grid = task->grid};
    if (task->grid)
        request.rows = grid_slice_of(&cursor, 0, task->grid->row_count);

    struct attempt_result made = {.status = OUTCOME_SKIPPED, .look_again = INFINITY};
    bool is_current = true;
    if (request.family && task->grid)
        make_parts(pass, file, request, &family, &made, &is_current);
    else if (is_in_shard(pass->options, file->result_id))
        make_result(pass, file, request, result, &made, &is_current);
    else
        return made;
    struct error error;
    if (is_current && has_note(pass, file) &&
        !note_remove(request.policy, file->outputs[OUTPUT_FAILURE_NOTE], &error))
        pass->observer->warn(pass->observer->context, error.message);
    return made;
}

struct attempt_result pass_make(struct pass *pass, size_t index)
{
    const bool is_table = plan_is_table(&pass->plan, index);
    const struct attempt_result made =
        is_table ? make_table(pass, index) : make_results(pass, index);
    plan_note_failure(&pass->plan, index, made.has_failed);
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

static void make_file(struct pass *pass, size_t index)
{
    const struct attempt_result made = pass_make(pass, index);
    pass->plan.files.items[index].pending = made.status == OUTCOME_PLANNED;
}

/* One of several shards has all the inputs only if there is just one, and that is its own. */
static bool has_all_inputs(const struct pass *pass, size_t table)
{
    const struct plan *plan = &pass->plan;
    if (pass->options->shard_count <= 1)
        return true;
    const size_t input = table + 1;
    return plan->files.count == input + 1 &&
           is_in_shard(pass->options, plan->files.items[input].result_id);
}

static void run_task(struct pass *pass, size_t task)
{
    struct plan *plan = &pass->plan;
    const size_t first = plan->files.count;
    pass_list_task(pass, task);
    for (size_t index = first; index < plan->files.count; index++)
        if (!plan_is_table(plan, index))
            make_file(pass, index);
    const size_t table = plan->tasks[task].table;
    if (table != NO_FILE && has_all_inputs(pass, table))
        make_file(pass, table);
    questions_release(&plan->tasks[task].questions);
}

void pass_run(struct pass *pass)
{
    struct plan *plan = &pass->plan;
    plan_init(plan, pass->job, pass->options->report);
    plan->foresees = pass->options->result.dry_run;
    for (size_t task = 0; task < pass->job->task_count; task++)
        run_task(pass, task);
    pass_sweep(pass);
    plan_clear(plan);
    file_clocks_clear(&pass->clocks);
}
