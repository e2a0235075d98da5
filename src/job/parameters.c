#include "job/parameters.h"

#include "base/path.h"
#include "base/whole.h"
#include "job/settings.h"

enum { MAX_COLUMN_NAMES = 64 };

bool read_puzzle_name(const struct node *name, const struct puzzle **puzzle, struct error *error)
{
    const char *typed;
    if (!node_text(name, "puzzle", &typed, error))
        return false;
    const bool names_mixed = name_matches(text_of(typed), text_of(mixed_puzzle.name));
    *puzzle = names_mixed ? &mixed_puzzle : puzzle_find(text_of(typed));
    if (*puzzle)
        return true;

    struct suggestion suggestion = {.typed = typed};
    for (size_t i = 0; puzzles[i]; i++)
        suggestion_offer(&suggestion, puzzles[i]->name);
    suggestion_offer(&suggestion, mixed_puzzle.name);
    const char *advice = suggestion_phrase(&suggestion, "");
    if (path_has_extension(typed, ".yaml"))
        advice = "; only run, watch and status take a job";
    else if (strpbrk(typed, "./"))
        advice = "; name the puzzle, and then the file";
    return fail_at(error, name->position, "unknown puzzle '%.60s'%s", typed, advice);
}

static void take_all_puzzles(struct query_settings *settings, struct pool *pool)
{
    ARRAY(struct puzzle_settings) all = {0};
    for (size_t i = 0; puzzles[i]; i++)
        ARRAY_PUSH(all, (struct puzzle_settings){.puzzle = puzzles[i]});
    settings->puzzles = pool_adopt(pool, all.items);
    settings->puzzle_count = all.count;
}

bool read_puzzle(struct task_reader *reader, const struct node *value)
{
    struct settings *settings = reader->settings;
    if (!read_puzzle_name(value, &settings->queries.puzzle, reader->error))
        return false;
    if (is_mixed(&settings->queries)) {
        take_all_puzzles(&settings->queries, reader->pool);
        return true;
    }
    settings->queries.puzzles = pool_zeroed(reader->pool, 1, sizeof *settings->queries.puzzles);
    settings->queries.puzzles->puzzle = settings->queries.puzzle;
    settings->queries.puzzle_count = 1;
    return true;
}

static int find_by_own_name(const struct puzzle *puzzle, const char *name)
{
    for (int i = 0; i < puzzle->parameter_count; i++)
        if (name_matches(text_of(name), text_of(puzzle->parameters[i].name)))
            return i;
    return NOT_FOUND;
}

int find_parameter(const struct settings *settings, const struct puzzle *puzzle, const char *name)
{
    /* Among mixed puzzles, n is new21's own name, and so not an alias of players. */
    for (size_t i = 0; i < settings->queries.puzzle_count; i++)
        if (find_by_own_name(settings->queries.puzzles[i].puzzle, name) != NOT_FOUND)
            return find_by_own_name(puzzle, name);
    return puzzle_find_parameter(puzzle, text_of(name));
}

bool fail_on_unknown_parameter(struct task_reader *reader, const struct node *name)
{
    struct suggestion suggestion = {.typed = name->text};
    for (size_t i = 0; i < reader->settings->queries.puzzle_count; i++)
        for (int j = 0; j < reader->settings->queries.puzzles[i].puzzle->parameter_count; j++)
            suggestion_offer(&suggestion,
                             reader->settings->queries.puzzles[i].puzzle->parameters[j].name);
    return node_fail_as_unknown(name, "parameter", &suggestion, reader->error);
}

/* `entry` is a key, with its value after it. */
typedef bool entry_reader(struct task_reader *reader, struct parameter_settings *given,
                          const struct parameter *parameter, const struct node *entry);

static void read_expression(struct column_name *name, struct pool *pool)
{
    struct expression *expression = pool_zeroed(pool, 1, sizeof *expression);
    struct error fault;
    if (!expression_read(expression, text_of(name->text), pool, &fault))
        name->expression_fault = pool_adopt(pool, string_duplicate(fault.message));
    else if (expression->name_count == 0)
        name->expression_fault = "it names no column; give a constant in defaults";
    else
        name->expression = expression;
}

static const char *join_names(const struct column_names *names, struct pool *pool)
{
    struct buffer joined = {0};
    for (size_t i = 0; i < names->count; i++)
        buffer_format(&joined, "%s%s", i > 0 ? " or " : "", names->items[i].text);
    return pool_adopt(pool, buffer_string(&joined));
}

