#include "solver/memo.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/word.h"

/* What a table costs beyond its own bytes: the allocator's header and a share of the buckets. */
enum { TABLE_OVERHEAD = 48, FIRST_BUCKETS = 64 };
enum { VIEW_SLOTS = 4096 };

struct memo {
    pthread_mutex_t lock;
    size_t limit, used;
    struct memo_table **buckets;
    size_t bucket_count, table_count;
    struct memo_table *oldest, *newest; /* those that no view holds, in the order of eviction */
};

static size_t hash_of(struct memo_key key)
{
    return hash_by_words((uintptr_t)key.owner, key.bytes);
}

static bool has_key(const struct memo_table *table, struct memo_key key)
{
    return table->key.owner == key.owner && text_equal(table->key.bytes, key.bytes);
}

/* The link that points to the table under `key`, or that would. */
static struct memo_table **link_to(const struct memo *memo, struct memo_key key)
{
    struct memo_table **link = &memo->buckets[hash_of(key) & (memo->bucket_count - 1)];
    while (*link && !has_key(*link, key))
        link = &(*link)->next_in_bucket;
    return link;
}

static void resize_buckets(struct memo *memo, size_t count)
{
    struct memo_table **old = memo->buckets;
    const size_t old_count = memo->bucket_count;
    memo->buckets = memory_zeroed(count, sizeof(struct memo_table *));
    memo->bucket_count = count;
    for (size_t i = 0; i < old_count; i++) {
        while (old[i]) {
            struct memo_table *table = old[i];
            old[i] = table->next_in_bucket;
            table->next_in_bucket = NULL;
            *link_to(memo, table->key) = table;
        }
    }
    free(old);
}

/* A table that some view holds is out of the queue for eviction. */
static void hold(struct memo *memo, struct memo_table *table)
{
    table->views++;
    if (table->views > 1)
        return;
    if (table == memo->oldest)
        memo->oldest = table->newer;
    else
        table->older->newer = table->newer;
    if (table == memo->newest)
        memo->newest = table->older;
    else
        table->newer->older = table->older;
}

static void release(struct memo *memo, struct memo_table *table)
{
    assert(table->views > 0);
    table->views--;
    if (table->views > 0)
        return;
    if (!table->findable) {
        memo->used -= table->cost;
        free(table);
        return;
    }
    table->older = memo->newest;
    table->newer = NULL;
    if (memo->newest)
        memo->newest->newer = table;
    else
        memo->oldest = table;
    memo->newest = table;
}

/* The table is freed as soon as no view holds it. */
static void evict(struct memo *memo, struct memo_table *table)
{
    hold(memo, table);
    *link_to(memo, table->key) = table->next_in_bucket;
    memo->table_count--;
    table->findable = false;
    release(memo, table);
}

static bool make_room(struct memo *memo, size_t cost)
{
    while (memo->limit - memo->used < cost && memo->oldest)
        evict(memo, memo->oldest); /* NOLINT(*.Malloc): evict() moves `oldest` on */
    return memo->limit - memo->used >= cost;
}

static struct memo_table **slot_for(struct memo_view *view, struct memo_key key)
{
    if (!view->slots)
        view->slots = memory_zeroed(VIEW_SLOTS, sizeof(struct memo_table *));
    return &view->slots[hash_of(key) % VIEW_SLOTS];
}

static void fill_slot(struct memo_view *view, struct memo_table *table)
{
    struct memo_table **slot = slot_for(view, table->key);
    if (*slot)
        ARRAY_PUSH(view->loose, *slot);
    *slot = table;
}

struct memo *memo_create(size_t limit)
{
    struct memo *memo = memory_zeroed(1, sizeof *memo);
    pthread_mutex_init(&memo->lock, NULL);
    memo->limit = limit;
    resize_buckets(memo, FIRST_BUCKETS);
    return memo;
}

void memo_destroy(struct memo *memo)
{
    if (!memo)
        return;
    const bool is_empty = make_room(memo, memo->limit);
    assert(is_empty); /* since no view holds a table */
    pthread_mutex_destroy(&memo->lock);
    free(memo->buckets);
    free(memo);
}

size_t memo_used(struct memo *memo)
{
    pthread_mutex_lock(&memo->lock);
    const size_t used = memo->used;
    pthread_mutex_unlock(&memo->lock);
    return used;
}

