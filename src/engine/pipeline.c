/*
 * All threads are alike. Each claims a piece, answers it, and leaves it in a list; whoever finds
 * the oldest piece ready writes it out. A block begins as one piece. When its rows prove slow, the
 * rest of them are given back as another, for any thread to claim.
 */
#include "engine/pipeline.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/processors.h"
#include "solver/solver.h"

enum { BLOCK_SIZE = 64 << 10, LARGE_OUTPUT = 1 << 20, PIECES_PER_THREAD = 4 };
#define PIECE_SECONDS 0.01

struct pipeline {
    struct engine *engine;
    const struct settings *settings;
    const struct columns *columns;
    struct reader *reader;
    struct delivery *delivery; /* belongs to the thread that has the oldest piece */
    uint64_t split;            /* the rows in each part that the pipeline cuts, or 0 */
    bool writes_ids, numbers_rows;

    pthread_mutex_t lock; /* guards these, and the range, state and link of each piece: */
    pthread_cond_t changed;
    struct piece *oldest, *spare_pieces;
    struct split_block *spare_blocks;
    ARRAY(pthread_t) helpers;
    bool reading, exhausted, writing;
    atomic_bool stopped;
    uint64_t blocks_taken, blocks_numbered, rows_numbered;
    uint64_t memo_hits, memo_misses;
};

struct worker {
    struct answerer answerer;
    struct pipeline *pipeline;
    struct piece *piece;
};

static void *work(void *context);

/* With the lock held. A helper that cannot be started only costs time. */
static void offer_work(struct pipeline *pipeline)
{
    pthread_cond_broadcast(&pipeline->changed);
    if (pipeline->helpers.count + 1 >= pipeline->engine->threads || pipeline->stopped)
        return;
    pthread_t helper;
    if (thread_start(&helper, work, pipeline))
        ARRAY_PUSH(pipeline->helpers, helper);
}

/* With the lock held. */
static struct piece *insert_piece(struct pipeline *pipeline, struct piece **link,
                                  struct split_block *source)
{
    struct piece *piece = pipeline->spare_pieces;
    if (piece)
        pipeline->spare_pieces = piece->next;
    else
        piece = memory_zeroed(1, sizeof *piece);
    piece->source = source;
    piece->next = *link;
    *link = piece;
    return piece;
}

/* With the lock held. */
static struct split_block *take_spare_block(struct pipeline *pipeline)
{
    struct split_block *source = pipeline->spare_blocks;
    if (!source)
        return memory_zeroed(1, sizeof *source);
    pipeline->spare_blocks = source->next_spare;
    return source;
}

/* With the lock held. */
static void cut(struct pipeline *pipeline, struct piece *piece, size_t from)
{
    struct piece *rest = insert_piece(pipeline, &piece->next, piece->source);
    rest->first = from;
    rest->end = piece->end;
    piece->end = from;
    offer_work(pipeline);
}

static void give_back(void *context, size_t from)
{
    struct worker *worker = context;
    worker->answerer.end = from;
    pthread_mutex_lock(&worker->pipeline->lock);
    worker->piece->source->piece_size = MIN(from - worker->piece->first, BATCH_SIZE);
    cut(worker->pipeline, worker->piece, from);
    pthread_mutex_unlock(&worker->pipeline->lock);
}

/* With the lock held. Waits until the blocks before this `turn` have had their numbers. */
static void number_rows(struct pipeline *pipeline, struct split_block *source, uint64_t turn)
{
    while (pipeline->blocks_numbered != turn)
        pthread_cond_wait(&pipeline->changed, &pipeline->lock);
    source->rows_before = pipeline->rows_numbered;
    pipeline->rows_numbered += source->row_count;
    pipeline->blocks_numbered++;
    pthread_cond_broadcast(&pipeline->changed);
}

/* Has no lock before or after. */
static void release_reader(struct pipeline *pipeline, bool is_exhausted)
{
    pthread_mutex_lock(&pipeline->lock);
    pipeline->reading = false;
    pipeline->exhausted = is_exhausted;
    if (!is_exhausted)
        offer_work(pipeline);
    pthread_mutex_unlock(&pipeline->lock);
}

static void take_rows_above_header(struct pipeline *pipeline, struct split_block *source)
{
    source->rows = pipeline->reader->rows_above;
    pipeline->reader->rows_above = (struct rows){0};
    release_reader(pipeline, false);
}

