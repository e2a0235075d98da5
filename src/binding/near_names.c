#include "binding/near_names.h"

#include "base/name.h"

/* Everyday words lie within a slip of a shorter name, as "stars" does of "start". */
enum { LEAST_MISSPELT_LENGTH = 6 };

/* A unit or a symbol may follow it in brackets. */
static bool is_misspelling(struct text column, const char *name)
{
    const size_t bracket = MIN(text_find(column, '('), text_find(column, '['));
    return name_length(text_of(name)) >= LEAST_MISSPELT_LENGTH &&
           name_resembles(text_before(column, bracket), text_of(name));
}

static bool may_mean(struct text column, const struct parameter *parameter)
{
    struct text listed = text_of(parameter->near_names ? parameter->near_names : "");
    while (listed.size > 0)
        if (name_matches(column, text_take_until(&listed, ',')))
            return true;
    return is_misspelling(column, parameter->name);
}

static bool reads(const struct binding *binding, int column)
{
    FOR_EACH(read, binding->read_columns)
        if (*read == column)
            return true;
    return false;
}

/* One that the binding does not read, or NOT_FOUND. */
static int find_near(const struct columns *columns, const struct binding *binding,
                     const struct parameter *parameter)
{
    for (int column = 0; column < (int)columns_shown(columns).count; column++) {
        const bool is_free = !reads(binding, column) && !columns->is_reserved[column];
        if (is_free && may_mean(columns->names.at[column], parameter))
            return column;
    }
    return NOT_FOUND;
}

/* True if nothing in the file or the task says what its value is. */
static bool is_left_open(const struct binding *binding, const struct puzzle_settings *asked,
                         int index)
{
    const struct parameter *parameter = &binding->puzzle->parameters[index];
    const struct parameter_settings *given = &asked->parameters[index];
    if (has_named_column(given) || given->is_settled || given->by_default.is_given)
        return false;
    return binding->columns[index] == NOT_FOUND && parameter->is_optional &&
           parameter_serves(parameter, binding->wanted);
}

static void find_near_misses(struct binding *binding, const struct puzzle_settings *asked,
                             const struct columns *columns)
{
    for (int i = 0; i < binding->puzzle->parameter_count; i++) {
        if (!is_left_open(binding, asked, i))
            continue;
        const int column = find_near(columns, binding, &binding->puzzle->parameters[i]);
        if (column != NOT_FOUND)
            binding->near_misses[binding->near_miss_count++] =
                (struct near_miss){.parameter = i, .column = column};
    }
}

void near_names_match(struct matcher *matcher)
{
    struct columns *columns = matcher->columns;
    for (size_t i = 0; i < columns->binding_count; i++)
        find_near_misses(&columns->bindings[i], &matcher->settings->puzzles[i], columns);
    if (matcher->failed || columns->binding_count != 1 || columns->bindings->near_miss_count == 0)
        return;
    if (columns->missing_count > 0)
        return;
    struct buffer message = {0};
    near_names_explain(&message, columns, columns->bindings, columns->bindings->near_misses[0]);
    error_set(matcher->error, NOWHERE, "%s", buffer_string(&message));
    matcher->failed = true;
    buffer_clear(&message);
}

/* As it is typed at a prompt. */
static void add_flag(struct buffer *out, const char *parameter, struct text column)
{
    bool is_one_word = true;
    for (size_t i = 0; i < column.size; i++)
        if (!is_letter(column.bytes[i]) && !is_digit(column.bytes[i]) && column.bytes[i] != '_')
            is_one_word = false;
    const char *quote = is_one_word ? "" : "'";
    buffer_format(out, "--columns %s%s=", quote, parameter);
    buffer_add_excerpt(out, column);
    buffer_add_string(out, quote);
}

static void add_setting(struct buffer *out, const char *parameter, struct text column)
{
    add_flag(out, parameter, column);
    buffer_format(out, ", or in a job columns: {%s: ", parameter);
    buffer_add_excerpt(out, column.size > 0 ? column : TEXT("~"));
    buffer_add_byte(out, '}');
}

void near_names_explain(struct buffer *out, const struct columns *columns,
                        const struct binding *binding, struct near_miss near_miss)
{
    const char *parameter = binding->puzzle->parameters[near_miss.parameter].name;
    const struct text column = columns->names.at[near_miss.column];
    buffer_add_string(out, "the column ");
    buffer_add_quoted(out, column);
    buffer_format(out, " may mean %s. To use it, give ", parameter);
    add_setting(out, parameter, column);
    buffer_add_string(out, ". To pass over it, give ");
    add_setting(out, parameter, TEXT(""));
}

/* NOT_FOUND unless there is just one. */
static int find_sole_unused(const struct columns *columns)
{
    int found = NOT_FOUND;
    for (int column = 0; column < (int)columns_shown(columns).count; column++) {
        if (reads(columns->bindings, column) || columns->is_reserved[column])
            continue;
        if (found != NOT_FOUND)
            return NOT_FOUND;
        found = column;
    }
    return found;
}

void near_names_offer(struct buffer *out, const struct columns *columns,
                      const struct parameter *parameter)
{
    int column = find_near(columns, columns->bindings, parameter);
    if (column == NOT_FOUND)
        column = find_sole_unused(columns);
    if (column == NOT_FOUND) {
        buffer_format(out, "; name it with --columns %s=COLUMN, or give its value in defaults",
                      parameter->name);
        return;
    }
    buffer_add_string(out, "; if it is ");
    buffer_add_quoted(out, columns->names.at[column]);
    buffer_add_string(out, ", give ");
    add_setting(out, parameter->name, columns->names.at[column]);
}
