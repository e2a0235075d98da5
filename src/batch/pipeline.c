/*
 * All threads are alike. Each takes a block, answers it, and leaves it in a ring; whoever finds the
 * oldest block ready writes it out. With one thread, no other is ever started.
 */
#include "batch/pipeline.h"

#include <mpfr.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"
#include "batch/answerer.h"
#include "batch/formatter.h"

/* Blocks begin small, so that a short file of slow rows is shared too, and grow while quick. */
enum { FIRST_BLOCK_SIZE = 64, MAX_BLOCK_SIZE = 128 << 10, STACK_SIZE = 1 << 20 };
#define BLOCK_SECONDS 0.01

struct parcel {
    struct block block;
    struct answers answers;
    uint64_t number, lines;
    size_t size; /* that was asked for */
    bool ready, failed;
    struct error error;
};

struct pipeline {
    struct engine *engine;
    const struct task *task;
    const struct layout *layout;
    struct parcel *ring;
    size_t ring_size;

    pthread_mutex_t reading; /* taken before `lock`, and guards these: */
    struct source *source;
    pthread_t *helpers;
    size_t helper_count;
    bool exhausted;

    pthread_mutex_t lock; /* guards these, and each parcel's `ready`: */
    pthread_cond_t advanced;
    uint64_t taken, written;
    size_t block_size;
    uint64_t memo_hits, memo_misses;
    bool writing, stopped;

    /* These belong to the thread that has the oldest parcel. */
    struct sink *sink;
    struct outcome *outcome;
    uint64_t lines;
    size_t rows_shown;
};

static void *help(void *pipeline);

/* A helper that cannot be started only costs time. */
static void start_helper(struct pipeline *pipeline)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (pthread_create(&pipeline->helpers[pipeline->helper_count], &attributes, help, pipeline) ==
        0)
        pipeline->helper_count++;
    pthread_attr_destroy(&attributes);
}

/* The next free parcel, once there is one, or NULL if the file has failed. */
static struct parcel *reserve(struct pipeline *pipeline)
{
    struct parcel *parcel = NULL;
    pthread_mutex_lock(&pipeline->lock);
    while (!pipeline->stopped && pipeline->taken - pipeline->written == pipeline->ring_size)
        pthread_cond_wait(&pipeline->advanced, &pipeline->lock);
    if (!pipeline->stopped) {
        parcel = &pipeline->ring[pipeline->taken % pipeline->ring_size];
        parcel->number = pipeline->taken++;
        parcel->size = pipeline->block_size;
    }
    pthread_mutex_unlock(&pipeline->lock);
    return parcel;
}

static struct parcel *take(struct pipeline *pipeline)
{
    pthread_mutex_lock(&pipeline->reading);
    struct parcel *parcel = pipeline->exhausted ? NULL : reserve(pipeline);
    if (parcel) {
        struct source *source = pipeline->source;
        parcel->failed =
            !source->methods->take(source, &parcel->block, parcel->size, &parcel->error);
    }
    pipeline->exhausted = !parcel || parcel->failed || parcel->block.last;
    if (!pipeline->exhausted && pipeline->helper_count + 1 < pipeline->engine->threads)
        start_helper(pipeline);
    pthread_mutex_unlock(&pipeline->reading);
    return parcel;
}

static bool write_output(struct pipeline *pipeline, struct parcel *parcel, struct error *error)
{
    const struct text output = buffer_text(&parcel->answers.output);
    parcel->answers.output.size = 0;
    return sink_write(pipeline->sink, output, error);
}

/* Writes what a parcel has so far, when its turn comes, so that no block's output is unbounded. */
static bool write_early(struct pipeline *pipeline, struct parcel *parcel)
{
    pthread_mutex_lock(&pipeline->lock);
    while (!pipeline->stopped && pipeline->written != parcel->number)
        pthread_cond_wait(&pipeline->advanced, &pipeline->lock);
    const bool stopped = pipeline->stopped;
    pthread_mutex_unlock(&pipeline->lock);
    return !stopped && write_output(pipeline, parcel, &parcel->error);
}

static void process(struct pipeline *pipeline, struct parcel *parcel, struct answerer *answerer,
                    struct rows *rows)
{
    const struct source *source = pipeline->source;
    parcel->failed = !source->methods->split(source, &parcel->block, rows, &parcel->error);
    parcel->lines = block_lines(&parcel->block);
    for (size_t next = 0;
         (next = answer_rows(answerer, rows, next, &parcel->answers)) < rows->list.count;) {
        if (!write_early(pipeline, parcel)) {
            parcel->failed = true;
            break;
        }
    }
}

static uint64_t line_of(const struct pipeline *pipeline, const struct parcel *parcel, size_t place)
{
    const struct source *source = pipeline->source;
    return pipeline->lines + source->methods->lines_before(source, &parcel->block, place) + 1;
}

