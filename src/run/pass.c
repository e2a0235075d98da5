#include "run/pass.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/path.h"
#include "run/plan.h"
#include "store/state.h"

/* How long after it has settled an input still counts as a new arrival. */
#define ARRIVAL_SECONDS 2.0

/* The cause under which a failure is remembered if trying again is no use. */
#define HOPELESS ""

struct pass {
    struct engine *engine;
    const struct pass_options *options;
    const struct pass_observer *observer;
    struct plan plan;
    struct map failures;
    const struct task *warned; /* the last task whose warnings were given */
    double next_look;          /* on the steady clock */
};

/* Carries a failure over to the next pass, and tells whether the last one had it too. */
static bool remember(struct pass *pass, const struct planned_file *file, const char *cause,
                     bool only_if_known)
{
    const struct map *before = pass->options->failures;
    if (!before || (only_if_known && before->count == 0))
        return false;
    char *key = string_format("%s\n%s\n%s", file->input ? file->input : "", file->output, cause);
    const uint64_t *version = map_find(before, text_of(key));
    const bool known = version && *version == file->input_version;
    if (known || !only_if_known)
        map_put(&pass->failures, text_of(key), file->input_version);
    free(key);
    return known;
}

static void skip(struct outcome *outcome, const char *reason)
{
    outcome_clear(outcome);
    outcome->status = OUTCOME_SKIPPED;
    outcome->skip_reason = reason;
}

static void conclude(struct pass *pass, const struct planned_file *file, struct outcome *outcome)
{
    if (outcome->status == OUTCOME_FAILED && remember(pass, file, outcome->error.message, false))
        skip(outcome, "it has failed in this way before");
    pass->observer->end(pass->observer->context, outcome);
    outcome_clear(outcome);
}

static void make_result(struct pass *pass, const struct task *task, const struct planned_file *file,
                        struct outcome *outcome)
{
    /* What the system refused may work next time. A fault in the input stays until that changes. */
    if (remember(pass, file, HOPELESS, true)) {
        skip(outcome, "it has failed before");
        return;
    }
    struct result_options options = pass->options->result;
    options.was_regular = file->was_regular;
    if (file->maker != NO_MAKER)
        options.settle = 0; /* our own results appear whole */
    pass->observer->begin(pass->observer->context, outcome);
    const double wait = attempt_make(pass->engine, task, options, outcome);
    if (outcome->status != OUTCOME_SKIPPED && pass->warned != task) {
        pass->warned = task;
        FOR_EACH(warning, task->warnings)
            outcome_say(outcome, MESSAGE_WARNING, 0, "%s", *warning);
    }
    pass->next_look = fmin(pass->next_look, clock_steady() + wait);
    if (outcome->status == OUTCOME_FAILED && outcome->error.system_code == 0)
        remember(pass, file, HOPELESS, false);
}

static bool is_patient(const struct result_options *options)
{
    return options->update || options->settle > 0;
}

static void run_file(struct pass *pass, const struct task *task, struct planned_file *file)
{
    struct outcome outcome = {
        .input = file->input, .output = file->output, .status = OUTCOME_FAILED};
    const bool is_made = file->maker != NO_MAKER;
    if (file->clash)
        error_set(&outcome.error, NOWHERE, "%s", file->clash);
    else if (is_made && pass->plan.files.items[file->maker].pending)
        outcome.status = OUTCOME_PLANNED;
    else if (is_made && file->input_version == 0 && is_patient(&pass->options->result))
        skip(&outcome, "an earlier task has yet to make it");
    else
        make_result(pass, task, file, &outcome);
    file->pending = outcome.status == OUTCOME_PLANNED;
    conclude(pass, file, &outcome);
}

