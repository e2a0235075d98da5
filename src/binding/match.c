#include "binding/match.h"

#include "binding/choice.h"
#include "binding/field_order.h"
#include "binding/likely_query.h"
#include "binding/mixed.h"
#include "binding/near_names.h"
#include "binding/parameters.h"
#include "binding/result_columns.h"

static void list_needed_columns(struct buffer *list, const struct puzzle_settings *asked)
{
    for (int i = 0; i < asked->puzzle->parameter_count; i++) {
        const char *column = asked->parameters[i].columns.any.text;
        if (parameter_is_needed(asked, i))
            buffer_add_item(list, text_of(column ? column : asked->puzzle->parameters[i].name));
    }
    if (list->size == 0)
        buffer_format(list, "%s or another parameter", asked->puzzle->parameters[0].name);
}

/* Why a text with an operator, which no column has, cannot be worked out either. */
static void explain_expression(struct buffer *out, const struct column_name *given,
                               const struct argument_column *source)
{
    if (given->expression_fault) {
        buffer_format(out, "; nor is it an expression: %s", given->expression_fault);
    } else if (given->expression) {
        buffer_add_string(out, "; as an expression, it lacks the column ");
        buffer_add_excerpt(out, source->lacking);
    }
}

static void explain_missing(struct buffer *out, struct columns *columns,
                            const struct puzzle_settings *asked,
                            const struct argument_column *source)
{
    const struct parameter *parameter = &asked->puzzle->parameters[source->parameter];
    const struct parameter_settings *given = &asked->parameters[source->parameter];
    if (has_named_column(given)) {
        const struct column_name *name = choice_find(columns, &given->columns);
        buffer_format(out, "there is no column %.200s among %s", name->text,
                      columns_list_names(columns));
        explain_expression(out, name, source);
        return;
    }
    buffer_format(out, "there is no column for %s among %s", parameter->name,
                  columns_list_names(columns));
    const int taken = columns_find_alias(columns, parameter);
    if (taken == NOT_FOUND)
        near_names_offer(out, columns, parameter);
    else
        buffer_format(out,
                      "; %.*s has been given another use, so if it is %s too, say so in columns",
                      TEXT_FORMAT(text_clip(columns->names.at[taken], 60)), parameter->name);
}

/* The first that needs a column and has none, or NULL. */
static const struct argument_column *find_missing(const struct binding *binding)
{
    for (size_t i = 0; i < binding->argument_count; i++)
        if (binding->columns[binding->arguments[i].parameter] == NOT_FOUND)
            return &binding->arguments[i];
    return NULL;
}

static void bind_sole_puzzle(struct matcher *matcher)
{
    struct buffer *lack = &matcher->lack;
    const struct puzzle_settings *asked = matcher->settings->puzzles;
    struct columns *columns = matcher->columns;
    binding_match(columns->bindings, asked, matcher);
    columns->missing_count = columns->bindings->missing_count;
    const struct argument_column *missing = find_missing(columns->bindings);
    if (missing && (columns->found_count > 0 || missing->needs_member)) {
        explain_missing(lack, columns, asked, missing);
    } else if (!columns_are_header(columns)) {
        struct buffer needed = {0};
        list_needed_columns(&needed, asked);
        buffer_format(lack, "wanted the columns %s; saw %s", buffer_string(&needed),
                      columns_list_names(columns));
        buffer_clear(&needed);
    }
}

void match_parameters(struct matcher *matcher)
{
    const struct query_settings *settings = matcher->settings;
    matcher->columns->binding_count = settings->puzzle_count;
    if (is_mixed(settings))
        mixed_bind(matcher);
    else
        bind_sole_puzzle(matcher);
    near_names_match(matcher);
    if (settings->order_rule != ORDER_IS_FREE)
        field_order_check(matcher);
}

static void match_queries(const struct header_rules *rules, struct matcher *matcher)
{
    match_parameters(matcher);
    describe_result(matcher->columns, rules->settings);
}

struct header_rules rules_for_queries(const struct query_settings *settings)
{
    return (struct header_rules){
        .settings = settings,
        .match = match_queries,
        .is_query = looks_like_query,
        .test_of_query = TEST_OF_QUERY,
    };
}

static bool is_never_query(const struct columns *columns, struct cells cells)
{
    (void)columns;
    (void)cells;
    return false;
}

struct header_rules rules_for_names(void (*match)(const struct header_rules *, struct matcher *),
                                    const void *context)
{
    static const struct query_settings no_puzzles = {0};
    return (struct header_rules){
        .settings = &no_puzzles,
        .match = match,
        .is_query = is_never_query,
        .test_of_query = "has the columns",
        .context = context,
    };
}

static bool conclude(const struct matcher *matcher, const char *lack)
{
    if (matcher->is_lenient || !*lack)
        return !matcher->failed;
    /* With defaults for all, only a column that the task names could have made it a header. */
    const struct columns *columns = matcher->columns;
    if (matcher->failed && columns->missing_count == 0 && columns->found_count == 0)
        return false;
    return fail(matcher->error, "%s", lack);
}

bool columns_match(struct columns *columns, const struct header_rules *rules,
                   struct heading heading, struct error *error)
{
    const struct query_settings *settings = rules->settings;
    columns_init(columns, heading.names);
    columns->style = (struct number_style){.decimal_mark = settings->decimal_mark,
                                           .comma_groups = heading.comma_groups};
    columns->hidden_count = heading.hidden_count;
    columns->bindings =
        pool_zeroed(&columns->pool, settings->puzzle_count, sizeof *columns->bindings);

    struct matcher matcher = {
        .settings = settings, .columns = columns, .error = error, .is_lenient = heading.is_lenient};
    rules->match(rules, &matcher);
    columns->lacks_only_named = matcher.failed && !matcher.clashed && columns->missing_count == 0;

    const bool can_serve = conclude(&matcher, buffer_string(&matcher.lack));
    buffer_clear(&matcher.lack);
    return can_serve;
}