/* For the oldest parcel only. False if the file has failed. */
static bool deliver(struct pipeline *pipeline, struct parcel *parcel)
{
    struct outcome *outcome = pipeline->outcome;
    struct answers *answers = &parcel->answers;
    for (size_t i = 0; i < answers->complaint_count && pipeline->rows_shown < MAX_SHOWN_ROWS; i++) {
        outcome_remark(outcome, REMARK_ROW, line_of(pipeline, parcel, answers->complaints[i].place),
                       string_duplicate(answers->complaints[i].text));
        pipeline->rows_shown++;
    }
    tally_add(&outcome->tally, &answers->tally);
    if (!write_output(pipeline, parcel, &outcome->error))
        return false;
    if (answers->fatal.text) {
        const struct position position = {.line = line_of(pipeline, parcel, answers->fatal.place)};
        return fail_at(&outcome->error, position, "%s", answers->fatal.text);
    }
    if (parcel->failed) {
        outcome->error = parcel->error;
        outcome->error.position.line += parcel->error.position.line > 0 ? pipeline->lines : 0;
        return false;
    }

    pipeline->lines += parcel->lines;
    struct meter *meter = &pipeline->engine->meter;
    meter->rows = outcome->tally.rows;
    meter->faults = outcome->tally.bad + outcome->tally.wrong;
    meter->share = parcel->block.progress;
    answers_reset(answers);
    return true;
}

static size_t next_block_size(size_t size, double seconds)
{
    if (seconds < BLOCK_SECONDS / 2)
        return LESSER(2 * size, MAX_BLOCK_SIZE);
    return LESSER((size_t)((double)size * BLOCK_SECONDS / seconds) + 1, MAX_BLOCK_SIZE);
}

static void hand_in(struct pipeline *pipeline, struct parcel *parcel, double seconds)
{
    pthread_mutex_lock(&pipeline->lock);
    parcel->ready = true;
    if (pipeline->engine->block_size == 0)
        pipeline->block_size = next_block_size(parcel->size, seconds);
    for (;;) {
        struct parcel *oldest = &pipeline->ring[pipeline->written % pipeline->ring_size];
        if (pipeline->writing || pipeline->stopped || !oldest->ready)
            break;
        pipeline->writing = true;
        pthread_mutex_unlock(&pipeline->lock);
        const bool delivered = deliver(pipeline, oldest);
        pthread_mutex_lock(&pipeline->lock);
        pipeline->writing = oldest->ready = false;
        pipeline->stopped = !delivered;
        pipeline->written++;
        pthread_cond_broadcast(&pipeline->advanced);
    }
    pthread_mutex_unlock(&pipeline->lock);
}

static void work(struct pipeline *pipeline)
{
    struct rows rows = {0};
    struct answerer answerer;
    answerer_init(&answerer, pipeline->task, pipeline->layout, pipeline->engine->memo);
    for (struct parcel *parcel; (parcel = take(pipeline));) {
        const double start = clock_steady();
        if (!parcel->failed)
            process(pipeline, parcel, &answerer, &rows);
        hand_in(pipeline, parcel, clock_steady() - start);
    }
    pthread_mutex_lock(&pipeline->lock);
    pipeline->memo_hits += answerer.memo.hits;
    pipeline->memo_misses += answerer.memo.misses;
    pthread_mutex_unlock(&pipeline->lock);
    answerer_clear(&answerer);
    rows_clear(&rows);
}

static void *help(void *pipeline)
{
    work(pipeline);
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
    return NULL;
}

bool pipeline_run(struct engine *engine, const struct task *task, const struct layout *layout,
                  struct source *source, struct sink *sink, struct outcome *outcome)
{
    struct pipeline pipeline = {
        .engine = engine,
        .task = task,
        .layout = layout,
        .ring_size = 4 * engine->threads - 3, /* room to run ahead of a slow block */
        .reading = PTHREAD_MUTEX_INITIALIZER,
        .source = source,
        .helpers = memory_zeroed(engine->threads, sizeof(pthread_t)),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .advanced = PTHREAD_COND_INITIALIZER,
        .block_size = engine->block_size ? engine->block_size : FIRST_BLOCK_SIZE,
        .sink = sink,
        .outcome = outcome,
        .lines = source->lines_skipped,
    };
    pipeline.ring = memory_zeroed(pipeline.ring_size, sizeof *pipeline.ring);
    write_result_header(&pipeline.ring[0].answers.output, task, layout);

    work(&pipeline); /* once it returns, the source is exhausted and no helper will be added */
    for (size_t i = 0; i < pipeline.helper_count; i++)
        pthread_join(pipeline.helpers[i], NULL);
    outcome->tally.memo_hits = pipeline.memo_hits;
    outcome->tally.memo_misses = pipeline.memo_misses;

    for (struct parcel *parcel = pipeline.ring; parcel < pipeline.ring + pipeline.ring_size;
         parcel++) {
        block_clear(&parcel->block);
        answers_reset(&parcel->answers);
        buffer_clear(&parcel->answers.output);
    }
    free(pipeline.ring);
    free(pipeline.helpers);
    return !pipeline.stopped;
}
