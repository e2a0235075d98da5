/*
 * Results that are written wait here for a moment, so that many go to disk together. Whatever is
 * to follow one of them waits too, and so keeps its order.
 */
#pragma once

#include "base/deputy.h"
#include "run/attempt.h"

struct queued {
    struct attempt *attempt;      /* or NULL */
    void (*conclude)(void *item); /* finishes that. Only one that is due has work left by then. */
    void *item;
};

/* All zeros is empty. */
struct queue {
    ARRAY(struct queued) entries;
    size_t open_count; /* of their files */
    double due;
    struct deputy deputy;
};

/* Writes an attempt that is locked. If that takes long, another thread flushes the queue meanwhile.
 */
void queue_write(struct queue *queue, struct attempt *attempt);

/* The entry may be concluded at once. */
void queue_add(struct queue *queue, struct queued entry);

/* Commits and concludes all of them. */
void queue_flush(struct queue *queue);

/* Of one that is flushed. */
void queue_clear(struct queue *queue);
