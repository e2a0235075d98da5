/*
 * The counts of a run of rows, one entry after another. Any thread can keep one without looking a
 * group up, and posting it to the scores costs one look for each entry.
 */
#pragma once

#include "scores/scores.h"

struct ledger_entry {
    size_t cells_size, caseless_size;
    struct counts counts;
    size_t mark_count;
    uint64_t from_question; /* as a group's */
};

/* All zeros is empty. */
struct ledger {
    ARRAY(struct ledger_entry) entries;
    struct buffer keys; /* the cells of each entry, as they are and then with no letter case */
    ARRAY(struct mark) marks;
};

/* The counts for the group with those packed cells. They stay in their place until the next call.
 */
struct counts *ledger_enter(struct ledger *ledger, struct text cells);

/* For the group that was entered last. */
void ledger_add_mark(struct ledger *ledger, struct mark mark, uint64_t from_question);

void ledger_post(const struct ledger *ledger, struct scores *scores);
void ledger_clear(struct ledger *ledger);
