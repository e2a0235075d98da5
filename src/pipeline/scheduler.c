/*
 * All threads are alike. Each claims a piece, answers it, and leaves it in a list; whoever finds
 * the oldest piece ready writes it out. A block begins as one piece. When its rows prove slow, the
 * rest of them are given back as another, for any thread to claim.
 */
#include "pipeline/scheduler.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/processors.h"
#include "pipeline/answerer.h"

enum { BLOCK_SIZE = 64 << 10, LARGE_OUTPUT = 1 << 20, PIECES_PER_THREAD = 4 };
#define PIECE_SECONDS 0.01

struct scheduler {
    struct runtime *runtime;
    const struct chain *chain;
    const struct columns *columns;
    struct reader *reader;
    struct delivery *delivery; /* belongs to the thread that has the oldest piece */
    uint64_t split;            /* the rows in each part that the scheduler cuts, or 0 */
    bool numbers_rows;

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
    struct scheduler *scheduler;
    struct piece *piece;
};

static void *work(void *context);

/* With the lock held. A helper that cannot be started only costs time. */
static void offer_work(struct scheduler *scheduler)
{
    pthread_cond_broadcast(&scheduler->changed);
    if (scheduler->helpers.count + 1 >= scheduler->runtime->threads || scheduler->stopped)
        return;
    pthread_t helper;
    if (thread_start(&helper, work, scheduler))
        ARRAY_PUSH(scheduler->helpers, helper);
}

/* With the lock held. */
static struct piece *insert_piece(struct scheduler *scheduler, struct piece **link,
                                  struct split_block *source)
{
    struct piece *piece = scheduler->spare_pieces;
    if (piece) {
        scheduler->spare_pieces = piece->next;
    } else {
        piece = memory_zeroed(1, sizeof *piece);
        chain_init_piece(scheduler->chain, &piece->stages);
    }
    piece->source = source;
    piece->next = *link;
    *link = piece;
    return piece;
}

/* With the lock held. */
static struct split_block *take_spare_block(struct scheduler *scheduler)
{
    struct split_block *source = scheduler->spare_blocks;
    if (!source)
        return memory_zeroed(1, sizeof *source);
    scheduler->spare_blocks = source->next_spare;
    return source;
}

/* With the lock held. */
static void cut(struct scheduler *scheduler, struct piece *piece, size_t from)
{
    struct piece *rest = insert_piece(scheduler, &piece->next, piece->source);
    rest->first = from;
    rest->end = piece->end;
    piece->end = from;
    offer_work(scheduler);
}

static void give_back(void *context, size_t from)
{
    struct worker *worker = context;
    worker->answerer.end = from;
    pthread_mutex_lock(&worker->scheduler->lock);
    worker->piece->source->piece_size = MIN(from - worker->piece->first, BATCH_SIZE);
    cut(worker->scheduler, worker->piece, from);
    pthread_mutex_unlock(&worker->scheduler->lock);
}

/* With the lock held. Waits until the blocks before this `turn` have had their numbers. */
static void number_rows(struct scheduler *scheduler, struct split_block *source, uint64_t turn)
{
    while (scheduler->blocks_numbered != turn)
        pthread_cond_wait(&scheduler->changed, &scheduler->lock);
    source->rows_before = scheduler->rows_numbered;
    scheduler->rows_numbered += source->row_count;
    scheduler->blocks_numbered++;
    pthread_cond_broadcast(&scheduler->changed);
}

