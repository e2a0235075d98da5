#include "run/overwrite_policy.h"

#include "run/destinations.h"
#include "run/handouts.h"

static bool has_parts(const struct path_set *output, size_t task)
{
    (void)task;
    return output->has_parts;
}

static const char *name_of(const struct plan *plan, size_t index)
{
    const struct planned_file *file = &plan->files.items[index];
    if (plan_is_table(plan, index))
        return "the scores";
    return file->input ? file->input : "a grid";
}

/*
 * Parts are known only as they are made, so the plan cannot claim their names as it does others'.
 * Whoever has a file there already keeps it.
 */
static bool check_rivals(const struct guard *guard, const struct target *target,
                         const char *canonical, struct error *error)
{
    const struct plan *plan = guard->plan;
    const uint64_t holder = target->found.family;
    if (target->family != 0 && target->family == holder)
        return true;
    const uint64_t *rival = destinations_find_family(plan, holder, canonical);
    if (rival && *rival == guard->file && target->family != 0)
        return true;
    if (!rival && target->family != 0)
        rival = map_find(&plan->by_output, text_of(canonical));
    if (rival)
        return fail(error,
                    "%.400s would also be a result of %.400s; give parts a folder of their own",
                    target->path, name_of(plan, *rival));
    /* Its input may have been moved away since. */
    if (target->family == 0 && holder != 0 &&
        path_sets_find(&plan->paths.outputs, canonical, has_parts, 0))
        return fail(error, "%.400s is a part of another result; give parts a folder of their own",
                    target->path);
    return true;
}

static bool permits(void *context, const struct target *target, struct error *error)
{
    const struct guard *guard = context;
    struct plan *plan = guard->plan;
    const size_t task = plan->files.items[guard->file].task;
    const char *canonical = paths_canonical(&plan->paths, target->path);
    if (plan_needs(plan, task, canonical))
        return fail(error, "its result %s would overwrite an input, the job or the report",
                    target->path);
    return check_rivals(guard, target, canonical, error);
}

/* As a task may that lacks only `handout`. Looking into every result would slow small inputs. */
static bool may_meet_handouts(const struct task *task)
{
    return task->settings.marking.is_handout || task->grid || task->settings.files.split > 0;
}

struct overwrite_policy guard_policy(struct guard *guard, bool keeps_no_state)
{
    const struct plan *plan = guard->plan;
    const struct planned_file *file = &plan->files.items[guard->file];
    const struct task *task = &plan->paths.job->tasks[file->task];
    return (struct overwrite_policy){
        .permits = permits,
        .context = guard,
        .check_loss = may_meet_handouts(task) ? handouts_check_loss : NULL,
        .keeps_no_state = keeps_no_state,
        .settings = task->fingerprint,
        .backups = &guard->plan->backups,
    };
}
