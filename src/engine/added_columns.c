#include "engine/added_columns.h"

#include "base/name.h"
#include "engine/bank.h"

_Static_assert((int)MAX_ANSWERS <= (int)MAX_ANSWERS_IN_ROW, "a result may have all the answers");

struct name_list {
    ARRAY(struct text) names;
};

/* The answer that a form's rows gain is meant by that name, even if it had to take another. */
static int find_claim(struct matcher *matcher, struct text name)
{
    if (columns_are_of_form(matcher->columns) && name_matches(name, TEXT("answer")))
        return matcher->columns->form.answer;
    return matcher_find_named(matcher, name);
}

static void add_claim(struct matcher *matcher, struct text name, int answer)
{
    struct columns *columns = matcher->columns;
    struct claim claim = {.column = find_claim(matcher, name), .answer = answer, .name = name};
    if (claim.column != NOT_FOUND) {
        claim.name = columns->names.at[claim.column];
        columns->is_reserved[claim.column] = true;
        columns->found_count++;
    }
    ARRAY_PUSH(columns->claims, claim);
}

void match_claims(struct matcher *matcher)
{
    const struct settings *settings = matcher->settings;
    struct columns *columns = matcher->columns;
    /* Questions are read before any header could tell that "a=b" is a column. */
    const bool has_claim_column = settings->claim_column && !has_questions(settings) &&
                                  columns_have(columns, text_of(settings->claim_column));
    columns->claims_have_columns = settings->claims.count > 0 && !has_claim_column;

    if (columns->claims_have_columns) {
        FOR_EACH(claim, settings->claims) {
            const struct cells names = columns_split_names(columns, claim->columns);
            for (size_t i = 0; i < names.count; i++)
                add_claim(matcher, names.at[i], claim->answer);
        }
    } else if (settings->claim_column) {
        add_claim(matcher, text_of(settings->claim_column), settings->main_answer);
    }
    pool_adopt(&columns->pool, columns->claims.items);
}

static void name_verdicts(struct name_list *list, struct columns *columns)
{
    if (columns->claims_have_columns) {
        FOR_EACH(claim, columns->claims) {
            char *name = string_format("verdict_%.*s", TEXT_FORMAT(claim->name));
            ARRAY_PUSH(list->names, text_of(pool_adopt(&columns->pool, name)));
        }
    }
    ARRAY_PUSH(list->names, TEXT("verdict"));
}

void describe_result(struct columns *columns, const struct settings *settings)
{
    struct table *table = &columns->result;
    struct name_list list = {0};
    const size_t own_count = columns_shown(columns).count;
    table->echoed_count = columns_are_of_form(columns) ? 0 : own_count;
    for (size_t i = 0; i < own_count; i++)
        ARRAY_PUSH(list.names, columns->names.at[i]);
    FOR_EACH(column, columns->join.added)
        ARRAY_PUSH(list.names, columns->join.bank->names[*column]);
    table->input_count = list.names.count;

    const size_t count = settings->answer_count;
    const char **answer_names = pool_zeroed(&columns->pool, count, sizeof *answer_names);
    const struct answer_kind **kinds = pool_zeroed(&columns->pool, count, sizeof(void *));
    int *answers = pool_zeroed(&columns->pool, count, sizeof *answers);
    for (size_t i = 0; i < count; i++) {
        const struct answer *answer = answer_describe(settings->puzzle, settings->answers[i]);
        answers[i] = settings->answers[i];
        answer_names[i] = answer->name;
        kinds[i] = answer->kind;
        ARRAY_PUSH(list.names, text_of(answer->name));
    }
    table->answer_count = count;
    table->answers = answers;
    table->answer_names = answer_names;
    table->answer_kinds = kinds;
    table->style = columns->style;

    if (is_graded(settings))
        name_verdicts(&list, columns);
    table->verdict_count = list.names.count - table->input_count - table->answer_count;

    table->has_error = settings->answer_count > 0 || is_graded(settings);
    if (table->has_error)
        ARRAY_PUSH(list.names, TEXT("error"));

    ARRAY(struct text) added = {0};
    for (size_t i = table->input_count; i < list.names.count; i++)
        ARRAY_PUSH(added, list.names.items[i]);
    columns->added_names =
        (struct cells){.at = pool_adopt(&columns->pool, added.items), .count = added.count};
    names_make_unique(list.names.items, list.names.count, table->input_count, &columns->pool);
    table->names = (struct cells){.at = pool_adopt(&columns->pool, list.names.items),
                                  .count = list.names.count};
}
