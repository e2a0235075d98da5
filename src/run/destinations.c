#include "run/destinations.h"

#include "base/path.h"
#include "store/family.h"

bool output_is_fixed(const struct path_set *output, size_t task)
{
    (void)task;
    return !output->pattern || output->has_parts;
}

static bool is_fixed_by_other_task(const struct path_set *output, size_t task)
{
    return output->task != task && output_is_fixed(output, task);
}

/* Names such as "..", which do not lead down. An empty one is among them. */
static size_t count_level_names(const char *path)
{
    size_t count = 0;
    for (;;) {
        const size_t size = strcspn(path, "/");
        if (size <= 2 && strspn(path, ".") == size)
            count++;
        if (!path[size])
            return count;
        path += size + 1;
    }
}

/* True if the input's name has done more to the output than fill its placeholders. */
static bool leaves_its_place(const struct planned_file *file, const char *output,
                             const char *filled)
{
    if (count_level_names(filled) > count_level_names(output) && strcmp(filled, "./-") != 0)
        return true;
    return file->set && has_part(output) && has_part(file->input + file->set->fixed_size);
}

const char *destination_name(struct plan *plan, struct planned_file *file, int role)
{
    struct paths *paths = &plan->paths;
    const char *output = paths->job->tasks[file->task].outputs[role]->text;
    const char *given = paths_fill(paths, output, file->input, file->set);
    const char *path = paths_locate(paths, given);
    const char *canonical = paths_canonical(paths, path);
    const struct path_set *input = NULL;
    if (!has_part(output))
        input = path_sets_find(&paths->inputs, canonical, path_set_is_no_later, file->task);
    if (leaves_its_place(file, output, given))
        file->clash = PLAN_FORMAT(
            plan, "its name would put its result outside its place, at %.400s; rename it", path);
    else if (input)
        file->clash =
            PLAN_FORMAT(plan, "its result %.400s would overwrite, or be read as, the input %.400s",
                        path, input->shown);

    file->outputs[role] = path;
    file->canonical[role] = canonical;
    if (role == OUTPUT_RESULT)
        file->result_id = text_hash(text_of(given));
    return canonical;
}

/* What would tell the results of two inputs apart. */
static const char *tell_apart(const char *a, const char *b)
{
    if (!a || !b || !text_equal(path_stem(a), path_stem(b)))
        return "as " STEM " may give";
    if (!text_equal(path_extension(a), path_extension(b)))
        return "as " EXTENSION " may give";
    if (!text_equal(text_between(a, path_name(a)), text_between(b, path_name(b))))
        return "as " DIR_NAME " may give";
    return "so rename one";
}

static void note_shared_result(struct plan *plan, struct planned_file *file, const char *output,
                               const char *other)
{
    file->clash = PLAN_FORMAT(
        plan, "%s would also be the result of %s; each input needs an output of its own, %s",
        output, other ? other : "a grid", tell_apart(file->input, other));
}

static uint64_t family_key(uint64_t id, struct text folder)
{
    return hash_combine(id, text_hash(folder));
}

/* Releases up to 1.3 stamped parts with the result's id. */
static void claim_family(struct plan *plan, size_t index)
{
    const struct planned_file *file = &plan->files.items[index];
    const struct family family = family_of(file->canonical[OUTPUT_RESULT]);
    const struct text folder = text_at(family.path, family.fixed_size);
    const uint64_t keys[] = {family_key(family.id, folder), family_key(file->result_id, folder)};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        map_put(&plan->by_family, BYTES_OF(keys[i]), index);
}

const uint64_t *destinations_find_family(const struct plan *plan, uint64_t id,
                                         const char *canonical)
{
    if (id == 0)
        return NULL;
    for (const char *slash = strchr(canonical, '/'); slash; slash = strchr(slash + 1, '/')) {
        const uint64_t key = family_key(id, text_between(canonical, slash + 1));
        const uint64_t *index = map_find(&plan->by_family, BYTES_OF(key));
        if (index)
            return index;
    }
    return NULL;
}

/* The failure note comes first, so a clash that is there after it is its own. */
static void claim_output(struct plan *plan, size_t index, int role)
{
    struct planned_file *file = &plan->files.items[index];
    const struct text canonical = text_of(destination_name(plan, file, role));
    const char *output = file->outputs[role];
    if (path_is_standard(output) || file->clash)
        return;
    const struct path_set *owner =
        path_sets_find(&plan->paths.outputs, canonical.bytes, is_fixed_by_other_task, file->task);
    const uint64_t *rival = map_find(&plan->by_output, canonical);
    if (owner) {
        file->clash = PLAN_FORMAT(plan, "%s is the result of task %zu", output, owner->task + 1);
    } else if (map_find(&plan->reserved, canonical)) {
        file->clash = PLAN_FORMAT(
            plan, "its result %s would overwrite an input, the job or the report", output);
    } else if (rival && plan_is_table(plan, *rival)) {
        file->clash =
            PLAN_FORMAT(plan, "its result %s would overwrite the table of scores", output);
    } else if (rival) {
        /* Within a task neither has the better right. An earlier task's file keeps its own. */
        note_shared_result(plan, file, output, plan->files.items[*rival].input);
        if (plan->files.items[*rival].task >= file->task)
            note_shared_result(plan, &plan->files.items[*rival], output, file->input);
    } else {
        map_put(&plan->by_output, canonical, index);
        if (role == OUTPUT_RESULT && has_part(canonical.bytes))
            claim_family(plan, index);
    }
}

/* Of a task's outputs, a shared table is the only one that its inputs do not have. */
static bool has_output(const struct plan *plan, size_t index, int role)
{
    const size_t task = plan->files.items[index].task;
    if (!plan->paths.job->tasks[task].outputs[role])
        return false;
    const bool is_shared = role == OUTPUT_SCORES && plan->paths.of_tasks[task].share_table;
    return is_shared == plan_is_table(plan, index);
}

void destinations_claim(struct plan *plan, size_t first)
{
    for (size_t index = first; index < plan->files.count; index++)
        for (int role = OUTPUT_ROLES - 1; role >= 0; role--) {
            struct planned_file *file = &plan->files.items[index];
            if (has_output(plan, index, role))
                claim_output(plan, index, role);
            if (role == OUTPUT_FAILURE_NOTE && file->clash)
                file->note_clashes = true;
        }
}
