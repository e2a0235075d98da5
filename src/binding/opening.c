#include "binding/opening.h"

#include <inttypes.h>

#include "binding/header.h"
#include "binding/match.h"
#include "binding/members.h"
#include "binding/sheets.h"

static void describe_origin(struct buffer *out, const struct columns *columns,
                            const struct binding *binding, int index)
{
    const struct parameter *parameter = &binding->puzzle->parameters[index];
    const struct argument *by_default =
        binding->defaults[index].is_given ? &binding->defaults[index] : &parameter->by_default;
    const int column = binding->columns[index];
    const struct argument_column *source = binding_find_source(binding, index);
    if (source && source->formula) {
        buffer_add_excerpt(out, text_of(source->formula->text));
    } else if (column != NOT_FOUND) {
        buffer_format(out, "column %d, ", column + 1);
        buffer_add_excerpt(out, columns->names.at[column]);
    } else if (!by_default->is_given) {
        buffer_add_string(out, parameter->is_optional ? "default" : "no column");
    } else if (parameter->kind->is_text) {
        buffer_format(out, "default %.*s", TEXT_FORMAT(by_default->text));
    } else {
        buffer_format(out, "default %" PRIu64, by_default->whole);
    }
}

static void tell_of_parameter(struct outcome *outcome, const struct columns *columns,
                              const struct binding *binding, int index)
{
    struct buffer origin = {0};
    describe_origin(&origin, columns, binding, index);
    outcome_say(outcome, MESSAGE_DETAIL, 0, "%s %s: %s", binding->puzzle->name,
                binding->puzzle->parameters[index].name, buffer_string(&origin));
    buffer_clear(&origin);
}

static bool find_columns(struct reader *reader, const struct header_rules *rules,
                         struct columns *columns, struct outcome *outcome)
{
    if (reader->sheet_count > 0 && !sheets_choose(reader, rules, outcome))
        return false;
    if (reader_has_header(reader))
        return header_find(reader, rules, columns, &outcome->error);
    const bool has_no_names = reader->names.count == reader->hidden_count;
    const struct heading heading = {
        .names = reader->names,
        .hidden_count = reader->hidden_count,
        .comma_groups = reader->comma_groups,
        .is_lenient = reader->rows_differ || has_no_names,
    };
    const bool can_serve = columns_match(columns, rules, heading, &outcome->error);
    /* Where rows differ, these are only the first row's names. */
    return can_serve || reader->rows_differ;
}

static void tell_of_columns(struct outcome *outcome, const struct header_rules *rules,
                            const struct columns *columns)
{
    for (size_t i = 0; i < columns->binding_count; i++)
        for (int j = 0; j < rules->settings->puzzles[i].puzzle->parameter_count; j++)
            if (parameter_is_read(&rules->settings->puzzles[i], j))
                tell_of_parameter(outcome, columns, &columns->bindings[i], j);
}

bool opening_find_columns(struct reader *reader, const struct header_rules *rules,
                          struct columns *columns, bool *may_lack_queries, struct outcome *outcome)
{
    *may_lack_queries = false;
    if (reader_has_members(reader) &&
        !members_check(reader, rules, may_lack_queries, &outcome->error))
        return false;
    if (!find_columns(reader, rules, columns, outcome))
        return false;
    tell_of_columns(outcome, rules, columns);
    return true;
}
