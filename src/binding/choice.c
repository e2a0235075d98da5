#include "binding/choice.h"

int choice_find_namesake(const struct columns *columns, struct text typed)
{
    FOR_EACH_MATCH(column, columns, typed)
        if (expression_means_column(typed, columns->names.at[column]))
            return column;
    return NOT_FOUND;
}

struct text choice_find_lacking_operand(const struct columns *columns,
                                        const struct expression *expression)
{
    for (size_t i = 0; i < expression->name_count; i++)
        if (!columns_have(columns, expression->names[i]))
            return expression->names[i];
    return TEXT("");
}

/* What a name comes to in one header. */
struct fit {
    int column; /* or NOT_FOUND; for an expression, that of its first name */
    bool is_worked_out;
};

static struct fit fit_of(const struct columns *columns, const struct column_name *name)
{
    const struct text text = text_of(name->text);
    const struct expression *expression = name->expression;
    if (!expression && !name->expression_fault)
        return (struct fit){.column = columns_find(columns, text)};
    const int namesake = choice_find_namesake(columns, text);
    if (namesake != NOT_FOUND || !expression ||
        choice_find_lacking_operand(columns, expression).size > 0)
        return (struct fit){.column = namesake};
    return (struct fit){.column = columns_find(columns, expression->names[0]),
                        .is_worked_out = true};
}

const struct column_name *choice_find(const struct columns *columns,
                                      const struct column_names *names)
{
    if (names->count == 1)
        return names->items;
    FOR_EACH(name, *names)
        if (fit_of(columns, name).column != NOT_FOUND)
            return name;
    return &names->any;
}

/* Two spellings of one column's name do not. */
static bool is_rival(const struct columns *columns, const struct column_name *name,
                     const struct column_name *chosen)
{
    const struct fit fit = fit_of(columns, name);
    if (fit.column == NOT_FOUND || strcmp(name->text, chosen->text) == 0)
        return false;
    const struct fit chosen_fit = fit_of(columns, chosen);
    return fit.column != chosen_fit.column || fit.is_worked_out || chosen_fit.is_worked_out;
}

const struct column_name *choice_make(struct matcher *matcher, const struct column_names *names,
                                      struct text prize)
{
    const struct column_name *chosen = choice_find(matcher->columns, names);
    FOR_EACH(name, *names)
        if (name != chosen && is_rival(matcher->columns, name, chosen))
            matcher_clash(
                matcher,
                "%.60s and %.60s could both be %.*s; rename one, or take it out of columns",
                chosen->text, name->text, TEXT_FORMAT(prize));
    return chosen;
}

struct text choice_find_text(const struct columns *columns, const struct column_names *names,
                             struct text own_name)
{
    return names->count > 0 ? text_of(choice_find(columns, names)->text) : own_name;
}

struct text choice_make_text(struct matcher *matcher, const struct column_names *names,
                             struct text own_name)
{
    return names->count > 0 ? text_of(choice_make(matcher, names, own_name)->text) : own_name;
}
