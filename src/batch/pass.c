#include "batch/pass.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/path.h"
#include "batch/plan.h"
#include "batch/state.h"

/* In a remembered failure's lowest bit: the input itself is at fault, so a retry is no use. */
#define HOPELESS UINT64_C(1)

struct pass {
    struct engine *engine;
    const struct pass_options *options;
    const struct pass_observer *observer;
    struct plan plan;
    struct map failures;
    double next_look; /* on the steady clock */
};

/* One input's place in the memory of failures. */
struct history {
    char *key;
    uint64_t version;
    bool failed_before, hopeless;
};

static struct history recall(const struct pass *pass, const struct outcome *outcome)
{
    struct history history = {0};
    if (!pass->options->failures)
        return history;
    struct stat status;
    history.key = string_format("%s\n%s", outcome->input ? outcome->input : "", outcome->output);
    if (outcome->input && stat(outcome->input, &status) == 0)
        history.version = file_version(&status) & ~HOPELESS;
    const uint64_t *known = map_find(pass->options->failures, history.key);
    history.failed_before = known && (*known & ~HOPELESS) == history.version;
    history.hopeless = history.failed_before && *known & HOPELESS;
    return history;
}

static void conclude(struct pass *pass, struct outcome *outcome, struct history history)
{
    if (outcome->status == OUTCOME_FAILED && history.key) {
        map_put(&pass->failures, history.key, history.version | history.hopeless);
        if (history.failed_before) {
            outcome_clear(outcome);
            outcome->status = OUTCOME_SKIPPED;
            outcome->skip_reason = "it has failed before";
        }
    }
    pass->observer->end(pass->observer->context, outcome);
    outcome_clear(outcome);
    free(history.key);
}

static bool is_in_shard(const struct pass_options *options, const char *given_output)
{
    return options->shard_count == 0 ||
           text_hash(text_of(given_output)) % options->shard_count == options->shard;
}

static void run_file(struct pass *pass, const struct task *task, const struct planned_file *file)
{
    struct result_options options = pass->options->result;
    struct outcome outcome = {
        .input = file->input, .output = file->output, .status = OUTCOME_FAILED};
    struct history history = recall(pass, &outcome);
    const bool unmade = file->made_earlier && access(file->input, F_OK) != 0;
    if (file->clash) {
        error_set(&outcome.error, (struct position){0}, "%s", file->clash);
    } else if (file->made_earlier && options.dry_run && (unmade || !options.update)) {
        outcome.status = OUTCOME_PLANNED;
    } else if (unmade && (options.update || options.settle > 0)) {
        outcome.status = OUTCOME_SKIPPED;
        outcome.skip_reason = "an earlier task has yet to make it";
    } else if (!history.hopeless) {
        /* Our own results appear whole, so they need no time to settle. */
        options.settle = file->made_earlier ? 0 : options.settle;
        pass->observer->begin(pass->observer->context, &outcome);
        const double wait = result_make(pass->engine, task, options, &outcome);
        pass->next_look = fmin(pass->next_look, clock_steady() + wait);
        history.hopeless = outcome.error.system_code == 0;
    }
    conclude(pass, &outcome, history);
}

static bool check_empty_glob(const struct pass *pass, size_t task, struct error *error)
{
    const struct result_options *options = &pass->options->result;
    const struct routes *routes = &pass->plan.routes;
    if ((options->update || options->settle > 0) && routes_is_fed(routes, task))
        return true;
    const char *folder = path_or_dot(routes->of_task[task].input_folder);
    if (access(folder, F_OK) != 0)
        return fail_system(error, "cannot read the folder %s", folder);
    return options->update || fail(error, "no file matches");
}

static void run_task(struct pass *pass, const struct job *job, size_t task)
{
    struct plan *plan = &pass->plan;
    const size_t first = plan->files.count;
    struct outcome failure = {
        .input = plan->routes.of_task[task].input,
        .output = routes_path(&plan->routes, job->tasks[task].output),
        .status = OUTCOME_FAILED,
    };
    if (!plan_add_task(plan, task, pass->options->result.dry_run, &failure.error) ||
        (plan->files.count == first && !check_empty_glob(pass, task, &failure.error)))
        conclude(pass, &failure, recall(pass, &failure));
    for (size_t i = first; i < plan->files.count; i++)
        if (is_in_shard(pass->options, plan->files.items[i].given_output))
            run_file(pass, &job->tasks[task], &plan->files.items[i]);
}

double pass_run(struct engine *engine, const struct job *job, const struct pass_options *options,
                const struct pass_observer *observer)
{
    struct pass pass = {engine, options, observer, .next_look = INFINITY};
    plan_init(&pass.plan, job);
    for (size_t task = 0; task < job->task_count; task++)
        run_task(&pass, job, task);
    plan_clear(&pass.plan);
    if (options->failures) {
        map_clear(options->failures);
        *options->failures = pass.failures;
    }
    return pass.next_look - clock_steady();
}
