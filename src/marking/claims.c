#include "marking/claims.h"

#include "base/name.h"
#include "io/jsonl/batch_result.h"
#include "marking/form.h"
#include "marking/service_replies.h"

static const char attachment;

/* The answer that a form's rows gain is meant by that name, even if it had to take another. */
static int find_claim(struct matcher *matcher, struct text name)
{
    const struct form *form = form_of(matcher->columns);
    if (form && name_matches(name, TEXT("answer")))
        return form->answer;
    return matcher_find_named(matcher, name);
}

static void add_claim(struct claims *claims, struct matcher *matcher, struct text name, int answer)
{
    struct columns *columns = matcher->columns;
    struct claim claim = {.column = find_claim(matcher, name), .answer = answer, .name = name};
    if (text_equal(name, TEXT(BATCH_TEXT)))
        claim.name = TEXT("reply");
    else if (claim.column != NOT_FOUND)
        claim.name = columns->names.at[claim.column];
    claim.choice = batch_path_find_choice(claim.name);
    columns_reserve(columns, claim.column);
    columns->more_answers |= BIT(answer);
    ARRAY_PUSH(claims->list, claim);
}

/* Each has a verdict of its own. */
static void add_listed_claims(struct claims *claims, const struct marking_settings *marking,
                              struct matcher *matcher)
{
    struct columns *columns = matcher->columns;
    FOR_EACH(listed, marking->claims) {
        const struct cells names = columns_split_names(columns, listed->columns);
        for (size_t i = 0; i < names.count; i++)
            add_claim(claims, matcher, names.at[i], listed->answer);
    }
    FOR_EACH(claim, claims->list) {
        char *name = string_format("verdict_%.*s", TEXT_FORMAT(claim->name));
        ARRAY_PUSH(columns->shape.verdicts.names, text_of(pool_adopt(&columns->pool, name)));
    }
}

void claims_match(const struct settings *settings, struct matcher *matcher)
{
    const struct marking_settings *marking = &settings->marking;
    struct columns *columns = matcher->columns;
    struct claims *claims = columns_attach(columns, &attachment, sizeof *claims);
    claims->asks = has_questions(settings) ? NOT_FOUND : columns_find(columns, TEXT("asks"));
    /* Only a header tells whether "a=b" is a column, and questions are read before any could. */
    const bool has_claim_column = marking->claim_column && !has_questions(settings) &&
                                  columns_have(columns, text_of(marking->claim_column));
    if (service_columns_of(columns) && settings->files.read.batch_rows == ROW_TO_A_CHOICE)
        add_claim(claims, matcher, TEXT(BATCH_TEXT), settings->queries.main_answer);
    else if (marking->claim_column && (has_claim_column || marking->claims.count == 0))
        add_claim(claims, matcher, text_of(marking->claim_column), settings->queries.main_answer);
    else
        add_listed_claims(claims, marking, matcher);
    ARRAY_PUSH(columns->shape.verdicts.names, TEXT("verdict"));
    pool_adopt(&columns->pool, claims->list.items);
}

const struct claims *claims_of(const struct columns *columns)
{
    return columns_attached(columns, &attachment);
}

bool row_lacks_member(const struct result_row *row, const struct columns *columns, int column)
{
    if (column == NOT_FOUND)
        return true;
    return !columns_show(columns, column) && row_cell_type(row, column) == CELL_ABSENT;
}
