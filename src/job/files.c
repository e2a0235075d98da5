#include "job/files.h"

#include <limits.h>
#include <strings.h>

#include "base/braces.h"
#include "base/path.h"

static bool check_path(struct task_reader *reader, const struct node *value)
{
    const char *path;
    if (!node_text(value, reader->key->name, &path, reader->error))
        return false;
    if (strpbrk(path, "\r\n"))
        return fail_on(reader, value, "%s holds a line end; write it on one line, with no | or >",
                       reader->key->name);
    if (text_starts_with(text_of(path), TEXT("~/")))
        return fail_on(reader, value, "%s: only a shell knows ~; write the folder out",
                       reader->key->name);
    return true;
}

static bool check_input_path(struct task_reader *reader, const struct node *value)
{
    if (!check_path(reader, value))
        return false;
    if (strlen(value->text) >= PATH_MAX)
        return fail_on(reader, value, "%s: a path has at most %d bytes", reader->key->name,
                       PATH_MAX - 1);
    struct alternatives alternatives = {0};
    const bool fits = braces_expand(value->text, &alternatives);
    alternatives_clear(&alternatives);
    if (!fits)
        return fail_on(reader, value, "%s: its braces give more than %d paths", reader->key->name,
                       MAX_ALTERNATIVES);
    return true;
}

bool read_input(struct task_reader *reader, const struct node *value)
{
    struct task *task = reader->task;
    const struct nodes inputs = node_items(value);
    task->inputs = inputs.at;
    task->input_count = inputs.count;
    for (size_t i = 0; i < task->input_count; i++)
        if (!check_input_path(reader, &task->inputs[i]))
            return false;
    return true;
}

bool read_questions(struct task_reader *reader, const struct node *value)
{
    const struct nodes paths = node_items(value);
    if (paths.count == 0)
        return fail_on(reader, value, "questions is empty");
    for (size_t i = 0; i < paths.count; i++) {
        if (!check_input_path(reader, &paths.at[i]))
            return false;
        if (path_is_standard(paths.at[i].text))
            return fail_on(reader, &paths.at[i], "questions must be files");
    }
    reader->task->questions = paths;
    reader->settings->marking.has_questions = true;
    return true;
}

bool read_roster(struct task_reader *reader, const struct node *value)
{
    if (!has_questions(reader->settings))
        return fail_on(reader, value, "roster needs questions");
    if (reader->settings->scores_by.count == 0)
        return fail_on(reader, value, "roster needs scores_by, to name the column of the person");
    if (!check_input_path(reader, value))
        return false;
    if (path_is_standard(value->text))
        return fail_on(reader, value, "roster must be a file");
    reader->task->roster = value;
    reader->settings->marking.has_roster = true;
    return true;
}

static bool read_output_path(struct task_reader *reader, const struct node *value,
                             enum output_role role)
{
    const char *key = reader->key->name;
    reader->task->outputs[role] = value;
    if (!check_path(reader, value))
        return false;
    if (node_is_null(value))
        return fail_on(reader, value, "%s: %s means no value in YAML; name a file", key,
                       value->text);
    if (role != OUTPUT_RESULT && has_part(value->text))
        return fail_on(reader, value, "%s is one file for the whole input, so it has no " PART,
                       key);
    if (!*path_name(value->text))
        return fail_on(reader, value, "%s names a folder; add a file's name, or " STEM ".csv", key);
    return true;
}

bool read_output(struct task_reader *reader, const struct node *value)
{
    return read_output_path(reader, value, OUTPUT_RESULT);
}

bool read_scores(struct task_reader *reader, const struct node *value)
{
    return read_output_path(reader, value, OUTPUT_SCORES);
}

bool read_failure_note(struct task_reader *reader, const struct node *value)
{
    if (!read_output_path(reader, value, OUTPUT_FAILURE_NOTE))
        return false;
    if (path_is_standard(value->text))
        return fail_on(reader, value, "failure_note must be a file");
    return true;
}

bool read_split(struct task_reader *reader, const struct node *value)
{
    return node_whole(value, reader->key->name, 1, INT64_MAX, &reader->settings->files.split,
                      reader->error);
}

bool read_time_limit(struct task_reader *reader, const struct node *value)
{
    return node_seconds(value, reader->key->name, false, &reader->task->time_limit, reader->error);
}

/* Otherwise part 11 of "a" and part 1 of "a1" would have one name. */
static bool part_stands_apart(const char *path)
{
    for (struct text part = part_find(path); part.size > 0; part = part_find(part.bytes + 1)) {
        const char *before = part.bytes;
        const char *after = part.bytes + part.size;
        while (before > path && is_digit(before[-1]))
            before--;
        if (is_digit(*after) || *after == '{' || (before > path && before[-1] == '}'))
            return false;
    }
    return true;
}

static bool inputs_have_names(const struct task *task)
{
    for (size_t i = 0; i < task->input_count; i++)
        if (path_is_standard(task->inputs[i].text))
            return false;
    return task->input_count > 0;
}

bool settle_paths(struct task_reader *reader)
{
    const struct task *task = reader->task;
    const struct node *result = task->outputs[OUTPUT_RESULT];
    if (task->input_count == 0 && !task->grid)
        return fail_on(reader, task, "the task needs an input or a grid");
    if (!result)
        return fail_on(reader, task, "the task needs an output");
    const bool has_names = inputs_have_names(task);
    for (int role = 0; role < OUTPUT_ROLES && !has_names; role++) {
        const struct node *output = task->outputs[role];
        const char *placeholder = output ? find_input_placeholder(output->text) : NULL;
        if (placeholder)
            return fail_on(reader, output, "%s needs an input file to take its name from",
                           placeholder);
    }
    const bool is_split = task->settings.files.split > 0;
    const bool names_parts = has_part(result->text);
    if (is_split != names_parts)
        return fail_on(reader, result, "split and " PART " in output need each other");
    if (!part_stands_apart(result->text))
        return fail_on(reader, result,
                       "put a sign such as - between " PART " and a digit or another placeholder");
    return true;
}