/* Others may read on while a block is split, unless its last row may be the file's. */
static void take_rows(struct pipeline *pipeline, struct split_block *source)
{
    struct reader *reader = pipeline->reader;
    const size_t size = pipeline->engine->block_size ? pipeline->engine->block_size : BLOCK_SIZE;
    rows_restart(&source->rows, 0);
    if (!reader->methods->take(reader, &source->block, size, &source->error)) {
        source->failed = true;
        release_reader(pipeline, true);
        return;
    }
    const bool may_end = source->block.last || source->block.may_be_last;
    if (!may_end)
        release_reader(pipeline, false);
    source->failed = !reader->methods->split(reader, &source->block, &source->rows, &source->error);
    if (!may_end)
        return;
    if (!source->failed)
        source->failed = !reader_mark_total(reader, &source->block, &source->rows, &source->error);
    release_reader(pipeline, source->block.last || source->failed);
}

/* Has the lock before and after, but not while it reads. */
static struct piece *read_block(struct pipeline *pipeline, struct piece **link)
{
    struct split_block *source = take_spare_block(pipeline);
    struct piece *piece = insert_piece(pipeline, link, source);
    piece->state = PIECE_CLAIMED;
    pipeline->reading = true;
    const uint64_t turn = pipeline->blocks_taken++;
    pthread_mutex_unlock(&pipeline->lock);

    source->is_above_header = pipeline->reader->rows_above.list.count > 0;
    if (source->is_above_header)
        take_rows_above_header(pipeline, source);
    else
        take_rows(pipeline, source);

    pthread_mutex_lock(&pipeline->lock);
    source->row_count = source->rows.list.count * columns_fold_count(pipeline->columns);
    source->piece_size = source->row_count;
    piece->end = source->piece_size;
    if (pipeline->numbers_rows)
        number_rows(pipeline, source, turn);
    return piece;
}

/* With the lock held. The earliest rows that nobody has, or NULL once the file is done with. */
static struct piece *claim(struct pipeline *pipeline)
{
    while (!pipeline->stopped && (pipeline->oldest || !pipeline->exhausted)) {
        struct piece **link = &pipeline->oldest;
        size_t ahead = 0;
        for (; *link && (*link)->state != PIECE_WAITING; link = &(*link)->next)
            ahead++;
        struct piece *piece = *link;
        const bool has_room = ahead < PIECES_PER_THREAD * pipeline->engine->threads;
        if (has_room && piece) {
            piece->state = PIECE_CLAIMED;
            if (piece->end - piece->first > piece->source->piece_size)
                cut(pipeline, piece, piece->first + piece->source->piece_size);
            return piece;
        }
        if (has_room && !pipeline->reading && !pipeline->exhausted)
            return read_block(pipeline, link);
        pthread_cond_wait(&pipeline->changed, &pipeline->lock);
    }
    return NULL;
}

/* Writes a large output when its piece's turn comes, so that no piece's output is unbounded. */
static bool drain(struct printer *printer)
{
    const struct worker *worker = printer->context;
    struct pipeline *pipeline = worker->pipeline;
    if (printer->bytes.size < LARGE_OUTPUT)
        return true;
    pthread_mutex_lock(&pipeline->lock);
    while (!pipeline->stopped && pipeline->oldest != worker->piece)
        pthread_cond_wait(&pipeline->changed, &pipeline->lock);
    pthread_mutex_unlock(&pipeline->lock);
    if (!pipeline->stopped && !delivery_write(pipeline->delivery, worker->piece))
        pipeline->stopped = true;
    return !pipeline->stopped;
}

static void give_ids(const struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++)
        value_set_whole(&batch->rows[i].values[ANSWER_ID], batch->rows_before + i + 1);
}

/* No batch goes past the end of a part. */
static void answer_batch(struct worker *worker)
{
    const struct pipeline *pipeline = worker->pipeline;
    struct answerer *answerer = &worker->answerer;
    struct piece *piece = worker->piece;
    const uint64_t number = piece->source->rows_before + answerer->next;
    const uint64_t split = pipeline->split;
    const uint64_t within_part = split > 0 ? number % split : number;
    if (within_part == 0 && number > 0)
        ARRAY_PUSH(piece->part_starts, piece->output.bytes.size);
    answerer->marker.terse =
        piece->of_wrong_rows.count == MAX_SHOWN_ROWS || pipeline->delivery->has_enough_wrong_rows;
    struct batch batch = answerer_answer(answerer, &piece->source->rows,
                                         split > 0 ? split - within_part : BATCH_SIZE);
    batch.rows_before = within_part;
    batch.parts_before = split > 0 ? number / split : pipeline->delivery->outputs->parts_before;
    if (pipeline->writes_ids)
        give_ids(&batch);
    piece_add(piece, batch, answerer, pipeline->delivery->writer);
}

