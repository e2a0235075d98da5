#include "binding/result_columns.h"

#include "base/name.h"

_Static_assert((int)MAX_ANSWERS <= (int)MAX_ANSWERS_IN_ROW, "a result may have all the answers");

static void add_names(struct name_list *list, const struct name_list *more)
{
    FOR_EACH(name, more->names)
        ARRAY_PUSH(list->names, *name);
}

static void add_answers(struct columns *columns, const struct query_settings *settings)
{
    int *answers = pool_zeroed(&columns->pool, MAX_ANSWERS, sizeof *answers);
    size_t count = settings->answer_count;
    memcpy(answers, settings->answers, count * sizeof *answers);
    FOR_EACH_BIT(answer, columns->shape.last_answers)
        answers[count++] = answer;
    const char **names = pool_zeroed(&columns->pool, count, sizeof *names);
    const struct answer_kind **kinds = pool_zeroed(&columns->pool, count, sizeof(void *));
    for (size_t i = 0; i < count; i++) {
        const struct answer *answer = answer_describe(settings->puzzle, answers[i]);
        names[i] = answer->name;
        kinds[i] = answer->kind;
        ARRAY_PUSH(columns->added.names, text_of(answer->name));
    }
    columns->result.answer_count = count;
    columns->result.answers = answers;
    columns->result.answer_names = names;
    columns->result.answer_kinds = kinds;
}

void describe_result(struct columns *columns, const struct query_settings *settings)
{
    struct table *table = &columns->result;
    const struct result_shape *shape = &columns->shape;
    add_answers(columns, settings);
    add_names(&columns->added, &shape->verdicts);
    table->verdict_count = shape->verdicts.names.count;
    table->has_error = columns->added.names.count > 0;
    if (table->has_error)
        ARRAY_PUSH(columns->added.names, TEXT("error"));

    struct name_list all = {0};
    const struct cells own = columns_shown(columns);
    for (size_t i = 0; i < own.count; i++)
        ARRAY_PUSH(all.names, own.at[i]);
    add_names(&all, &shape->more_cells);
    table->echoed_count = shape->rearranges_cells ? 0 : own.count;
    table->input_count = all.names.count;
    table->style = columns->style;

    add_names(&all, &columns->added);
    names_make_unique(all.names.items, all.names.count, own.count, &columns->pool);
    table->names =
        (struct cells){.at = pool_adopt(&columns->pool, all.names.items), .count = all.names.count};
}
