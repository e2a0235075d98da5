#include "marking/form.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/map.h"
#include "base/name.h"
#include "marking/keys.h"

static const char attachment;

const struct form *form_of(const struct columns *columns)
{
    return columns_attached(columns, &attachment);
}

struct search {
    struct matcher *matcher;
    const struct text *set; /* the name of that column, if the replies have one */
    bool *is_reply;         /* for each column */
    struct form form;
};

/* Quizzes follow the column Q with Q [Score] in Google Forms, and Points - Q in Microsoft's. */
static bool is_remark_on(struct text name, struct text reply)
{
    name = text_trim(name);
    reply = text_trim(reply);
    if (text_take_end(&name, reply))
        return text_ends_with(name, TEXT(" - "));
    if (!text_take(&name, reply))
        return false;
    const struct text tag = text_trim(name);
    return text_starts_with(tag, TEXT("[")) && text_ends_with(tag, TEXT("]"));
}

static bool may_be_reply(const struct search *search, int column)
{
    const struct text name = search->matcher->columns->names.at[column];
    return !search->set || !name_matches(name, *search->set);
}

static void add_reply(struct search *search, int column, uint64_t id)
{
    if (!search->is_reply[column])
        ARRAY_PUSH(search->form.replies, (struct reply_column){.column = column, .id = id});
    search->is_reply[column] = true;
}

/* Those in which the pattern's * stands for the id. False if there are none. */
static bool find_numbered_replies(struct search *search, struct text pattern)
{
    const struct cells names = columns_shown(search->matcher->columns);
    bool has_any = false;
    for (int i = 0; i < (int)names.count; i++) {
        uint64_t id;
        if (may_be_reply(search, i) && name_numbers_pattern(names.at[i], pattern, &id)) {
            add_reply(search, i, id);
            has_any = true;
        }
    }
    return has_any;
}

/* Those whose id is their place among the replies. False if there are none. */
static bool find_other_replies(struct search *search, struct text pattern)
{
    const struct cells names = columns_shown(search->matcher->columns);
    int last = NOT_FOUND;
    for (int i = 0; i < (int)names.count; i++) {
        const bool is_named = !text_has(pattern, '*') && name_matches(names.at[i], pattern);
        if (!is_named && !name_fits_pattern(names.at[i], pattern))
            continue;
        if (!may_be_reply(search, i))
            continue;
        if (last != NOT_FOUND && is_remark_on(names.at[i], names.at[last]))
            continue;
        add_reply(search, i, search->form.replies.count + 1);
        last = i;
    }
    return last != NOT_FOUND;
}

static bool find_replies(struct search *search, struct text pattern)
{
    return find_numbered_replies(search, pattern) || find_other_replies(search, pattern);
}

/* A pattern with commas that fits as it is wins over the list that they make. */
static bool find_listed_replies(struct search *search, const char *list)
{
    struct matcher *matcher = search->matcher;
    if (find_replies(search, text_of(list)))
        return true;
    const struct cells patterns = columns_split_names(matcher->columns, list);
    for (size_t i = 0; i < patterns.count; i++) {
        if (!find_replies(search, patterns.at[i]))
            return fail(matcher->error, "reply_columns: '%.*s' matches no column among %s",
                        TEXT_FORMAT(text_clip(patterns.at[i], 200)),
                        columns_list_names(matcher->columns));
    }
    return true;
}

static bool check_ids(const struct search *search)
{
    const struct cells names = search->matcher->columns->names;
    struct map columns_by_id = {0};
    bool are_distinct = true;
    FOR_EACH(reply, search->form.replies) {
        const uint64_t *twin = map_find(&columns_by_id, BYTES_OF(reply->id));
        if (twin) {
            are_distinct = fail(
                search->matcher->error,
                "reply_columns: column %d, '%.*s', and column %d, '%.*s', both reply to the id "
                "%" PRIu64 "; give each question one column",
                (int)*twin + 1, TEXT_FORMAT(text_clip(names.at[*twin], 60)), reply->column + 1,
                TEXT_FORMAT(text_clip(names.at[reply->column], 60)), reply->id);
            break;
        }
        map_put(&columns_by_id, BYTES_OF(reply->id), (uint64_t)reply->column);
    }
    map_clear(&columns_by_id);
    return are_distinct;
}

