/* The columns that a task adds to its input's, and the claims that some of them are about. */
#include "base/name.h"
#include "engine/matcher.h"

/* Takes the next name off a list. A column that is really called "a,b" wins over a and b. */
static struct text take_listed(const struct columns *columns, struct text *list, bool is_whole)
{
    const char *comma =
        is_whole && columns_have(columns, *list) ? NULL : memchr(list->bytes, ',', list->size);
    const struct text name = text_before(*list, comma ? (size_t)(comma - list->bytes) : list->size);
    *list = text_from(*list, name.size + (comma != NULL));
    return comma || !is_whole ? text_trim(name) : name;
}

#define FOR_EACH_LISTED(name, columns, list)                                                       \
    for (struct text rest = text_of(list), name;                                                   \
         rest.size > 0 && (name = take_listed(columns, &rest, rest.bytes == (list)), true);)

static void add_claim(struct matcher *matcher, struct text name, int answer)
{
    struct columns *columns = matcher->columns;
    const int column = matcher_find_named(matcher, name);
    ARRAY_PUSH(
        columns->claims,
        (struct claim){column, answer, column == NOT_FOUND ? name : columns->names.at[column]});
    columns->found_count += column != NOT_FOUND;
}

void match_claims(struct matcher *matcher)
{
    const struct settings *settings = matcher->settings;
    struct columns *columns = matcher->columns;
    columns->claims_stand_alone =
        settings->claims.count > 0 &&
        !(settings->claim_column && columns_have(columns, text_of(settings->claim_column)));
    if (settings->claim_column && !columns->claims_stand_alone)
        add_claim(matcher, text_of(settings->claim_column), settings->main_answer);
    for (size_t i = 0; columns->claims_stand_alone && i < settings->claims.count; i++)
        FOR_EACH_LISTED(name, columns, settings->claims.items[i].columns)
            add_claim(matcher, name, settings->claims.items[i].answer);
    FOR_EACH(names, settings->scores_by)
        FOR_EACH_LISTED(name, columns, *names)
            ARRAY_PUSH(columns->scores_by,
                       (struct group_column){name_matches(name, TEXT("expect"))
                                                 ? BY_CLAIM
                                                 : matcher_find_named(matcher, name),
                                             name});
    pool_adopt(&columns->pool, columns->claims.items);
    pool_adopt(&columns->pool, columns->scores_by.items);
}

void describe_result(struct matcher *matcher, size_t hidden_count)
{
    const struct settings *settings = matcher->settings;
    struct columns *columns = matcher->columns;
    const size_t own_verdicts = columns->claims_stand_alone ? columns->claims.count : 0;
    const char **answer_names =
        pool_zeroed(&columns->pool, settings->answer_count, sizeof *answer_names);
    struct table table = {.input_count = columns->names.count - hidden_count,
                          settings->answer_count,
                          own_verdicts + is_graded(settings),
                          settings->answer_count > 0 || is_graded(settings),
                          settings->answers,
                          answer_names};
    struct text *names = pool_zeroed(
        &columns->pool, table.input_count + table.answer_count + table.verdict_count + 1,
        sizeof *names);
    struct text *name = mempcpy(names, columns->names.at, table.input_count * sizeof *names);
    for (size_t i = 0; i < settings->answer_count; i++) {
        answer_names[i] = settings->puzzle_column
                              ? "answer"
                              : settings->puzzles->puzzle->answers[settings->answers[i]].name;
        *name++ = text_of(answer_names[i]);
    }
    for (size_t i = 0; i < own_verdicts; i++)
        *name++ = text_of(
            pool_adopt(&columns->pool,
                       string_format("verdict_%.*s", TEXT_FORMAT(columns->claims.items[i].name))));
    if (is_graded(settings))
        *name++ = TEXT("verdict");
    if (table.has_error)
        *name++ = TEXT("error");
    table.names = (struct cells){names, (size_t)(name - names)};
    names_make_unique(names, table.names.count, table.input_count, &columns->pool);
    columns->result = table;
}