static bool check_empty_glob(const struct pass *pass, const struct path_set *input,
                             struct error *error)
{
    if (is_patient(&pass->options->result) && paths_is_fed(&pass->plan.paths, input))
        return true;
    const char *folder = path_or_dot(input->folder);
    if (access(folder, F_OK) != 0)
        return fail_system(error, "cannot read the folder %s", folder);
    return pass->options->result.update || fail(error, "no file matches");
}

static bool is_in_shard(const struct pass_options *options, const struct planned_file *file)
{
    return options->shard_count == 0 ||
           text_hash(text_of(file->given_output)) % options->shard_count == options->shard;
}

static void run_task(struct pass *pass, const struct job *job, size_t task,
                     const struct path_set *input)
{
    struct plan *plan = &pass->plan;
    const size_t first = plan->files.count;
    const struct planned_file whole = {input ? input->shown : NULL,
                                       .output = plan->paths.outputs.sets.items[task].shown};
    struct outcome failure = {whole.input, whole.output, OUTCOME_FAILED};
    if (!plan_add(plan, task, input, &failure.error) ||
        (input && plan->files.count == first && !check_empty_glob(pass, input, &failure.error)))
        conclude(pass, &whole, &failure);

    /* In a daemon, new arrivals go first, and do not wait behind thousands of current results. */
    const double arrived =
        pass->options->failures
            ? clock_read(CLOCK_REALTIME) - pass->options->result.settle - ARRIVAL_SECONDS
            : INFINITY;
    for (int round = 0; round < 2; round++) {
        for (size_t i = first; i < plan->files.count; i++) {
            struct planned_file *file = &plan->files.items[i];
            if ((file->input_changed > arrived) == (round == 0) && is_in_shard(pass->options, file))
                run_file(pass, &job->tasks[task], file);
        }
    }
}

static void sweep_once(struct map *swept, const char *canonical)
{
    char *folder = path_folder(canonical);
    if (*folder && !map_find(swept, text_of(folder))) {
        map_put(swept, text_of(folder), 0);
        state_sweep(folder);
    }
    free(folder);
}

static void sweep(const struct plan *plan)
{
    struct map swept = {0};
    FOR_EACH(output, plan->paths.outputs.sets)
        sweep_once(&swept, output->anchor);
    FOR_EACH(file, plan->files)
        sweep_once(&swept, file->canonical_output);
    map_clear(&swept);
}

bool pass_check(const struct job *job, const struct pass_options *options, struct error *error)
{
    struct plan plan;
    plan_init(&plan, job, options->report);
    bool valid =
        plan_check(&plan, error) &&
        (!options->report || paths_check_spelling(&plan.paths, "", options->report, error));
    FOR_EACH(input, plan.paths.inputs.sets)
        if (valid && options->shard_count > 0 && paths_is_fed(&plan.paths, input))
            valid = fail_at(error, job->tasks[input->task].position,
                            "--shard cannot split a job in which a task reads another's result");
    plan_clear(&plan);
    for (const struct task *task = job->tasks; valid && task < job->tasks + job->task_count; task++)
        if (options->result.files_only &&
            (path_is_standard(task->output) || (task->input && path_is_standard(task->input))))
            valid =
                fail_at(error, task->position, "watch needs files, not standard input or output");
    return valid;
}

double pass_run(struct engine *engine, const struct job *job, const struct pass_options *options,
                const struct pass_observer *observer)
{
    struct pass pass = {engine, options, observer, .next_look = INFINITY};
    plan_init(&pass.plan, job, options->report);
    const struct path_set *input = pass.plan.paths.inputs.sets.items;
    for (size_t task = 0; task < job->task_count; task++)
        run_task(&pass, job, task, job->tasks[task].input ? input++ : NULL);
    /* Sweeping takes locks for a moment, and a shard that met one would skip its own result. */
    if (!options->result.dry_run && options->shard_count == 0)
        sweep(&pass.plan);
    plan_clear(&pass.plan);
    if (options->failures) {
        map_clear(options->failures);
        *options->failures = pass.failures;
    }
    return pass.next_look - clock_steady();
}
