#include "run/plan.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/pattern.h"
#include "store/family.h"

#define FORMAT(plan, ...) pool_adopt(&(plan)->paths.pool, string_format(__VA_ARGS__))

static const char *reserve(struct plan *plan, size_t task, const char *path)
{
    const char *canonical = paths_canonical(&plan->paths, path);
    const uint64_t *first = map_find(&plan->reserved, text_of(canonical));
    if (!first || task < *first)
        map_put(&plan->reserved, text_of(canonical), task);
    return canonical;
}

void plan_init(struct plan *plan, const struct job *job, const char *report)
{
    *plan = (struct plan){0};
    paths_init(&plan->paths, job);
    if (job->path)
        reserve(plan, 0, job->path);
    if (report)
        plan->report = reserve(plan, 0, report);
    plan->tasks = pool_zeroed(&plan->paths.pool, job->task_count, sizeof *plan->tasks);
    for (size_t i = 0; i < job->task_count; i++)
        plan->tasks[i].table = NO_FILE;
}

void plan_clear(struct plan *plan)
{
    for (size_t i = 0; plan->tasks && i < plan->paths.job->task_count; i++)
        questions_clear(&plan->tasks[i].questions);
    paths_clear(&plan->paths);
    FOR_EACH(file, plan->files)
        share_clear(&file->share);
    free(plan->files.items);
    free(plan->failed.items);
    map_clear(&plan->by_input);
    map_clear(&plan->by_output);
    map_clear(&plan->by_family);
    map_clear(&plan->reserved);
    backups_clear(&plan->backups);
}

static bool would_read(const struct path_set *input, size_t task)
{
    return input->task <= task;
}

bool plan_needs(const struct plan *plan, size_t task, const char *canonical)
{
    const uint64_t *first_task = map_find(&plan->reserved, text_of(canonical));
    if (first_task && *first_task <= task)
        return true;
    return path_sets_find(&plan->paths.inputs, canonical, would_read, task) != NULL;
}

static bool is_not_by_stem(const struct path_set *output, size_t task)
{
    (void)task;
    return !output->pattern || output->has_parts;
}

static bool is_another_s_for_sure(const struct path_set *output, size_t task)
{
    return output->task != task && is_not_by_stem(output, task);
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
    return file->set && strstr(output, PART) && strstr(file->input + file->set->fixed_size, PART);
}

/* Returns the output in canonical spelling. */
static const char *name_output(struct plan *plan, struct planned_file *file, int role)
{
    struct paths *paths = &plan->paths;
    const char *output = paths->job->tasks[file->task].outputs[role]->text;
    const char *given = paths_fill(paths, output, file->input, file->set);
    const char *path = paths_locate(paths, given);
    const char *canonical = paths_canonical(paths, path);
    const struct path_set *input = NULL;
    if (!strstr(output, PART))
        input = path_sets_find(&paths->inputs, canonical, would_read, file->task);
    if (leaves_its_place(file, output, given))
        file->clash = FORMAT(
            plan, "its name would put its result outside its place, at %.400s; rename it", path);
    else if (input)
        file->clash =
            FORMAT(plan, "its result %.400s would overwrite, or be read as, the input %.400s", path,
                   input->shown);

    file->outputs[role] = path;
    file->canonical[role] = canonical;
    if (role == OUTPUT_RESULT)
        file->result_id = text_hash(text_of(given));
    return canonical;
}

/* Something of the job's that one of the parts could be called, or NULL. */
static const char *find_taken_name(const struct plan *plan, const struct path_set *parts,
                                   const char *job)
{
    const struct path_set *other = path_sets_find_overlap(&plan->paths.inputs, parts, would_read);
    if (!other)
        other = path_sets_find_overlap(&plan->paths.outputs, parts, is_not_by_stem);
    if (other)
        return other->shown;
    if (path_set_has(parts, job))
        return job;
    if (plan->report && path_set_has(parts, plan->report))
        return plan->report;
    return NULL;
}

/* Parts are too many to check one by one, so no name that they could have may be taken. */
static bool check_parts(const struct plan *plan, const struct path_set *parts, const char *job,
                        struct error *error)
{
    const char *taken = find_taken_name(plan, parts, job);
    if (taken)
        return fail(error, "a part of %.400s could have the same name as %.400s", parts->shown,
                    taken);
    return true;
}

