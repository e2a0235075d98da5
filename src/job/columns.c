#include "job/columns.h"

#include "base/unicode.h"

void settle_header(struct task_reader *reader)
{
    if (reader->headless || reader->source_traits & READS_NAMES)
        return;
    reader->headless = node_find(reader->map, "input_format");
    if (!reader->headless)
        reader->headless = node_find(reader->map, "format");
}

void settle_order(struct task_reader *reader)
{
    struct settings *settings = reader->settings;
    const bool writes_queries = settings->files.write.format->traits & WRITES_LINES &&
                                settings->queries.answer_count == 0 && !settings->files.write.line;
    const bool states_order =
        node_find(reader->map, "header") && settings->files.read.names.count > 0;
    if (states_order || has_questions(settings))
        return;
    if (writes_queries || reader->is_test)
        settings->queries.order_rule = reader->task->grid ? ORDER_BY_HEADER : ORDER_BY_LINE;
}

static void add_member_path(struct task_reader *reader, struct text name)
{
    struct cells *paths = &reader->settings->files.read.paths;
    text_take_end(&name, TEXT(MAGNITUDE));
    if (!text_has(name, '.') || paths->count == MAX_PATHS)
        return;
    for (size_t i = 0; i < paths->count; i++)
        if (text_equal(name, paths->at[i]))
            return;
    if (!reader->paths)
        reader->paths = pool_zeroed(reader->pool, MAX_PATHS, sizeof *reader->paths);
    reader->paths[paths->count++] = name;
    paths->at = reader->paths;
}

static void add_member_paths(struct task_reader *reader, const char *columns)
{
    struct text rest = text_of(columns);
    while (rest.size > 0)
        add_member_path(reader, text_trim(text_take_until(&rest, ',')));
}

static void add_paths_of_names(struct task_reader *reader, const struct column_names *names,
                               bool of_lists)
{
    if ((names->count > 1) != of_lists)
        return;
    FOR_EACH(name, *names) {
        add_member_path(reader, text_of(name->text));
        for (size_t i = 0; name->expression && i < name->expression->name_count; i++)
            add_member_path(reader, name->expression->names[i]);
    }
}

/* Either of the entries that have one name, or of those that have several. */
static void add_paths_of_columns(struct task_reader *reader, bool of_lists)
{
    const struct settings *settings = reader->settings;
    for (size_t i = 0; i < settings->queries.puzzle_count; i++)
        for (int j = 0; j < MAX_PARAMETERS; j++)
            add_paths_of_names(reader, &settings->queries.puzzles[i].parameters[j].columns,
                               of_lists);
    add_paths_of_names(reader, &settings->queries.puzzle_column, of_lists);
    add_paths_of_names(reader, &settings->marking.id_column, of_lists);
    add_paths_of_names(reader, &settings->marking.set_column, of_lists);
}

void list_member_paths(struct task_reader *reader)
{
    struct settings *settings = reader->settings;
    add_paths_of_columns(reader, false);
    if (settings->marking.claim_column && settings->marking.claims.count == 0)
        add_member_paths(reader, settings->marking.claim_column);
    FOR_EACH(claim, settings->marking.claims)
        add_member_paths(reader, claim->columns);
    FOR_EACH(columns, settings->scores_by)
        add_member_paths(reader, *columns);
    settings->files.read.fixed_path_count = settings->files.read.paths.count;
    add_paths_of_columns(reader, true);
}

/* A field takes the first name that `columns` gives it, unless that is a parameter's. */
static struct text name_field(const struct puzzle_settings *asked, int index)
{
    const struct parameter *parameters = asked->puzzle->parameters;
    const struct text own_name = text_of(parameters[index].name);
    if (!has_named_column(&asked->parameters[index]))
        return own_name;
    const struct column_name *given = asked->parameters[index].columns.items;
    if (given->expression_fault || (given->expression && given->expression->name_count > 1))
        return own_name;
    const struct text column =
        given->expression ? given->expression->names[0] : text_of(given->text);
    for (int i = 0; i < asked->puzzle->parameter_count; i++)
        if (name_matches(column, text_of(parameters[i].name)))
            return own_name;
    return column;
}

/* With no header, a row has a field for each parameter that is needed. */
static struct cells name_fields(const struct puzzle_settings *asked, struct pool *pool)
{
    /* With no answers, the fields are those of the first. */
    struct puzzle_settings model = *asked;
    if (model.wanted == 0)
        model.wanted = BIT(0);
    struct text *names = pool_zeroed(pool, MAX_PARAMETERS, sizeof *names);
    size_t count = 0;
    for (int i = 0; i < asked->puzzle->parameter_count; i++)
        if (parameter_is_needed(&model, i))
            names[count++] = name_field(asked, i);
    return (struct cells){.at = names, .count = count};
}

/* `lack` is said of a name that no field has. */
static bool check_expression(struct task_reader *reader, const struct column_name *given,
                             const char *parameter, const char *lack)
{
    const struct cells names = reader->settings->files.read.names;
    if (cells_have_column(names, text_of(given->text)))
        return true;
    if (given->expression_fault)
        return fail_at(reader->error, given->position,
                       "%s: '%.60s' is neither a column nor an expression: %s", parameter,
                       given->text, given->expression_fault);
    for (size_t i = 0; given->expression && i < given->expression->name_count; i++) {
        const struct text name = given->expression->names[i];
        if (!cells_have_name(names, name))
            return fail_at(reader->error, given->position, "%s: in '%.60s', %.*s %s", parameter,
                           given->text, TEXT_FORMAT(text_clip(name, 60)), lack);
    }
    return true;
}

/* Of several names, only one need fit, and the binding tells whether one does. */
static bool check_expressions(struct task_reader *reader, const struct puzzle_settings *asked,
                              const char *lack)
{
    for (int i = 0; i < asked->puzzle->parameter_count; i++) {
        const struct column_names *names = &asked->parameters[i].columns;
        if (names->count == 1 &&
            !check_expression(reader, names->items, asked->puzzle->parameters[i].name, lack))
            return false;
    }
    return true;
}

static bool check_fields(struct task_reader *reader)
{
    struct settings *settings = reader->settings;
    const char *origin = reader->names_key;
    const char *lack = "is not in the header";
    if (settings->files.read.names.count == 0) {
        origin = "with no header row";
        lack = "names no field; list the fields in header";
        settings->files.read.names = name_fields(settings->queries.puzzles, reader->pool);
    }
    for (size_t i = 0; i < settings->queries.puzzle_count; i++)
        if (!check_expressions(reader, &settings->queries.puzzles[i], lack))
            return false;
    reader->task->named_columns = (struct named_columns){
        .origin = origin, .key = reader->headless, .line = node_find(reader->map, "line")};
    return true;
}

bool check_own_columns(struct task_reader *reader)
{
    const struct settings *settings = reader->settings;
    if (reader->headless && has_questions(settings)) {
        if (settings->files.read.names.count > 0)
            return true; /* whether they will do depends on the questions */
        return fail_on(reader, reader->headless,
                       "replies need named columns; list them in header, as in id,answer");
    }
    return !reader->headless || check_fields(reader);
}
