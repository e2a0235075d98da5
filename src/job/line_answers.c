#include "job/line_answers.h"

#include "io/judge/line.h"

/* In the order of the line. */
struct named_answers {
    const struct puzzle *puzzle;
    int list[MAX_ANSWERS];
    size_t count;
    unsigned bits;
};

static void add_names(struct named_answers *named, struct text text)
{
    struct pool pool = {0};
    struct expression expression;
    /* What is wrong with it is told once the line is read. */
    const bool is_read = expression_read(&expression, text, &pool, &(struct error){0});
    for (size_t i = 0; is_read && i < expression.name_count; i++) {
        const int answer = answer_find(named->puzzle, expression.names[i]);
        if (answer == NOT_FOUND || bits_have(named->bits, answer))
            continue;
        named->list[named->count++] = answer;
        named->bits |= BIT(answer);
    }
    pool_clear(&pool);
}

static void add_field(struct named_answers *named, struct line_sketch field)
{
    add_names(named, field.name);
    struct text rest = field.suffix;
    if (!text_take(&rest, TEXT("[")))
        return;
    struct text parts = text_take_until(&rest, ']');
    while (parts.size > 0)
        add_names(named, text_take_until(&parts, ':'));
}

static bool is_column(struct line_sketch field, struct cells columns)
{
    const struct text braced = text_at(field.name.bytes, field.name.size + field.suffix.size);
    const bool is_one_name = field.suffix.size == 0 && !expression_has_operator(braced);
    return !is_one_name && cells_have_column(columns, braced);
}

static struct named_answers find_named(const struct puzzle *puzzle, const char *line,
                                       struct cells columns)
{
    struct named_answers named = {.puzzle = puzzle};
    struct text pattern = text_of(line);
    struct line_sketch field;
    while (line_take_sketch(&pattern, &field))
        if (!is_column(field, columns))
            add_field(&named, field);
    return named;
}

void line_answers_take(struct settings *settings)
{
    struct query_settings *queries = &settings->queries;
    const char *line = settings->files.write.line;
    const struct named_answers named =
        find_named(queries->puzzle, line, settings->files.read.names);
    if (named.count == 0)
        return;
    memcpy(queries->answers, named.list, sizeof named.list);
    queries->answer_count = named.count;
    /* No header may change what is graded or asked. */
    if (!is_graded(settings) && !bits_have(named.bits, ANSWER_QUESTION))
        queries->line_of_answers = line;
}

unsigned line_answers_narrow(const struct query_settings *settings, struct cells columns,
                             unsigned wanted)
{
    if (!settings->line_of_answers)
        return wanted;
    return wanted & find_named(settings->puzzle, settings->line_of_answers, columns).bits;
}
