#include "job/task.h"

#include "base/path.h"
#include "engine/columns.h"
#include "job/keys.h"

static const struct settings default_settings = {
    .answer_count = 1,
    .precision = {15},
    .max_steps = 1000000000,
    .tolerance = "1e-5",
    .write = {.escape_formulas = true},
};

static void name_needed_columns(struct settings *settings, struct pool *pool)
{
    const struct puzzle *puzzle = settings->puzzles->puzzle;
    struct text *names = pool_zeroed(pool, MAX_PARAMETERS, sizeof *names);
    settings->read.names.at = names;
    for (int i = 0; i < puzzle->parameter_count; i++) {
        settings->puzzles->parameters[i].has_field = puzzle->parameters[i].always_has_field;
        if (parameter_is_needed(settings->puzzles, i))
            names[settings->read.names.count++] = text_of(puzzle->parameters[i].name);
    }
}

/* Columns that the job itself names can be checked before any file is opened. */
static bool check_own_columns(struct task_reader *reader)
{
    struct settings *settings = reader->settings;
    if (settings->read.names.count == 0) {
        if (settings->puzzle_column)
            return fail_on(reader, reader->headless,
                           "mixed rows need named columns, one of them puzzle");
        name_needed_columns(settings, reader->pool);
    }
    struct columns columns;
    struct error mismatch;
    const bool matched = columns_match(&columns, settings, settings->read.names, false, &mismatch);
    columns_clear(&columns);
    return matched || fail_on(reader, reader->headless, "%s: %.900s",
                              settings->read.grid ? "grid" : "without a header", mismatch.message);
}

static bool check_whole_task(struct task_reader *reader)
{
    const struct task *task = reader->task;
    if (!task->input && !task->settings.read.grid)
        return fail_on(reader, task, "the task needs an input or a grid");
    if (!task->output)
        return fail_on(reader, task, "the task needs an output");
    if (strstr(task->output, STEM) && (!task->input || path_is_standard(task->input)))
        return fail_at(reader->error, task->output_position,
                       STEM " needs an input file to take its name from");
    reader->settings->stop_on_error |= !(task->settings.write.format->traits & WRITES_BAD_ROWS);
    if (reader->headless && !check_own_columns(reader))
        return false;
    warn_of_idle_keys(reader);
    return true;
}

static bool read_key(struct task_reader *reader, const struct node *value)
{
    const struct task_key *key = reader->key;
    const struct format *format = key->traits & READING_TRAITS ? reader->settings->read.format
                                                               : reader->settings->write.format;
    if (key->traits & ~format->traits)
        return fail_on(reader, value, "%s does not go with %s", key->name, format->name);
    if (!(key->uses & KEY_NAMES_FILE))
        reader->task->fingerprint =
            node_hash(value, reader->task->fingerprint ^ text_hash(text_of(key->name)));
    return key->read(reader, value);
}

static const char *key_name(size_t index)
{
    return task_keys[index].name;
}

bool task_read(struct task *task, const struct node *map, struct pool *pool, struct error *error)
{
    *task = (struct task){map->position, .settings = default_settings};
    task->settings.read.format = task->settings.write.format = formats[0];
    struct task_reader reader = {task, &task->settings, pool, error, map};
    if (!node_map(map, "a task", "{puzzle: new21, input: in.csv, output: out.csv}", error) ||
        !node_check_keys(map, key_name, error))
        return false;
    if (!node_find(map, "puzzle"))
        return fail_at(error, map->position, "the task needs a puzzle");
    for (reader.key = task_keys; reader.key->name; reader.key++) {
        const struct node *value = node_find(map, reader.key->name);
        if (value && !read_key(&reader, value))
            return false;
    }
    return check_whole_task(&reader);
}
