/* What the pipeline promises to a stage, tried with one of the test's own. */
#include <fcntl.h>
#include <stdatomic.h>
#include <unistd.h>

#include "../support/task.h"
#include "io/formats.h"
#include "pipeline/pipeline.h"

enum { ROW_COUNT = 20000, NO_LIMIT = ROW_COUNT };

/* The rows of a piece or of the whole input, whose players count up from 1. */
struct span {
    uint64_t first, count;
};

static atomic_int threads_running, faults;
static uint64_t rows_allowed, rows_finished;

static bool always(const struct task_input *input)
{
    (void)input;
    return true;
}

static void start(struct stage_context context)
{
    (void)context;
    threads_running++;
}

static void stop(struct stage_context context)
{
    (void)context;
    threads_running--;
}

/* With an interval of 1, the last seat survives. */
static void process(struct stage_context context, struct query_batch *batch)
{
    struct span *piece = context.piece;
    if (piece->count == 0)
        piece->first = batch->output.rows_before;
    for (size_t i = 0; i < batch->count; i++) {
        piece->count++;
        if (batch->rows[i].values[0].whole != piece->first + piece->count)
            faults++;
    }
}

static bool merge(struct stage_context context, struct error *error)
{
    struct span *all = context.shared;
    const struct span *piece = context.piece;
    if (piece->count > 0 && piece->first != all->count)
        faults++;
    all->count += piece->count;
    if (all->count <= rows_allowed)
        return true;
    error_set(error, NOWHERE, "too many");
    return false;
}

static bool finish(struct stage_context context, const struct columns *columns,
                   struct outcome *outcome)
{
    (void)columns;
    (void)outcome;
    const struct span *all = context.shared;
    rows_finished = all->count;
    return true;
}

static const struct stage span_stage = {
    .applies = always,
    .needs_row_numbers = true,
    .shared_size = sizeof(struct span),
    .piece_size = sizeof(struct span),
    .start = start,
    .process = process,
    .stop = stop,
    .merge = merge,
    .finish = finish,
};

static bool run(size_t threads, size_t block_size, uint64_t limit, struct outcome *outcome)
{
    struct job job;
    const struct task_input input = task_input_of(task_with(&job, "puzzle: josephus, format: csv"));
    struct buffer text = {0};
    buffer_add_string(&text, "players,interval\n");
    for (int players = 1; players <= ROW_COUNT; players++)
        buffer_format(&text, "%d,1\n", players);
    struct reader *reader = input.files.read.format->open(input_of_text(buffer_text(&text)),
                                                          &input.files.read, &outcome->error);

    struct chain chain;
    chain_init(&chain, &input, (const struct source *[]){&plain_source, NULL},
               (const struct stage *[]){&span_stage, NULL});
    struct runtime runtime = {.threads = threads, .block_size = block_size};
    struct sink sink = {.name = "out", .descriptor = open("/dev/null", O_WRONLY | O_CLOEXEC)};
    rows_allowed = limit;
    rows_finished = 0;
    const bool is_done =
        pipeline_run(&runtime, &chain, reader, &(struct outputs){.result = &sink}, outcome);

    close(sink.descriptor);
    chain_clear(&chain);
    reader_close(reader);
    buffer_clear(&text);
    job_clear(&job);
    outcome_clear(outcome);
    assert_int_equal(threads_running, 0);
    assert_int_equal(faults, 0);
    return is_done;
}

TEST(a_stage_sees_each_row_solved_and_merges_the_pieces_in_their_order)
{
    for (int round = 0; round < 20; round++) {
        assert_true(
            run(random_between(1, 5), random_of_any_size(17), NO_LIMIT, &(struct outcome){0}));
        assert_int_equal(rows_finished, ROW_COUNT);
    }
}

TEST(a_merge_that_fails_ends_the_input_with_no_finish)
{
    struct outcome outcome = {0};
    assert_false(run(3, 100, ROW_COUNT / 2, &outcome));
    assert_string_equal(outcome.error.message, "too many");
    assert_int_equal(rows_finished, 0);
}

RUN_TESTS(cmocka_unit_test(a_stage_sees_each_row_solved_and_merges_the_pieces_in_their_order),
          cmocka_unit_test(a_merge_that_fails_ends_the_input_with_no_finish))
