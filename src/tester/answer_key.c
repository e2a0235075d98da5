#include "tester/answer_key.h"

#include <stdlib.h>

#include "binding/arguments.h"
#include "solver/solver.h"

struct maker {
    struct answer_key *key;
    const struct harness *harness;
    struct query query;
    uint64_t query_count;
    struct value values[MAX_ANSWERS];
    struct result_row row;
    struct printer printer;
    struct memo_view memo;
};

/* The real has just been printed, from `start` on. */
static void note_real(struct maker *maker, int answer, size_t start)
{
    struct answer_key *key = maker->key;
    struct keyed_real real = {.start = start, .end = maker->printer.bytes.size, .answer = answer};
    for (int i = 0; i < maker->query.puzzle->parameter_count; i++) {
        struct argument *argument = &real.arguments[i];
        *argument = (struct argument){.is_given = query_has(&maker->query, i),
                                      .whole = query_whole(&maker->query, i),
                                      .text = query_text(&maker->query, i)};
        /* It lies in a block of the input, which will soon be gone. */
        if (argument->text.size > 0)
            argument->text.bytes = pool_adopt(&key->pool, text_duplicate(argument->text));
    }
    ARRAY_PUSH(key->reals, real);
}

static void print_line(struct maker *maker, const struct line_row *row)
{
    struct printer *printer = &maker->printer;
    FOR_EACH(field, maker->harness->line.fields) {
        buffer_add(&printer->bytes, field->before);
        const size_t start = printer->bytes.size;
        field_print(field, row, printer);
        if (field->kind == FIELD_ANSWER && maker->values[field->answer].kind->is_rounded)
            note_real(maker, field->answer, start);
    }
    buffer_add_byte(&printer->bytes, '\n');
}

static bool add_query(void *context, struct cells words, struct error *error)
{
    struct maker *maker = context;
    maker->query_count++;
    maker->row.cells = words;
    value_set_whole(&maker->values[ANSWER_ID], maker->query_count);
    if (!harness_answer(&maker->harness->columns, &maker->query, &maker->row, error))
        return false;
    const struct line_row row = {
        .table = &maker->harness->columns.result, .row = &maker->row, .number = maker->query_count};
    if (!line_check(&maker->harness->line, &row, &maker->row.reason))
        return fail(error, "%s", buffer_string(&maker->row.reason));
    print_line(maker, &row);
    return true;
}

bool answer_key_make(struct answer_key *key, const struct harness *harness, struct text input,
                     struct error *error)
{
    answer_key_clear(key);
    const struct settings *settings = &harness->task->settings;
    struct maker maker = {.key = key, .harness = harness, .memo.memo = harness->memo};
    query_init(&maker.query, settings_options(&settings->queries, &maker.memo));
    arguments_start(&maker.query, harness->columns.bindings);
    maker.row.values = maker.values;
    maker.printer = printer_of(settings->queries.precision);

    const bool is_made = harness_read_queries(harness, input, add_query, &maker, error);
    key->text = maker.printer.bytes;
    for (int i = 0; i < MAX_ANSWERS; i++)
        value_clear(&maker.values[i]);
    buffer_clear(&maker.row.reason);
    memo_view_clear(&maker.memo);
    return is_made;
}

void answer_key_clear(struct answer_key *key)
{
    buffer_clear(&key->text);
    free(key->reals.items);
    pool_clear(&key->pool);
    *key = (struct answer_key){0};
}