static bool add_names(struct task_reader *reader, struct column_names *names,
                      const struct node *entry, bool may_be_expressions)
{
    const struct nodes added = node_items(entry + 1);
    if (added.count == 0)
        return fail_on(reader, entry + 1, "the list of names for %s is empty", entry->text);
    if (names->count + added.count > MAX_COLUMN_NAMES)
        return fail_on(reader, entry + 1, "%s is past the limit of %d names", entry->text,
                       MAX_COLUMN_NAMES);
    struct column_name *all = pool_zeroed(reader->pool, names->count + added.count, sizeof *all);
    for (size_t i = 0; i < names->count; i++)
        all[i] = names->items[i];
    names->items = all;
    for (size_t i = 0; i < added.count; i++) {
        struct column_name *name = &all[names->count++];
        name->position = added.at[i].position;
        if (!node_text(&added.at[i], entry->text, &name->text, reader->error))
            return false;
        if (may_be_expressions && expression_has_operator(text_of(name->text)))
            read_expression(name, reader->pool);
    }
    names->any.text = join_names(names, reader->pool);
    return true;
}

/* A flag may be given again to add a name, where a job file has a list. */
static bool read_column(struct task_reader *reader, struct parameter_settings *given,
                        const struct parameter *parameter, const struct node *entry)
{
    const bool is_null = node_is_null(entry + 1);
    const bool may_add = !is_null && entry->position.line == 0;
    if (given->is_settled || (has_named_column(given) && !may_add))
        return fail_on(reader, entry, "the column of %s is given twice", parameter->name);
    given->is_settled = is_null;
    return is_null || add_names(reader, &given->columns, entry, !parameter->kind->is_text);
}

static bool read_default(struct task_reader *reader, struct parameter_settings *given,
                         const struct parameter *parameter, const struct node *entry)
{
    struct argument *argument = &given->by_default;
    if (argument->is_given)
        return fail_on(reader, entry, "the value of %s is given twice", parameter->name);
    argument->is_given = true;
    given->is_operand = entry[1].is_operand;
    if (parameter->kind->is_text)
        return node_argument(entry + 1, entry->text, parameter->kind, &argument->text,
                             reader->error);
    return node_whole(entry + 1, entry->text, parameter->least, parameter->most, &argument->whole,
                      reader->error);
}

static bool read_entry(struct task_reader *reader, const struct node *entry, entry_reader *read)
{
    struct settings *settings = reader->settings;
    bool is_known = false;
    for (size_t i = 0; i < settings->queries.puzzle_count; i++) {
        struct puzzle_settings *asked = &settings->queries.puzzles[i];
        const int index = find_parameter(settings, asked->puzzle, entry->text);
        if (index == NOT_FOUND)
            continue;
        is_known = true;
        if (!read(reader, &asked->parameters[index], &asked->puzzle->parameters[index], entry))
            return false;
    }
    if (!is_known)
        return fail_on_unknown_parameter(reader, entry);
    return true;
}

/* The setting that an entry of `columns` is for, unless that is a parameter's. */
static struct column_names *find_other_column(struct task_reader *reader, const char *name)
{
    struct settings *settings = reader->settings;
    if (is_mixed(&settings->queries) && strcmp(name, "puzzle") == 0)
        return &settings->queries.puzzle_column;
    if (!node_find(reader->map, "questions"))
        return NULL;
    if (name_matches(text_of(name), TEXT("id")))
        return &settings->marking.id_column;
    if (name_matches(text_of(name), TEXT("set")))
        return &settings->marking.set_column;
    return NULL;
}

static bool read_columns_entry(struct task_reader *reader, const struct node *entry)
{
    struct column_names *other = find_other_column(reader, entry->text);
    if (other)
        return add_names(reader, other, entry, false);
    return read_entry(reader, entry, read_column);
}

bool read_columns(struct task_reader *reader, const struct node *map)
{
    if (!node_map(map, reader->key->name, "{players: Size}", reader->error))
        return false;
    for (size_t i = 0; i < map->count; i += 2)
        if (!read_columns_entry(reader, &map->items[i]))
            return false;
    return true;
}

bool read_defaults(struct task_reader *reader, const struct node *map)
{
    if (!node_map(map, reader->key->name, "{interval: 3}", reader->error))
        return false;
    for (size_t i = 0; i < map->count; i += 2)
        if (!read_entry(reader, &map->items[i], read_default))
            return false;
    return true;
}
