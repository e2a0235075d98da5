#include "run/queue.h"

#include <stdlib.h>

#include "base/clock.h"

#define LONGEST_WAIT_SECONDS 0.1

enum { MAX_ENTRIES = 1024 };

static bool is_at(const struct queued *entry, enum attempt_stage stage)
{
    return entry->attempt && attempt_stage(entry->attempt) == stage;
}

static void commit(struct queue *queue)
{
    ARRAY(struct attempt *) written = {0};
    FOR_EACH(entry, queue->entries)
        if (is_at(entry, ATTEMPT_WRITTEN))
            ARRAY_PUSH(written, entry->attempt);
    if (written.count > 0)
        attempts_commit(written.items, written.count);
    free(written.items);
    queue->open_count = 0;
}

/* One input is answered at a time, so an attempt that is due again must wait for the owner. */
static void flush_as_deputy(void *context)
{
    struct queue *queue = context;
    struct queued *entries = queue->entries.items;
    commit(queue);
    size_t done = 0;
    for (; done < queue->entries.count && !is_at(&entries[done], ATTEMPT_DUE); done++)
        entries[done].conclude(entries[done].item);
    queue->entries.count -= done;
    memmove(entries, entries + done, queue->entries.count * sizeof *entries);
}

void queue_write(struct queue *queue, struct attempt *attempt)
{
    queue->deputy.chore = flush_as_deputy;
    queue->deputy.context = queue;
    if (queue->entries.count > 0 && !deputy_appoint(&queue->deputy, queue->due))
        flush_as_deputy(queue);
    attempt_write(attempt);
    deputy_relieve(&queue->deputy);
}

static bool may_wait(const struct queue *queue)
{
    if (queue->open_count == 0)
        return false;
    const bool has_room =
        queue->open_count < replacements_per_batch() && queue->entries.count < MAX_ENTRIES;
    return has_room && clock_steady() < queue->due;
}

void queue_add(struct queue *queue, struct queued entry)
{
    if (queue->entries.count == 0)
        queue->due = clock_steady() + LONGEST_WAIT_SECONDS;
    ARRAY_PUSH(queue->entries, entry);
    if (is_at(&entry, ATTEMPT_WRITTEN))
        queue->open_count += attempt_count_open(entry.attempt);
    if (is_at(&entry, ATTEMPT_DUE) || !may_wait(queue))
        queue_flush(queue);
}

void queue_flush(struct queue *queue)
{
    commit(queue);
    FOR_EACH(entry, queue->entries)
        entry->conclude(entry->item);
    queue->entries.count = 0;
}

void queue_clear(struct queue *queue)
{
    deputy_dismiss(&queue->deputy);
    free(queue->entries.items);
    *queue = (struct queue){0};
}