/* Tries an output with a typical input. The real ones are checked as they turn up. */
static bool check_output(struct plan *plan, struct planned_file *file, int role,
                         const struct path_set *set, const char *job, struct error *error)
{
    const char *given = plan->paths.job->tasks[file->task].outputs[role]->text;
    const char *canonical = name_output(plan, file, role);
    if (strcmp(canonical, job) == 0)
        return fail(error, "the output would overwrite the job");
    if (file->clash)
        return fail(error, "%s", file->clash);
    if (plan->report && strcmp(canonical, plan->report) == 0)
        return fail(error, "the report %.400s is this task's output", plan->report);
    const uint64_t *rival = map_find(&plan->by_output, text_of(canonical));
    if (rival && *rival == file->task)
        return fail(error, "the task has the same output twice, %.400s", given);
    if (rival)
        return fail(error, "tasks %zu and %zu have the same output, %.400s", (size_t)*rival + 1,
                    file->task + 1, given);
    map_put(&plan->by_output, text_of(canonical), file->task);
    if (!paths_check_spelling(&plan->paths, plan->paths.job->folder, given, error))
        return false;
    if (set->has_parts)
        return check_parts(plan, set, job, error);
    return true;
}

static const char *typical_file(struct plan *plan, const struct path_set *input)
{
    if (!input->glob)
        return input->shown;
    const char *example = pool_adopt(&plan->paths.pool, pattern_example(input->glob));
    return FORMAT(plan, "%s%s", input->folder, example);
}

static bool check_input(struct plan *plan, const struct path_set *input, struct error *error)
{
    if (path_is_standard(input->anchor) && input->earlier != NO_SET)
        /* NOLINTNEXTLINE(*.NullDereference): there is an earlier one */
        return fail(error, "tasks %zu and %zu both read standard input",
                    plan->paths.inputs.sets.items[input->earlier].task + 1, input->task + 1);
    if (plan->report && *plan->report == '/' && path_set_has(input, plan->report))
        return fail(error, "the report %.400s is this task's input", plan->report);
    return true;
}

/* `*next_output` is the task's first set of outputs, and is moved past its last. */
static bool check_task(struct plan *plan, size_t index, const struct path_set **next_output,
                       const char *job, struct error *error)
{
    const struct paths *paths = &plan->paths;
    const struct task *task = &paths->job->tasks[index];
    const struct task_sets sets = paths->of_tasks[index];
    struct planned_file file = {.task = index};
    if (task->input_count > 0) {
        file.set = &paths->inputs.sets.items[sets.first];
        file.input = typical_file(plan, file.set);
    }

    for (int role = 0; role < OUTPUT_ROLES; role++) {
        if (!task->outputs[role])
            continue;
        if (!check_output(plan, &file, role, *next_output, job, error)) {
            error->position = task->outputs[role]->position;
            return false;
        }
        *next_output += 1;
    }
    for (size_t i = sets.first_of_questions; i < sets.end; i++) {
        if (!check_input(plan, &paths->inputs.sets.items[i], error)) {
            error->position = task->position;
            return false;
        }
    }
    return true;
}

