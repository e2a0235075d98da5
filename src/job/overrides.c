/* The keys columns and defaults, which say where a parameter's argument comes from. */
#include "base/name.h"
#include "job/task_reader.h"

bool find_parameter(const struct request *request, const struct node *name,
                    int indices[MAX_PUZZLES], struct error *error)
{
    /* Among mixed puzzles, n is new21's own name, and so not an alias of players. */
    struct suggestion suggestion = {.typed = name->text};
    for (enum naming naming = NAMING_OWN; naming > NAMING_NONE; naming--) {
        bool found = false;
        for (size_t i = 0; i < request->topic_count; i++) {
            const struct parameter *parameters = request->topics[i].puzzle->parameters;
            indices[i] = NOT_FOUND;
            for (int j = 0; parameters[j].name; j++) {
                if (parameter_naming(&parameters[j], text_of(name->text)) == naming)
                    indices[i] = j;
                suggestion_offer(&suggestion, parameters[j].name);
            }
            found |= indices[i] != NOT_FOUND;
        }
        if (found)
            return true;
    }
    return node_fail_as_unknown(name, "parameter", &suggestion, error);
}

/* `entry` is a key, with its value after it. */
typedef bool override_reader(struct override *override, const struct parameter *parameter,
                             const struct node *entry, struct error *error);

static bool read_column(struct override *override, const struct parameter *parameter,
                        const struct node *entry, struct error *error)
{
    if (override->column)
        return fail_at(error, entry->position, "the column of %s is given twice", parameter->name);
    return node_text(entry + 1, entry->text, &override->column, error);
}

static bool read_default(struct override *override, const struct parameter *parameter,
                         const struct node *entry, struct error *error)
{
    if (override->has_fallback)
        return fail_at(error, entry->position, "the value of %s is given twice", parameter->name);
    override->has_fallback = true;
    return node_whole(entry + 1, entry->text, parameter->least, parameter->most,
                      &override->fallback, error);
}

static bool read_entry(struct request *request, const struct node *entry, override_reader *read,
                       struct error *error)
{
    if (read == read_column && request->puzzle_column && strcmp(entry->text, "puzzle") == 0)
        return node_text(entry + 1, entry->text, &request->puzzle_column, error);
    int indices[MAX_PUZZLES];
    if (!find_parameter(request, entry, indices, error))
        return false;
    for (size_t i = 0; i < request->topic_count; i++) {
        struct topic *topic = &request->topics[i];
        if (indices[i] != NOT_FOUND && !read(&topic->overrides[indices[i]],
                                             &topic->puzzle->parameters[indices[i]], entry, error))
            return false;
    }
    return true;
}

static bool read_entries(struct request *request, const struct node *map, override_reader *read,
                         struct error *error)
{
    for (size_t i = 0; i < map->count; i += 2)
        if (!read_entry(request, &map->items[i], read, error))
            return false;
    return true;
}

bool read_columns(struct task_reader *reader, const char *key, const struct node *value,
                  struct error *error)
{
    return node_map(value, key, "{players: Size}", error) &&
           read_entries(&reader->task->request, value, read_column, error);
}

bool read_defaults(struct task_reader *reader, const char *key, const struct node *value,
                   struct error *error)
{
    return node_map(value, key, "{interval: 3}", error) &&
           read_entries(&reader->task->request, value, read_default, error);
}
