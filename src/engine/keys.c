#include "engine/keys.h"

#include "engine/bank.h"

static int take_column(struct matcher *matcher, struct text name)
{
    const int column = matcher_find_named(matcher, name);
    if (column != NOT_FOUND) {
        matcher->columns->is_reserved[column] = true;
        matcher->columns->found_count++;
    }
    return column;
}

/* The name that the task gives it in replies serves too, as in a file of requests. */
static struct text name_among_questions(const struct columns *columns, struct text own,
                                        const char *given)
{
    const bool has_only_given =
        given && !columns_have(columns, own) && columns_have(columns, text_of(given));
    return has_only_given ? text_of(given) : own;
}

void keys_match_of_questions(struct matcher *matcher)
{
    const struct settings *settings = matcher->settings;
    struct columns *columns = matcher->columns;
    const struct text id = name_among_questions(columns, TEXT("id"), settings->id_column);
    const struct text set = name_among_questions(columns, TEXT("set"), settings->set_column);
    columns->keys.id = take_column(matcher, id);
    if (columns_have(columns, set))
        columns->keys.set = take_column(matcher, set);
}

static int take_needed_column(struct matcher *matcher, struct text name, struct buffer *wanted)
{
    const int column = take_column(matcher, name);
    buffer_add_item(wanted, name);
    if (column == NOT_FOUND)
        matcher->columns->missing_count++;
    return column;
}

void keys_match_of_replies(struct matcher *matcher, struct buffer *lack)
{
    const struct settings *settings = matcher->settings;
    struct columns *columns = matcher->columns;
    struct buffer wanted = {0};
    if (settings->bank->has_sets)
        columns->keys.set = take_needed_column(matcher, name_of_set_column(settings), &wanted);
    if (!reads_form(settings))
        columns->keys.id = take_needed_column(matcher, name_of_id_column(settings), &wanted);
    if (!columns_are_header(columns))
        buffer_format(lack, "wanted the columns %s, by which a reply finds its question; saw %s",
                      buffer_string(&wanted), columns_list_names(columns));
    buffer_clear(&wanted);
}