/* Returns whether the piece was quick. */
static bool answer(struct worker *worker)
{
    struct pipeline *pipeline = worker->pipeline;
    const struct settings *settings = pipeline->settings;
    struct answerer *answerer = &worker->answerer;
    struct piece *piece = worker->piece;
    const struct buffer bytes = piece->output.bytes;
    piece->output = printer_of(settings->precision);
    piece->output.bytes = bytes;
    piece->output.drain = drain;
    piece->output.context = worker;
    answerer->next = piece->first;
    answerer->end = piece->end;
    const double deadline = clock_read(CLOCK_MONOTONIC_COARSE) + PIECE_SECONDS;
    bool quick = true;
    while (answerer->next < answerer->end && !piece->fatal.text && !pipeline->stopped) {
        if (!quick) {
            give_back(worker, answerer->next);
            break;
        }
        answer_batch(worker);
        quick = clock_read(CLOCK_MONOTONIC_COARSE) < deadline;
        if (!drain(&piece->output))
            break;
    }
    return quick;
}

/* With the lock held. */
static void retire_oldest(struct pipeline *pipeline)
{
    struct piece *piece = pipeline->oldest;
    pipeline->oldest = piece->next;
    if (!piece->next || piece->next->source != piece->source) {
        piece->source->next_spare = pipeline->spare_blocks;
        pipeline->spare_blocks = piece->source;
    }
    piece_reset(piece);
    piece->next = pipeline->spare_pieces;
    pipeline->spare_pieces = piece;
}

/* Has the lock before and after, but not while it writes. */
static void deliver_ready_pieces(struct pipeline *pipeline)
{
    while (!pipeline->writing && !pipeline->stopped && pipeline->oldest &&
           pipeline->oldest->state == PIECE_READY) {
        struct piece *oldest = pipeline->oldest;
        pipeline->writing = true;
        pthread_mutex_unlock(&pipeline->lock);
        if (!delivery_take(pipeline->delivery, oldest))
            pipeline->stopped = true;
        pthread_mutex_lock(&pipeline->lock);
        pipeline->writing = false;
        retire_oldest(pipeline);
    }
    pthread_cond_broadcast(&pipeline->changed);
}

static void *work(void *context)
{
    struct pipeline *pipeline = context;
    struct worker *worker = memory_zeroed(1, sizeof *worker);
    worker->pipeline = pipeline;
    worker->answerer.give_back = give_back;
    worker->answerer.context = worker;
    answerer_init(&worker->answerer, pipeline->settings, pipeline->columns, pipeline->engine->memo);
    pthread_mutex_lock(&pipeline->lock);
    for (struct piece *piece = claim(pipeline); piece; piece = claim(pipeline)) {
        worker->piece = piece;
        pthread_mutex_unlock(&pipeline->lock);
        const bool quick = answer(worker);
        pthread_mutex_lock(&pipeline->lock);
        if (quick)
            piece->source->piece_size = 2 * (piece->end - piece->first);
        piece->state = PIECE_READY;
        deliver_ready_pieces(pipeline);
    }
    pipeline->memo_hits += worker->answerer.memo.hits;
    pipeline->memo_misses += worker->answerer.memo.misses;
    pthread_mutex_unlock(&pipeline->lock);
    answerer_clear(&worker->answerer);
    free(worker);
    solver_end_thread();
    return NULL;
}

static void pipeline_clear(struct pipeline *pipeline)
{
    while (pipeline->oldest)
        retire_oldest(pipeline);
    while (pipeline->spare_pieces) {
        struct piece *piece = pipeline->spare_pieces;
        pipeline->spare_pieces = piece->next;
        buffer_clear(&piece->output.bytes);
        free(piece);
    }
    while (pipeline->spare_blocks) {
        struct split_block *source = take_spare_block(pipeline);
        block_clear(&source->block);
        rows_clear(&source->rows);
        free(source);
    }
    free(pipeline->helpers.items);
}

bool pipeline_run(const struct columns *columns, struct reader *reader, struct delivery *delivery)
{
    const uint64_t split = delivery->outputs->next_part ? delivery->settings->split : 0;
    const bool writes_ids = writes_answer(delivery->settings, ANSWER_ID);
    const bool shows_numbers = writes_ids || delivery->settings->is_handout;
    struct pipeline pipeline = {
        .engine = delivery->engine,
        .settings = delivery->settings,
        .columns = columns,
        .reader = reader,
        .delivery = delivery,
        .split = split,
        .writes_ids = writes_ids,
        .numbers_rows = split > 0 || shows_numbers || delivery->writer->counts_rows,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
    if (reader->input)
        input_abandon_on(reader->input, &pipeline.stopped);
    work(&pipeline); /* once it returns, no helper will be added */
    FOR_EACH(helper, pipeline.helpers)
        pthread_join(*helper, NULL);
    delivery->outcome->tally.memo_hits = pipeline.memo_hits;
    delivery->outcome->tally.memo_misses = pipeline.memo_misses;
    pipeline_clear(&pipeline);
    return !pipeline.stopped;
}