static bool find_all_replies(struct search *search, const struct marking_settings *marking)
{
    FOR_EACH(list, marking->reply_columns)
        if (!find_listed_replies(search, *list))
            return false;
    return check_ids(search);
}

/* The cells that are no replies, then the id and the answer, and then the hidden ones. */
static void list_sources(struct form *form, struct columns *columns, const bool *is_reply)
{
    form->width = columns->names.count;
    const int shown_count = (int)(form->width - columns->hidden_count);
    for (int i = 0; i < shown_count; i++)
        if (!is_reply[i])
            ARRAY_PUSH(form->sources, i);
    form->answer = (int)form->sources.count + 1;
    ARRAY_PUSH(form->sources, NOT_FOUND);
    ARRAY_PUSH(form->sources, NOT_FOUND);
    for (int i = shown_count; i < (int)form->width; i++)
        ARRAY_PUSH(form->sources, i);
    pool_adopt(&columns->pool, form->sources.items);
}

static void take_unfolded_names(struct columns *columns, const struct form *form)
{
    const int id = form->answer - 1;
    const size_t count = form->sources.count;
    struct text *names = pool_zeroed(&columns->pool, count, sizeof *names);
    for (size_t i = 0; i < count; i++)
        if (form->sources.items[i] != NOT_FOUND)
            names[i] = columns->names.at[form->sources.items[i]];
    names[id] = TEXT("id");
    names[form->answer] = TEXT("answer");
    names_make_unique(names, (size_t)form->answer + 1, (size_t)id, &columns->pool);
    columns_rename(columns, (struct cells){.at = names, .count = count});
    keys_of(columns)->id = id;
    columns_reserve(columns, id);
}

void form_match(const struct settings *settings, bool names_set, struct matcher *matcher)
{
    struct columns *columns = matcher->columns;
    const struct text set = keys_name_set(settings, columns);
    struct search search = {
        .matcher = matcher,
        .set = names_set ? &set : NULL,
        .is_reply = pool_zeroed(&columns->pool, columns->names.count, sizeof(bool)),
    };
    const bool has_replies = find_all_replies(&search, &settings->marking);
    pool_adopt(&columns->pool, search.form.replies.items);
    if (!has_replies) {
        matcher->failed = true;
        return;
    }
    /* The message about a missing set should list the names that the file has. */
    if (names_set && !columns_have(columns, set))
        return;

    struct form *form = columns_attach(columns, &attachment, sizeof *form);
    *form = search.form;
    list_sources(form, columns, search.is_reply);
    take_unfolded_names(columns, form);
    columns->shape.rows_per_row = form->replies.count;
    columns->shape.rearranges_cells = true;
}

void unfolded_clear(struct unfolded *unfolded)
{
    free(unfolded->cells.items);
    buffer_clear(&unfolded->types);
    buffer_clear(&unfolded->id);
}

void form_unfold(const struct form *form, size_t reply, struct unfolded *unfolded,
                 struct result_row *row)
{
    const size_t count = form->sources.count;
    ARRAY_MAKE_ROOM(unfolded->cells, count);
    struct text *cells = unfolded->cells.items;
    char *types = buffer_reserve(&unfolded->types, count);
    for (size_t i = 0; i < count; i++) {
        const bool is_answer = (int)i == form->answer;
        const int source = is_answer ? form->replies.items[reply].column : form->sources.items[i];
        cells[i] = source == NOT_FOUND ? blank_cell() : cell_at(row->cells, (size_t)source);
        types[i] = (char)row_cell_type(row, source);
    }
    unfolded->id.size = 0;
    buffer_add_whole(&unfolded->id, form->replies.items[reply].id);
    cells[form->answer - 1] = buffer_text(&unfolded->id);

    row->cells = (struct cells){.at = cells, .count = count};
    row->types = types;
}