bool plan_check(struct plan *plan, struct error *error)
{
    const struct job *job = plan->paths.job;
    const char *job_file = job->path ? paths_canonical(&plan->paths, job->path) : "";
    if (plan->report && strcmp(plan->report, job_file) == 0)
        return fail(error, "the report %.400s is the job", plan->report);
    const struct path_set *next_output = plan->paths.outputs.sets.items;
    for (size_t index = 0; index < job->task_count; index++)
        if (!check_task(plan, index, &next_output, job_file, error))
            return false;
    return true;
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
    file->clash =
        FORMAT(plan, "%s would also be the result of %s; each input needs an output of its own, %s",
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

const uint64_t *plan_find_family(const struct plan *plan, uint64_t id, const char *canonical)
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
    const struct text canonical = text_of(name_output(plan, file, role));
    const char *output = file->outputs[role];
    if (path_is_standard(output) || file->clash)
        return;
    const struct path_set *owner =
        path_sets_find(&plan->paths.outputs, canonical.bytes, is_another_s_for_sure, file->task);
    const uint64_t *rival = map_find(&plan->by_output, canonical);
    if (owner) {
        file->clash = FORMAT(plan, "%s is the result of task %zu", output, owner->task + 1);
    } else if (map_find(&plan->reserved, canonical)) {
        file->clash =
            FORMAT(plan, "its result %s would overwrite an input, the job or the report", output);
    } else if (rival && plan_is_table(plan, *rival)) {
        file->clash = FORMAT(plan, "its result %s would overwrite the table of scores", output);
    } else if (rival) {
        /* Within a task neither has the better right. An earlier task's file keeps its own. */
        note_shared_result(plan, file, output, plan->files.items[*rival].input);
        if (plan->files.items[*rival].task >= file->task)
            note_shared_result(plan, &plan->files.items[*rival], output, file->input);
    } else {
        map_put(&plan->by_output, canonical, index);
        if (role == OUTPUT_RESULT && strstr(canonical.bytes, PART))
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

static void claim_outputs(struct plan *plan, size_t first)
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

/* Folders are no match for a glob, and nor are pipes, which could block a daemon for ever. */
bool plan_look(struct plan *plan, struct planned_file *file)
{
    if (!file->input)
        return true;
    struct stat status;
    bool found = lstat(file->input, &status) == 0;
    if (found && S_ISLNK(status.st_mode)) {
        reserve(plan, file->task, file->input); /* no glob's pattern would tell where it leads */
        found = stat(file->input, &status) == 0;
    }
    const bool is_missing = !found && (errno == ENOENT || errno == ENOTDIR);
    file->input_version = found ? file_version(&status) : 0;
    file->size = found ? (uint64_t)status.st_size : 0;
    file->was_regular = found && S_ISREG(status.st_mode) && !path_is_standard(file->input);
    if (file->set->glob)
        file->has_gone = found ? !file->was_regular : is_missing;
    return !file->has_gone;
}

/* Its folder may be a link that a wildcard matched, and then no pattern tells where it lies. */
static void reserve_if_linked(struct plan *plan, const struct planned_file *file)
{
    const struct path_set *set = file->set;
    if (set->glob && strchr(set->glob, '/') &&
        !path_set_has(set, paths_canonical(&plan->paths, file->input)))
        reserve(plan, file->task, file->input);
}

static size_t find_maker(struct plan *plan, const struct planned_file *file)
{
    if (file->task == 0)
        return NO_FILE;
    const uint64_t *maker =
        map_find(&plan->by_output, text_of(paths_canonical(&plan->paths, file->input)));
    if (maker && plan->files.items[*maker].task < file->task)
        return *maker;
    return NO_FILE;
}

/*
 * True for an earlier task's result whose input has gone. A file with no stamp is the user's, and
 * one that has changed since its stamp may be either, so it gets a clash.
 */
static bool is_orphan(struct plan *plan, struct planned_file *file)
{
    if (file->task == 0 || file->maker != NO_FILE)
        return false;
    const char *canonical = paths_canonical(&plan->paths, file->input);
    const struct path_set *output =
        path_sets_find(&plan->paths.outputs, canonical, path_set_is_earlier, file->task);
    if (!output)
        return false;
    struct state state;
    state_init(&state, canonical);
    const struct finding found = state_find(&state);
    state_clear(&state);
    if (!found.is_stamped || plan_find_family(plan, found.family, canonical))
        return false;

    /* Its input may only be out of sight. */
    if (plan->tasks[output->task].is_incomplete)
        plan->tasks[file->task].is_incomplete = true;
    if (found.is_untouched && file->set->glob)
        return true;
    file->clash =
        "a result lay here whose input has gone; delete this file, or rename it if it is an input";
    return false;
}

static struct text input_key(struct buffer *key, const struct path_set *set, const char *path)
{
    buffer_format(key, "%zu %s", set->task, path);
    return buffer_text(key);
}

static size_t find_file(const struct plan *plan, const struct path_set *set, const char *path)
{
    struct buffer key = {0};
    const uint64_t *index = map_find(&plan->by_input, input_key(&key, set, path));
    buffer_clear(&key);
    return index ? *index : NO_FILE;
}

static size_t append_file(struct plan *plan, const struct path_set *set, const char *path,
                          bool is_foreseen)
{
    struct planned_file file = {.task = set->task, .set = set, .input = path};
    if (!plan_look(plan, &file) && !is_foreseen)
        return NO_FILE;
    file.input = FORMAT(plan, "%s", path);
    file.maker = find_maker(plan, &file);
    if (is_orphan(plan, &file))
        return NO_FILE;
    reserve_if_linked(plan, &file);
    const size_t index = plan->files.count;
    struct buffer key = {0};
    map_put(&plan->by_input, input_key(&key, set, path), index);
    buffer_clear(&key);
    ARRAY_PUSH(plan->files, file);
    return index;
}

static size_t add_file(struct plan *plan, const struct path_set *set, const char *path,
                       bool is_foreseen)
{
    const size_t known = find_file(plan, set, path);
    if (known != NO_FILE)
        return known;
    if (path_set_passes_over(set, path))
        return NO_FILE;
    return append_file(plan, set, path, is_foreseen);
}

struct listing {
    struct plan *plan;
    const struct path_set *input;
    size_t count;
};

static void add_match(void *context, const char *path)
{
    struct listing *listing = context;
    if (add_file(listing->plan, listing->input, path, false) != NO_FILE)
        listing->count++;
}

/* Adds the results that the files before `end` would make, and that the glob would then match. */
static void add_foreseen(struct listing *listing, size_t end)
{
    struct plan *plan = listing->plan;
    const struct path_set *input = listing->input;
    for (size_t i = 0; i < end; i++) {
        const struct planned_file *earlier = &plan->files.items[i];
        const enum output_role role = plan_main_output(plan, i);
        const char *result = earlier->canonical[role];
        if (!earlier->pending || earlier->task >= input->task || !path_set_has(input, result))
            continue;
        if (access(earlier->outputs[role], F_OK) == 0)
            continue; /* the search has found it */
        const char *path = FORMAT(plan, "%s%s", input->folder, result + strlen(input->anchor));
        if (add_file(plan, input, path, true) != NO_FILE)
            listing->count++;
    }
}

bool plan_add_input(struct plan *plan, const struct path_set *input, size_t *count,
                    struct error *error)
{
    const size_t first = plan->files.count;
    struct listing listing = {.plan = plan, .input = input};
    bool readable = true;
    if (input->glob) {
        const struct pattern_visitor visitor = {.match = add_match, .context = &listing};
        readable = path_set_search(input, visitor, error);
        if (plan->foresees)
            add_foreseen(&listing, first);
    } else {
        add_match(&listing, input->shown);
    }
    *count = listing.count;
    claim_outputs(plan, first);
    return readable;
}

void plan_add_grid(struct plan *plan, size_t task)
{
    const uint64_t rough_size = plan->paths.job->tasks[task].grid->row_count * MAX_DIGITS;
    ARRAY_PUSH(plan->files,
               (struct planned_file){.task = task, .maker = NO_FILE, .size = rough_size});
    claim_outputs(plan, plan->files.count - 1);
}

void plan_add_table(struct plan *plan, size_t task)
{
    plan->tasks[task].table = plan->files.count;
    ARRAY_PUSH(plan->files, (struct planned_file){.task = task, .maker = NO_FILE});
    claim_outputs(plan, plan->files.count - 1);
}

size_t plan_find_or_add(struct plan *plan, const struct path_set *input, const char *path)
{
    const size_t first = plan->files.count;
    const size_t index = add_file(plan, input, path, false);
    claim_outputs(plan, first);
    return index;
}

static bool has_pending_file(const struct plan *plan, size_t task)
{
    FOR_EACH(file, plan->files)
        if (file->task == task && file->pending)
            return true;
    return false;
}

bool plan_awaits_questions(const struct plan *plan, size_t task)
{
    const struct paths *paths = &plan->paths;
    const struct task_sets sets = paths->of_tasks[task];
    for (size_t i = sets.first_of_questions; i < sets.first; i++) {
        const struct path_set *feeder = paths_find_feeder(paths, &paths->inputs.sets.items[i]);
        if (feeder && has_pending_file(plan, feeder->task))
            return true;
    }
    return false;
}

void plan_note_failure(struct plan *plan, size_t index, bool has_failed)
{
    struct planned_file *file = &plan->files.items[index];
    if (has_failed && !file->has_failed)
        ARRAY_PUSH(plan->failed, index);
    file->has_failed = has_failed;
}

static bool would_give(const struct plan *plan, size_t index, const struct path_set *questions)
{
    const struct planned_file *file = &plan->files.items[index];
    if (plan->paths.job->tasks[file->task].settings.files.split == 0)
        return path_set_has(questions, file->canonical[plan_main_output(plan, index)]);
    const struct path_set *feeder = paths_find_feeder(&plan->paths, questions);
    return feeder && feeder->task == file->task;
}

bool plan_check_questions(const struct plan *plan, size_t task, struct error *error)
{
    const struct task_sets sets = plan->paths.of_tasks[task];
    for (size_t i = sets.first_of_questions; i < sets.first; i++) {
        const struct path_set *questions = &plan->paths.inputs.sets.items[i];
        FOR_EACH(index, plan->failed) {
            const struct planned_file *file = &plan->files.items[*index];
            if (file->task < task && file->has_failed && !file->has_gone &&
                would_give(plan, *index, questions))
                return fail(error, "questions: task %zu failed to make %.400s", file->task + 1,
                            questions->shown);
        }
    }
    return true;
}

struct questions *plan_find_questions(struct plan *plan, size_t task)
{
    struct questions *questions = &plan->tasks[task].questions;
    if (questions->is_listed)
        return questions;
    questions_list(questions, &plan->paths, task);
    /* No glob's pattern would tell where a link among them leads. */
    FOR_EACH(file, questions->files)
        reserve(plan, task, file->path);
    return questions;
}
