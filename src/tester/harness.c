#include "tester/harness.h"

#include <assert.h>
#include <stdlib.h>

#include "binding/arguments.h"
#include "binding/match.h"
#include "io/outcome.h"

#define DEFAULT_TIME_LIMIT 2.0

enum { BLOCK_SIZE = 64 << 10 };

void harness_init(struct harness *harness, const struct task *task, char *const *command,
                  uint64_t memory_limit, struct memo *memo)
{
    const struct settings *settings = &task->settings;
    *harness = (struct harness){
        .task = task,
        .command = command,
        .memo = memo,
        .limits.seconds = task->time_limit > 0 ? task->time_limit : DEFAULT_TIME_LIMIT,
        .limits.memory = memory_limit,
        .width = settings->files.read.names.count,
    };

    /* Both were tried when the task was read. */
    struct error error;
    const struct heading heading = {.names = settings->files.read.names, .comma_groups = true};
    struct header_rules rules = rules_for_queries(&settings->queries);
    const bool has_columns = columns_match(&harness->columns, &rules, heading, &error);
    assert(has_columns);
    const bool has_line = line_read(&harness->line, settings->files.write.line,
                                    &harness->columns.result, &harness->columns.pool, &error);
    assert(has_line);

    harness->checking = settings->queries;
    harness->unasked = *settings->queries.puzzles;
    harness->unasked.wanted = 0;
    harness->checking.puzzles = &harness->unasked;
    rules = rules_for_queries(&harness->checking);
    harness->has_all_columns =
        columns_match(&harness->all_columns, &rules, heading, &harness->mismatch);
}

/* On failure, the row has the reason. */
static bool answer(const struct columns *columns, struct query *query, struct result_row *row)
{
    if (!arguments_read(columns, columns->bindings, 0, row, query))
        return false;
    struct refusal refusal;
    if (query_answer(query, row->values, &refusal))
        return true;
    arguments_add_refusal(&row->reason, columns, columns->bindings, &refusal);
    return false;
}

bool harness_answer(const struct columns *columns, struct query *query, struct result_row *row,
                    struct error *error)
{
    if (answer(columns, query, row))
        return true;
    char *message = message_of_reason(buffer_text(&row->reason));
    error_set(error, NOWHERE, "%s", message);
    free(message);
    return false;
}

void query_checker_init(struct query_checker *checker, const struct harness *harness)
{
    *checker = (struct query_checker){.harness = harness};
    query_init(&checker->query, settings_options(&harness->task->settings.queries, &checker->memo));
    if (harness->has_all_columns)
        arguments_start(&checker->query, harness->all_columns.bindings);
}

void query_checker_clear(struct query_checker *checker)
{
    buffer_clear(&checker->row.reason);
    memo_view_clear(&checker->memo);
}

bool query_checker_check(struct query_checker *checker, struct cells words, struct error *error)
{
    const struct harness *harness = checker->harness;
    if (!harness->has_all_columns)
        return fail(error, "%s", harness->mismatch.message);
    checker->row.cells = words;
    return harness_answer(&harness->all_columns, &checker->query, &checker->row, error);
}

void harness_clear(struct harness *harness)
{
    columns_clear(&harness->columns);
    columns_clear(&harness->all_columns);
}

struct reading {
    struct reader *reader;
    struct block block;
    struct rows rows;
    query_taker *take;
    void *context;
};

/* An error's line counts from the block's first. */
static bool read_block(struct reading *reading, struct error *error)
{
    struct reader *reader = reading->reader;
    if (!reader->methods->take(reader, &reading->block, BLOCK_SIZE, error) ||
        !reader->methods->split(reader, &reading->block, &reading->rows, error))
        return false;
    FOR_EACH(row, reading->rows.list) {
        if (!reading->take(reading->context, rows_cells(&reading->rows, row), error)) {
            error->position.line =
                reader->methods->lines_before(reader, &reading->block, row->origin) + 1;
            return false;
        }
    }
    return true;
}

static bool read_blocks(struct reading *reading, struct error *error)
{
    for (uint64_t lines = 0; !reading->block.last; lines += reading->block.lines) {
        if (!read_block(reading, error)) {
            error_move_down(error, lines);
            return false;
        }
    }
    return true;
}

bool harness_read_queries(const struct harness *harness, struct text input, query_taker *take,
                          void *context, struct error *error)
{
    const struct read_settings *settings = &harness->task->settings.files.read;
    struct reading reading = {.take = take, .context = context};
    reading.reader = settings->format->open(input_of_text(input), settings, error);
    assert(reading.reader); /* a judge's file has no header to fail on */
    const bool is_read = read_blocks(&reading, error);
    reader_close(reading.reader);
    block_clear(&reading.block);
    rows_clear(&reading.rows);
    return is_read;
}