static void release_slots(struct memo_view *view)
{
    view->crowded = 0;
    if (!view->slots)
        return;
    pthread_mutex_lock(&view->memo->lock);
    for (size_t i = 0; i < VIEW_SLOTS; i++)
        if (view->slots[i])
            release(view->memo, view->slots[i]);
    pthread_mutex_unlock(&view->memo->lock);
    free(view->slots);
    view->slots = NULL;
}

void memo_view_next(struct memo_view *view)
{
    FOR_EACH(table, view->loose) {
        if (!view->memo || (*table)->unshared) {
            view->crowded += (*table)->cost;
            free(*table);
            continue;
        }
        pthread_mutex_lock(&view->memo->lock);
        release(view->memo, *table);
        pthread_mutex_unlock(&view->memo->lock);
    }
    view->loose.count = 0;

    /* What this view holds may be all that keeps new tables out. */
    if (view->memo && view->crowded > view->memo->limit / 16)
        release_slots(view);
}

void memo_view_trim(struct memo_view *view, size_t kept)
{
    for (size_t i = kept; i < view->loose.count; i++) {
        if (view->loose.items[i]->unshared)
            free(view->loose.items[i]);
        else
            view->loose.items[kept++] = view->loose.items[i];
    }
    view->loose.count = kept;
}

void memo_view_clear(struct memo_view *view)
{
    memo_view_next(view);
    release_slots(view);
    free(view->loose.items);
    memset(&view->loose, 0, sizeof view->loose);
}

size_t memo_table_allowance(const struct memo_view *view)
{
    /* A small memo does more good with many small tables than with one that fills it. */
    return view->memo ? view->memo->limit / 16 : 0;
}

const struct memo_table *memo_find(struct memo_view *view, struct memo_key key, uint64_t reach)
{
    struct memo *memo = view->memo;
    if (!memo)
        return NULL;
    struct memo_table *table = *slot_for(view, key);
    if (!table || !has_key(table, key) || table->reach < reach) {
        pthread_mutex_lock(&memo->lock);
        table = *link_to(memo, key);
        if (table) {
            hold(memo, table);
            fill_slot(view, table);
        }
        pthread_mutex_unlock(&memo->lock);
    }
    if (table && table->reach >= reach)
        view->hits++;
    else
        view->misses++;
    return table;
}

struct memo_table *memo_table_create(struct memo_key key, uint64_t reach, size_t size)
{
    struct memo_table *table = memory_resize(NULL, sizeof *table + size + key.bytes.size);
    *table = (struct memo_table){
        .key = {.owner = key.owner,
                .bytes = {.bytes = (const char *)table->contents + size, .size = key.bytes.size}},
        .reach = reach,
        .cost = sizeof *table + size + key.bytes.size + TABLE_OVERHEAD,
        .unshared = true,
    };
    memcpy(table->contents + size, key.bytes.bytes, key.bytes.size);
    return table;
}

/* With the lock held. */
static void share(struct memo *memo, struct memo_table *table)
{
    struct memo_table *rival = *link_to(memo, table->key);
    if (rival && rival->reach >= table->reach)
        return; /* another thread was quicker */
    if (rival)
        evict(memo, rival);
    if (!make_room(memo, table->cost))
        return;
    if (memo->table_count == memo->bucket_count)
        resize_buckets(memo, 2 * memo->bucket_count);
    memo->table_count++;
    memo->used += table->cost;
    table->views = 1;
    table->findable = true;
    table->unshared = false;
    *link_to(memo, table->key) = table;
}

const struct memo_table *memo_keep(struct memo_view *view, struct memo_table *table)
{
    if (view->memo && table->cost <= view->memo->limit) {
        pthread_mutex_lock(&view->memo->lock);
        share(view->memo, table);
        pthread_mutex_unlock(&view->memo->lock);
    }
    if (table->unshared)
        ARRAY_PUSH(view->loose, table);
    else
        fill_slot(view, table);
    return table;
}

bool memo_find_whole(struct memo_view *view, struct memo_key key, uint64_t *whole)
{
    const struct memo_table *table = memo_find(view, key, 0);
    if (table)
        memcpy(whole, table->contents, sizeof *whole);
    return table != NULL;
}

void memo_keep_whole(struct memo_view *view, struct memo_key key, uint64_t whole)
{
    struct memo_table *table = memo_table_create(key, 0, sizeof whole);
    memcpy(table->contents, &whole, sizeof whole);
    memo_keep(view, table);
}
