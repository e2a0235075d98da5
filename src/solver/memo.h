/*
 * The memo, as the puzzles' mathematics uses it.
 * Reading a table takes no lock, so nothing in one may change once it is kept, unless it is
 * atomic. Each thread works through its own view, which holds on to the tables that it used last.
 */
#pragma once

#include "solver/solver.h"

struct memo_key {
    const void *owner; /* any address that is the solver's own */
    struct text bytes;
};

struct memo_table {
    struct memo_key key;
    uint64_t reach; /* the largest argument that the table answers */

    /* The memo's own. */
    size_t cost;
    unsigned views;
    bool findable, unshared;
    struct memo_table *next_in_bucket, *older, *newer;

    _Alignas(max_align_t) unsigned char contents[];
};

/* The bytes held now, tables that only views still hold included. Never above the limit. */
size_t memo_used(struct memo *memo);

/* For a long query: lets go of the unshared tables that came after the first `kept` loose ones. */
void memo_view_trim(struct memo_view *view, size_t kept);

/* The most bytes of contents that one table should have: 0 without a memo. */
size_t memo_table_allowance(const struct memo_view *view);

/*
 * The table under `key`, or NULL. One that falls short of `reach` counts as a miss but is still
 * returned, to be extended.
 */
const struct memo_table *memo_find(struct memo_view *view, struct memo_key key, uint64_t reach);

/* A table with `size` bytes of contents, for the caller to fill and pass to memo_keep(). */
struct memo_table *memo_table_create(struct memo_key key, uint64_t reach, size_t size);

/* Takes `table`, shares it if there is room, and returns it. */
const struct memo_table *memo_keep(struct memo_view *view, struct memo_table *table);

/* The same for a table that is one number. */
bool memo_find_whole(struct memo_view *view, struct memo_key key, uint64_t *whole);
void memo_keep_whole(struct memo_view *view, struct memo_key key, uint64_t whole);