/* Has no lock before or after. */
static void release_reader(struct scheduler *scheduler, bool is_exhausted)
{
    pthread_mutex_lock(&scheduler->lock);
    scheduler->reading = false;
    scheduler->exhausted = is_exhausted;
    if (!is_exhausted)
        offer_work(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
}

static void take_rows_above_header(struct scheduler *scheduler, struct split_block *source)
{
    source->rows = scheduler->reader->rows_above;
    scheduler->reader->rows_above = (struct rows){0};
    release_reader(scheduler, false);
}

/* Others may read on while a block is split, unless its last row may be the file's. */
static void take_rows(struct scheduler *scheduler, struct split_block *source)
{
    struct reader *reader = scheduler->reader;
    const size_t size =
        scheduler->runtime->block_size ? scheduler->runtime->block_size : BLOCK_SIZE;
    rows_restart(&source->rows, 0);
    if (!reader->methods->take(reader, &source->block, size, &source->error)) {
        source->failed = true;
        release_reader(scheduler, true);
        return;
    }
    const bool may_end = source->block.last || source->block.may_be_last;
    if (!may_end)
        release_reader(scheduler, false);
    source->failed = !reader->methods->split(reader, &source->block, &source->rows, &source->error);
    if (!may_end)
        return;
    if (!source->failed)
        source->failed = !reader_flag_total(reader, &source->block, &source->rows, &source->error);
    release_reader(scheduler, source->block.last || source->failed);
}

/* Has the lock before and after, but not while it reads. */
static struct piece *read_block(struct scheduler *scheduler, struct piece **link)
{
    struct split_block *source = take_spare_block(scheduler);
    struct piece *piece = insert_piece(scheduler, link, source);
    piece->state = PIECE_CLAIMED;
    scheduler->reading = true;
    const uint64_t turn = scheduler->blocks_taken++;
    pthread_mutex_unlock(&scheduler->lock);

    source->is_above_header = scheduler->reader->rows_above.list.count > 0;
    if (source->is_above_header)
        take_rows_above_header(scheduler, source);
    else
        take_rows(scheduler, source);

    pthread_mutex_lock(&scheduler->lock);
    source->row_count = source->rows.list.count * scheduler->columns->shape.rows_per_row;
    source->piece_size = source->row_count;
    piece->end = source->piece_size;
    if (scheduler->numbers_rows)
        number_rows(scheduler, source, turn);
    return piece;
}

/* With the lock held. The earliest rows that nobody has, or NULL once the file is done with. */
static struct piece *claim(struct scheduler *scheduler)
{
    while (!scheduler->stopped && (scheduler->oldest || !scheduler->exhausted)) {
        struct piece **link = &scheduler->oldest;
        size_t ahead = 0;
        for (; *link && (*link)->state != PIECE_WAITING; link = &(*link)->next)
            ahead++;
        struct piece *piece = *link;
        const bool has_room = ahead < PIECES_PER_THREAD * scheduler->runtime->threads;
        if (has_room && piece) {
            piece->state = PIECE_CLAIMED;
            if (piece->end - piece->first > piece->source->piece_size)
                cut(scheduler, piece, piece->first + piece->source->piece_size);
            return piece;
        }
        if (has_room && !scheduler->reading && !scheduler->exhausted)
            return read_block(scheduler, link);
        pthread_cond_wait(&scheduler->changed, &scheduler->lock);
    }
    return NULL;
}

/* Writes a large output when its piece's turn comes, so that no piece's output is unbounded. */
static bool drain(struct printer *printer)
{
    const struct worker *worker = printer->context;
    struct scheduler *scheduler = worker->scheduler;
    if (printer->bytes.size < LARGE_OUTPUT)
        return true;
    pthread_mutex_lock(&scheduler->lock);
    while (!scheduler->stopped && scheduler->oldest != worker->piece)
        pthread_cond_wait(&scheduler->changed, &scheduler->lock);
    pthread_mutex_unlock(&scheduler->lock);
    if (!scheduler->stopped && !delivery_write(scheduler->delivery, worker->piece))
        scheduler->stopped = true;
    return !scheduler->stopped;
}

/* No batch goes past the end of a part. */
static void answer_batch(struct worker *worker)
{
    const struct scheduler *scheduler = worker->scheduler;
    struct answerer *answerer = &worker->answerer;
    struct piece *piece = worker->piece;
    const uint64_t number = piece->source->rows_before + answerer->next;
    const uint64_t split = scheduler->split;
    const uint64_t within_part = split > 0 ? number % split : number;
    if (within_part == 0 && number > 0)
        ARRAY_PUSH(piece->part_starts, piece->output.bytes.size);
    answerer_solve(answerer, &piece->source->rows, split > 0 ? split - within_part : BATCH_SIZE);

    struct query_batch *batch = &answerer->batch;
    const struct delivery *delivery = scheduler->delivery;
    batch->wants_reasons =
        piece->of_wrong_rows.count < MAX_SHOWN_ROWS && !delivery->has_enough_wrong_rows;
    batch->output.warnings = &piece->warnings;
    batch->output.rows_before = within_part;
    batch->output.parts_before = split > 0 ? number / split : delivery->outputs->parts_before;
    if (scheduler->chain->stage_count > 0)
        chain_process(scheduler->chain, &answerer->stages, &piece->stages, batch);
    piece_add(piece, scheduler->chain, batch, delivery->writer);
}

/* Returns whether the piece was quick. */
static bool answer(struct worker *worker)
{
    struct scheduler *scheduler = worker->scheduler;
    struct answerer *answerer = &worker->answerer;
    struct piece *piece = worker->piece;
    const struct buffer bytes = piece->output.bytes;
    piece->output = printer_of(scheduler->chain->rules.settings->precision);
    piece->output.bytes = bytes;
    piece->output.drain = drain;
    piece->output.context = worker;
    answerer->next = piece->first;
    answerer->end = piece->end;
    const double deadline = clock_read(CLOCK_MONOTONIC_COARSE) + PIECE_SECONDS;
    bool quick = true;
    while (answerer->next < answerer->end && !piece->fatal.text && !scheduler->stopped) {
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
static void retire_oldest(struct scheduler *scheduler)
{
    struct piece *piece = scheduler->oldest;
    scheduler->oldest = piece->next;
    if (!piece->next || piece->next->source != piece->source) {
        piece->source->next_spare = scheduler->spare_blocks;
        scheduler->spare_blocks = piece->source;
    }
    piece_reset(piece, scheduler->chain);
    piece->next = scheduler->spare_pieces;
    scheduler->spare_pieces = piece;
}

/* Has the lock before and after, but not while it writes. */
static void deliver_ready_pieces(struct scheduler *scheduler)
{
    while (!scheduler->writing && !scheduler->stopped && scheduler->oldest &&
           scheduler->oldest->state == PIECE_READY) {
        struct piece *oldest = scheduler->oldest;
        scheduler->writing = true;
        pthread_mutex_unlock(&scheduler->lock);
        if (!delivery_take(scheduler->delivery, oldest))
            scheduler->stopped = true;
        pthread_mutex_lock(&scheduler->lock);
        scheduler->writing = false;
        retire_oldest(scheduler);
    }
    pthread_cond_broadcast(&scheduler->changed);
}

static void *work(void *context)
{
    struct scheduler *scheduler = context;
    struct worker *worker = memory_zeroed(1, sizeof *worker);
    worker->scheduler = scheduler;
    worker->answerer.give_back = give_back;
    worker->answerer.context = worker;
    answerer_init(&worker->answerer, scheduler->chain, scheduler->columns,
                  scheduler->runtime->memo);
    pthread_mutex_lock(&scheduler->lock);
    for (struct piece *piece = claim(scheduler); piece; piece = claim(scheduler)) {
        worker->piece = piece;
        pthread_mutex_unlock(&scheduler->lock);
        const bool quick = answer(worker);
        pthread_mutex_lock(&scheduler->lock);
        if (quick)
            piece->source->piece_size = 2 * (piece->end - piece->first);
        piece->state = PIECE_READY;
        deliver_ready_pieces(scheduler);
    }
    scheduler->memo_hits += worker->answerer.memo.hits;
    scheduler->memo_misses += worker->answerer.memo.misses;
    pthread_mutex_unlock(&scheduler->lock);
    answerer_clear(&worker->answerer);
    free(worker);
    solver_end_thread();
    return NULL;
}

static void scheduler_clear(struct scheduler *scheduler)
{
    while (scheduler->oldest)
        retire_oldest(scheduler);
    while (scheduler->spare_pieces) {
        struct piece *piece = scheduler->spare_pieces;
        scheduler->spare_pieces = piece->next;
        buffer_clear(&piece->output.bytes);
        chain_free_piece(scheduler->chain, &piece->stages);
        free(piece);
    }
    while (scheduler->spare_blocks) {
        struct split_block *source = take_spare_block(scheduler);
        block_clear(&source->block);
        rows_clear(&source->rows);
        free(source);
    }
    free(scheduler->helpers.items);
}

bool scheduler_run(const struct columns *columns, struct reader *reader, struct delivery *delivery)
{
    const struct chain *chain = delivery->chain;
    const uint64_t split = delivery->outputs->next_part ? chain->input->files.split : 0;
    struct scheduler scheduler = {
        .runtime = delivery->runtime,
        .chain = chain,
        .columns = columns,
        .reader = reader,
        .delivery = delivery,
        .split = split,
        .numbers_rows =
            split > 0 || chain_needs_row_numbers(chain) || delivery->writer->counts_rows,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
    if (reader->input)
        input_abandon_on(reader->input, &scheduler.stopped);
    work(&scheduler); /* once it returns, no helper will be added */
    FOR_EACH(helper, scheduler.helpers)
        pthread_join(*helper, NULL);
    delivery->outcome->tally.memo_hits = scheduler.memo_hits;
    delivery->outcome->tally.memo_misses = scheduler.memo_misses;
    scheduler_clear(&scheduler);
    return !scheduler.stopped;
}
