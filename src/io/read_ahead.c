#include "io/read_ahead.h"

#include <stdlib.h>

#include "base/processors.h"

enum { BLOCK_SIZE = 64 << 10, RING_SIZE = 8 };

struct read_ahead {
    struct reader *reader;
    struct table_block ring[RING_SIZE];
    bool may_use_thread, has_thread;
    pthread_t thread;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    uint64_t read_count, given_count;
    bool is_closing;
};

/* Returns whether another follows. */
static bool read_block(struct reader *reader, struct table_block *next)
{
    next->has_failed = !reader->methods->take(reader, &next->block, BLOCK_SIZE, &next->error) ||
                       !reader->methods->split(reader, &next->block, &next->rows, &next->error) ||
                       !reader_flag_total(reader, &next->block, &next->rows, &next->error);
    return !next->has_failed && !next->block.last;
}

static void *read_on(void *context)
{
    struct read_ahead *ahead = context;
    bool has_more = true;
    pthread_mutex_lock(&ahead->lock);
    while (has_more && !ahead->is_closing) {
        /* The one that was given last is still in use. */
        if (ahead->read_count - ahead->given_count == RING_SIZE - 1) {
            pthread_cond_wait(&ahead->changed, &ahead->lock);
            continue;
        }
        struct table_block *next = &ahead->ring[ahead->read_count % RING_SIZE];
        pthread_mutex_unlock(&ahead->lock);
        has_more = read_block(ahead->reader, next);
        pthread_mutex_lock(&ahead->lock);
        ahead->read_count++;
        pthread_cond_signal(&ahead->changed);
    }
    pthread_mutex_unlock(&ahead->lock);
    return NULL;
}

struct read_ahead *read_ahead_open(struct reader *reader, bool may_use_thread)
{
    struct read_ahead *ahead = memory_zeroed(1, sizeof *ahead);
    ahead->reader = reader;
    ahead->may_use_thread = may_use_thread;
    pthread_mutex_init(&ahead->lock, NULL);
    pthread_cond_init(&ahead->changed, NULL);
    return ahead;
}

/* Most files have one block, and need no thread. One that cannot be started only costs time. */
static const struct table_block *read_now(struct read_ahead *ahead)
{
    ahead->read_count = 1;
    ahead->given_count = 1;
    if (read_block(ahead->reader, ahead->ring) && ahead->may_use_thread)
        ahead->has_thread = thread_start(&ahead->thread, read_on, ahead);
    return ahead->ring;
}

const struct table_block *read_ahead_next(struct read_ahead *ahead)
{
    if (!ahead->has_thread)
        return read_now(ahead);
    pthread_mutex_lock(&ahead->lock);
    while (ahead->given_count == ahead->read_count)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    const struct table_block *next = &ahead->ring[ahead->given_count % RING_SIZE];
    ahead->given_count++;
    pthread_cond_signal(&ahead->changed);
    pthread_mutex_unlock(&ahead->lock);
    return next;
}

void read_ahead_close(struct read_ahead *ahead)
{
    pthread_mutex_lock(&ahead->lock);
    ahead->is_closing = true;
    pthread_cond_signal(&ahead->changed);
    pthread_mutex_unlock(&ahead->lock);
    if (ahead->has_thread)
        pthread_join(ahead->thread, NULL);
    for (size_t i = 0; i < RING_SIZE; i++) {
        block_clear(&ahead->ring[i].block);
        rows_clear(&ahead->ring[i].rows);
    }
    free(ahead);
}
