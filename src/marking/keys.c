#include "marking/keys.h"

#include "binding/choice.h"
#include "io/jsonl/batch_result.h"

static const char attachment;

struct key_columns *keys_attach(struct columns *columns)
{
    struct key_columns *keys = columns_attach(columns, &attachment, sizeof *keys);
    *keys = (struct key_columns){.id = NOT_FOUND, .set = NOT_FOUND, .asks = NOT_FOUND};
    return keys;
}

struct key_columns *keys_of(const struct columns *columns)
{
    return columns_attached(columns, &attachment);
}

static int take_column(struct matcher *matcher, struct text name)
{
    const int column = matcher_find_named(matcher, name);
    columns_reserve(matcher->columns, column);
    return column;
}

static struct text name_among_questions(struct matcher *matcher, struct text own,
                                        const struct column_names *given)
{
    const struct columns *columns = matcher->columns;
    if (columns_have(columns, own) || !columns_have(columns, choice_find_text(columns, given, own)))
        return own;
    return choice_make_text(matcher, given, own);
}

void keys_match_of_questions(const struct settings *settings, struct matcher *matcher)
{
    struct columns *columns = matcher->columns;
    struct key_columns *keys = keys_attach(columns);
    const struct text id = name_among_questions(matcher, TEXT("id"), &settings->marking.id_column);
    const struct text set =
        name_among_questions(matcher, TEXT("set"), &settings->marking.set_column);
    keys->id = take_column(matcher, id);
    if (columns_have(columns, set))
        keys->set = take_column(matcher, set);
    if (columns_have(columns, TEXT("asks")))
        keys->asks = take_column(matcher, TEXT("asks"));
}

static int take_needed_column(struct matcher *matcher, struct text name, struct buffer *wanted)
{
    const int column = take_column(matcher, name);
    buffer_add_item(wanted, name);
    if (column == NOT_FOUND)
        matcher->columns->missing_count++;
    return column;
}

static struct text name_id_of_reply(const struct settings *settings, struct matcher *matcher)
{
    const struct column_names *given = &settings->marking.id_column;
    const bool is_from_service =
        given->count == 0 && columns_have(matcher->columns, TEXT(BATCH_ID));
    return is_from_service ? TEXT(BATCH_ID) : choice_make_text(matcher, given, TEXT("id"));
}

void keys_match_of_replies(const struct settings *settings, bool names_set, struct matcher *matcher)
{
    struct columns *columns = matcher->columns;
    struct key_columns *keys = keys_of(columns);
    struct buffer wanted = {0};
    if (names_set) {
        const struct text set =
            choice_make_text(matcher, &settings->marking.set_column, TEXT("set"));
        keys->set = take_needed_column(matcher, set, &wanted);
    }
    if (!reads_form(settings))
        keys->id = take_needed_column(matcher, name_id_of_reply(settings, matcher), &wanted);
    if (!columns_are_header(columns))
        buffer_format(&matcher->lack,
                      "wanted the columns %s, by which a reply finds its question; saw %s",
                      buffer_string(&wanted), columns_list_names(columns));
    buffer_clear(&wanted);
}

struct text keys_name_set(const struct settings *settings, const struct columns *columns)
{
    return choice_find_text(columns, &settings->marking.set_column, TEXT("set"));
}
