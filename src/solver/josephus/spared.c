/*
 * The group stays side by side, so only its distance from where the count begins matters. A game is
 * given up at the first removal within it, which for a large group comes after a few.
 */
#include "solver/josephus/spared.h"

/* A division takes about as long as two steps of a walk. */
enum { STEPS_PER_REMOVAL = 2 };

static const char owner[] = "spared";

struct search {
    uint64_t interval;
    bool is_found;
};

/* The group has the places below its count. False also if the removals that are allowed run out. */
static bool spares(struct josephus_group group, uint64_t interval, uint64_t *allowed)
{
    uint64_t place = (group.players - (group.first - 1)) % group.players;
    for (uint64_t left = group.players; left > group.count; left--) {
        if (*allowed == 0)
            return false;
        *allowed -= 1;
        place = (place + interval - 1) % left;
        if (place < group.count)
            return false;
    }
    return true;
}

static struct search search(struct josephus_group group, uint64_t max_steps)
{
    uint64_t allowed = max_steps / STEPS_PER_REMOVAL;
    for (uint64_t interval = 1;; interval++) {
        const bool is_found = spares(group, interval, &allowed);
        if (is_found || allowed == 0)
            return (struct search){.interval = interval, .is_found = is_found};
    }
}

bool josephus_spare_group(struct josephus_group group, uint64_t max_steps, struct memo_view *memo,
                          uint64_t *interval)
{
    const uint64_t name[] = {group.players, group.first, group.count, max_steps};
    const struct memo_key key = {.owner = owner, .bytes = BYTES_OF(name)};
    const struct memo_table *known = memo_find(memo, key, 0);
    if (!known) {
        struct memo_table *table = memo_table_create(key, 0, sizeof(struct search));
        *(struct search *)table->contents = search(group, max_steps);
        known = memo_keep(memo, table);
    }
    const struct search *found = (const struct search *)known->contents;
    *interval = found->interval;
    return found->is_found;
}
