#include "binding/parameters.h"

#include "base/name.h"
#include "binding/choice.h"
#include "job/line_answers.h"

/* How good a column's claim is to be a parameter's. */
enum { NO_RANK, ANOTHERS_NAME_RANK, ALIAS_RANK, OWN_NAME_RANK };

/* True if the name stands for that column, as it is or with an offset. */
static bool means_column(const struct column_name *given, struct text name)
{
    int64_t offset;
    if (expression_means_column(text_of(given->text), name))
        return true;
    return given->expression && expression_is_offset(given->expression, &offset) &&
           expression_uses(given->expression, name);
}

static bool is_named_by_task(const struct puzzle_settings *asked, struct text name)
{
    for (int i = 0; i < asked->puzzle->parameter_count; i++)
        FOR_EACH(given, asked->parameters[i].columns)
            if (means_column(given, name))
                return true;
    return false;
}

static bool is_name_of_parameter(const struct query_settings *settings, struct text name)
{
    for (size_t i = 0; i < settings->puzzle_count; i++) {
        const struct puzzle *puzzle = settings->puzzles[i].puzzle;
        for (int j = 0; j < puzzle->parameter_count; j++)
            if (name_matches(name, text_of(puzzle->parameters[j].name)))
                return true;
    }
    return false;
}

/* An alias never takes a column that the user gave another use, and another's own name last. */
static int rank_alias(const struct matcher *matcher, const struct puzzle_settings *asked,
                      int column)
{
    const struct columns *columns = matcher->columns;
    const struct text name = columns->names.at[column];
    if (columns->is_reserved[column] || is_named_by_task(asked, name))
        return NO_RANK;
    return is_name_of_parameter(matcher->settings, name) ? ANOTHERS_NAME_RANK : ALIAS_RANK;
}

static int find_by_own_names(struct matcher *matcher, const struct puzzle_settings *asked,
                             const struct parameter *parameter)
{
    const struct text name = text_of(parameter->name);
    struct contest contest = NO_CONTESTANTS;
    FOR_EACH_MATCH(column, matcher->columns, name)
        contest_enter(&contest, column, OWN_NAME_RANK);
    for (int i = 0; i < MAX_ALIASES && parameter->aliases[i]; i++)
        FOR_EACH_MATCH(column, matcher->columns, text_of(parameter->aliases[i]))
            contest_enter(&contest, column, rank_alias(matcher, asked, column));
    return matcher_decide(matcher, contest, name);
}

/* NULL if a column is missing. */
static const struct formula *match_formula(struct matcher *matcher, const struct column_name *given)
{
    struct formula *formula = pool_zeroed(&matcher->columns->pool, 1, sizeof *formula);
    *formula = (struct formula){.text = given->text, .expression = given->expression};
    for (size_t i = 0; i < given->expression->name_count; i++) {
        const struct text name = given->expression->names[i];
        formula->columns[i] = matcher_find_named(matcher, name);
        if (formula->columns[i] == NOT_FOUND)
            return NULL;
    }
    return formula;
}

/* One such as k+1 is read as its column is, which is much quicker than working it out. */
static void simplify_formula(struct argument_column *source, const struct parameter *parameter)
{
    int64_t offset;
    if (!source->formula || !expression_is_offset(source->formula->expression, &offset))
        return;
    if (offset > 0 && (uint64_t)offset > parameter->most)
        return;
    source->column = source->formula->columns[0];
    source->offset = offset;
    source->formula = NULL;
}

static void match_expression(struct argument_column *source, struct matcher *matcher,
                             const struct column_name *given)
{
    const struct columns *columns = matcher->columns;
    source->column = choice_find_namesake(columns, text_of(given->text));
    if (columns_show(columns, source->column))
        return;
    if (source->column != NOT_FOUND) {
        /* It is a path, and only each row can tell whether it has that. */
        if (given->expression && choice_find_lacking_operand(columns, given->expression).size == 0)
            source->formula = match_formula(matcher, given);
        return;
    }
    if (!given->expression) {
        matcher_lacks(matcher, text_of(given->text));
        return;
    }
    source->lacking = choice_find_lacking_operand(columns, given->expression);
    source->formula = match_formula(matcher, given);
}

/* A column that the task names must be there, even if no answer uses it. */
static void match_named(struct argument_column *source, struct matcher *matcher,
                        const struct column_name *given)
{
    const struct text name = text_of(given->text);
    source->lacking = name;
    if (given->expression || given->expression_fault)
        match_expression(source, matcher, given);
    else
        source->column = matcher_find_named(matcher, name);
}

static void bind_parameter(struct binding *binding, const struct puzzle_settings *asked, int index,
                           struct matcher *matcher)
{
    const struct parameter *parameter = &asked->puzzle->parameters[index];
    const struct parameter_settings *given = &asked->parameters[index];
    struct argument_column source = {
        .parameter = index,
        .column = NOT_FOUND,
        .may_be_empty = !parameter_is_needed(asked, index),
        .needs_member = has_named_column(given) && !given->by_default.is_given,
    };
    if (has_named_column(given))
        match_named(&source, matcher,
                    choice_make(matcher, &given->columns, text_of(parameter->name)));
    if (source.column == NOT_FOUND)
        simplify_formula(&source, parameter);
    binding->columns[index] = NOT_FOUND;
    binding->defaults[index] = given->by_default;
    if (given->by_default.is_given)
        binding->with_default |= BIT(index);
    if (!parameter_is_read(asked, index))
        return;
    if (!has_named_column(given))
        source.column = find_by_own_names(matcher, asked, parameter);

    source.holds_wholes = source.column != NOT_FOUND && !parameter->kind->is_text;
    binding->columns[index] = source.formula ? source.formula->columns[0] : source.column;
    if (binding->columns[index] != NOT_FOUND)
        matcher->columns->found_count++;
    else if (!source.may_be_empty)
        binding->missing_count++;
    else if (!source.needs_member)
        return;
    binding->arguments[binding->argument_count++] = source;
}

static void list_read_columns(struct binding *binding, const struct argument_column *source)
{
    if (source->column != NOT_FOUND)
        ARRAY_PUSH(binding->read_columns, source->column);
    for (size_t i = 0; source->formula && i < source->formula->expression->name_count; i++)
        ARRAY_PUSH(binding->read_columns, source->formula->columns[i]);
}

void binding_match(struct binding *binding, const struct puzzle_settings *asked,
                   struct matcher *matcher)
{
    struct puzzle_settings as_matched = *asked;
    as_matched.wanted =
        line_answers_narrow(matcher->settings, columns_shown(matcher->columns), asked->wanted);
    as_matched.wanted |= matcher->columns->more_answers;
    *binding = (struct binding){.puzzle = asked->puzzle, .wanted = as_matched.wanted};
    for (int i = 0; i < asked->puzzle->parameter_count; i++)
        bind_parameter(binding, &as_matched, i, matcher);
    for (size_t i = 0; i < binding->argument_count; i++)
        list_read_columns(binding, &binding->arguments[i]);
    pool_adopt(&matcher->columns->pool, binding->read_columns.items);
}
