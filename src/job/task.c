#include "job/task.h"

#include "base/path.h"
#include "job/task_reader.h"

static void name_required_columns(struct task *task, struct pool *pool)
{
    struct text *names = pool_zeroed(pool, MAX_PARAMETERS, sizeof *names);
    task->names.at = names;
    for (int i = 0; task->puzzle->parameters[i].name; i++)
        if (topic_needs(task->request.topics, i))
            names[task->names.count++] = text_of(task->puzzle->parameters[i].name);
}

/* Columns that the job itself names can be checked before any file is opened. */
static bool check_own_columns(struct task_reader *reader, struct error *error)
{
    struct task *task = reader->task;
    const struct position position = reader->headless->position;
    if (task->names.count == 0) {
        if (!task->puzzle)
            return fail_at(error, position, "mixed rows need named columns, one of them puzzle");
        name_required_columns(task, reader->pool);
    }
    struct layout layout;
    struct error mismatch;
    return layout_match(&layout, &task->request, task->names, ',', &mismatch) ||
           fail_at(error, position, "%s: %.900s", task->grid ? "grid" : "without a header",
                   mismatch.message);
}

static bool check_whole_task(struct task_reader *reader, struct error *error)
{
    const struct task *task = reader->task;
    if (!task->input && !task->grid)
        return fail_at(error, task->position, "the task needs an input or a grid");
    if (!task->output)
        return fail_at(error, task->position, "the task needs an output");
    if (strstr(task->output, STEM) && (!task->input || path_is_standard(task->input)))
        return fail_at(error, task->output_position,
                       STEM " needs an input file to take its name from");
    return !reader->headless || check_own_columns(reader, error);
}

bool task_read(struct task *task, const struct node *map, struct pool *pool, struct error *error)
{
    *task = (struct task){
        .position = map->position,
        .answer_count = 1,
        .precision = DEFAULT_PRECISION,
        .max_steps = DEFAULT_MAX_STEPS,
        .tolerance = "1e-5",
        .source = FROM_TABLE,
        .writer = {dialects[0], .escape_formulas = true},
    };
    const char *names[COUNT_OF(task_keys)];
    const struct node *values[COUNT_OF(task_keys)];
    for (size_t i = 0; i < COUNT_OF(task_keys); i++)
        names[i] = task_keys[i].name;
    if (!node_map(map, "a task", "{puzzle: new21, input: in.csv, output: out.csv}", error) ||
        !node_fields(map, names, values, error))
        return false;
    if (!values[0])
        return fail_at(error, map->position, "the task needs a puzzle");

    struct task_reader reader = {.task = task, .pool = pool};
    for (size_t i = 0; names[i]; i++) {
        const struct task_key *key = &task_keys[i];
        if (!values[i])
            continue;
        if (key->not_for & task->source)
            return fail_at(error, values[i]->position, "%s does not go with %s", key->name,
                           task->grid ? "grid" : "format: judge");
        if (!key->read(&reader, key->name, values[i], error))
            return false;
        if (strcmp(key->name, "input") != 0 && strcmp(key->name, "output") != 0)
            task->fingerprint =
                node_hash(values[i], task->fingerprint ^ text_hash(text_of(key->name)));
    }
    return check_whole_task(&reader, error);
}
