#include "job/reading.h"

#include "io/formats.h"
#include "job/answers.h"
#include "job/asking.h"
#include "job/columns.h"
#include "job/files.h"
#include "job/idle_keys.h"
#include "job/keys.h"
#include "job/marking.h"
#include "job/mixed.h"
#include "job/settings.h"

static const struct settings default_settings = {
    .queries = {.answer_count = 1, .precision = {.places = 15}, .max_steps = 1000000000},
    .marking = {.tolerance = "1e-5"},
    .files = {.write = {.escape_formulas = true}},
};

/* Fails at a key that needs a trait which neither the rows' source nor the result's format has. */
static bool check_traits(struct task_reader *reader)
{
    const struct format *result = reader->settings->files.write.format;
    const unsigned of_source = reader->source_traits & (READING_TRAITS | HAS_LAYOUTS);
    const unsigned of_result = result->traits & ~(unsigned)READING_TRAITS;
    for (const struct task_key *key = task_keys; key->name; key++) {
        const struct node *value = node_find(reader->map, key->name);
        const unsigned lacking = key->traits & ~(of_source | of_result);
        if (!value || lacking == 0)
            continue;
        const char *culprit = lacking & READING_TRAITS ? reader->source_name : result->name;
        const char *advice =
            lacking & (HAS_LAYOUTS | WRITES_LINES) ? "; it is for format: judge" : "";
        return fail_on(reader, value, "%s does not go with %s%s", key->name, culprit, advice);
    }
    return true;
}

static bool settle_formats(struct task_reader *reader)
{
    struct settings *settings = reader->settings;
    const struct node *output = reader->task->outputs[OUTPUT_RESULT];
    const struct format *format = settings->files.write.format;
    if (!format && node_find(reader->map, "output_dialect"))
        format = formats[0];
    if (!format && settings->files.write.line && !format_needs_own_writer(output->text))
        format = format_of_lines();
    if (!format) {
        struct error cause;
        reader->task->extension_picks_format = true;
        format = format_of_result(output->text, &cause);
        if (!format)
            return fail_on(reader, output, "output: %.900s, or set output_format", cause.message);
    }
    files_take_format(&settings->files, settings, format);

    return check_traits(reader);
}

static const char *key_name(size_t index)
{
    return task_keys[index].name;
}

static bool read_key(struct task_reader *reader, const struct node *value)
{
    const struct task_key *key = reader->key;
    key_reader *read = is_mixed(&reader->settings->queries) ? mixed_key_reader(key) : key->read;
    if (!read(reader, value))
        return false;
    if (!(key->uses & KEY_SHAPES_NOTHING)) {
        const uint64_t seed = reader->task->fingerprint ^ text_hash(text_of(key->name));
        reader->task->fingerprint = node_hash(value, seed);
    }
    return true;
}

/* Works out what follows from several keys together. */
static bool settle(struct task_reader *reader)
{
    settle_replies(reader);
    settle_answers(reader);
    if (!settle_paths(reader) || !settle_marking(reader) || !settle_formats(reader))
        return false;
    if (!settle_handout(reader))
        return false;
    settle_header(reader);
    settle_order(reader);
    list_member_paths(reader);
    if (is_mixed(&reader->settings->queries) && !settle_mixed(reader))
        return false;
    return check_own_columns(reader);
}

bool task_read(struct task *task, const struct node *map, bool is_test, struct pool *pool,
               struct error *error)
{
    *task = (struct task){.position = map->position, .settings = default_settings};
    if (!node_map(map, "a task", "{puzzle: new21, input: in.csv, output: out.csv}", error) ||
        !node_check_keys(map, key_name, error))
        return false;
    if (!node_find(map, "puzzle"))
        return fail_at(error, map->position, "the task needs a puzzle");

    /* An input's format may be known only once it is open. Until then, any key may suit it. */
    struct task_reader reader = {
        .task = task,
        .settings = &task->settings,
        .pool = pool,
        .error = error,
        .map = map,
        .is_test = is_test,
        .source_traits = READING_TRAITS,
    };
    for (reader.key = task_keys; reader.key->name; reader.key++) {
        const struct node *value = node_find(map, reader.key->name);
        if (value && !read_key(&reader, value))
            return false;
    }
    if (!settle(&reader))
        return false;
    warn_of_idle_keys(&reader);
    return true;
}
