#include "solver/josephus/path.h"

#include <string.h>

#include "base/memory.h"
#include "base/wide.h"
#include "solver/josephus/leap.h"

enum { FIRST_STRIDE = 16, MIN_CHECKPOINTS = 64, MAX_CHECKPOINTS = 4096 };

/* The contents of a memo table. */
struct checkpoints {
    uint64_t interval;
    uint64_t stride; /* steps from one to the next */
    size_t count;
    struct josephus_place at[];
};

static const char owner[] = "josephus";

/* Walks until the circle has `players`, or the steps run out. */
static struct josephus_place advance(struct josephus_place at, uint64_t players, uint64_t interval,
                                     uint64_t steps)
{
    /* A circle smaller than the interval wraps at every player. */
    for (; steps > 0 && at.players < MIN(players, interval); steps--) {
        at.players++;
        at.seat += interval % at.players;
        at.seat = at.seat >= at.players ? at.seat - at.players : at.seat;
    }
    /* A larger one jumps from wrap to wrap. The seat stays below players + interval < 2^64. */
    while (at.players < players && interval > MIN_LEAP) {
        const uint64_t leapt = josephus_leap(&at, players, interval, steps);
        if (leapt == 0)
            break;
        steps -= leapt;
    }
    for (; steps > 0 && at.players < players; steps--) {
        const uint64_t until_wrap = (at.players - at.seat - 1) / (interval - 1) + 1;
        if (until_wrap > players - at.players)
            return (struct josephus_place){.players = players,
                                           .seat = at.seat + (players - at.players) * interval};
        at.players += until_wrap;
        at.seat += until_wrap * interval - at.players;
    }
    return at;
}

uint64_t josephus_walk(struct josephus_place from, uint64_t players, uint64_t interval)
{
    return advance(from, players, interval, UINT64_MAX).seat;
}

uint64_t josephus_walk_steps(uint64_t from_players, uint64_t players, uint64_t interval)
{
    if (players <= interval)
        return players - from_players;
    const uint64_t first_jump = MAX(from_players, interval);

    /* interval * ln(players / first_jump), from ln 2 = 710/1024 and ln(b/a) = 2(b - a)/(b + a). */
    const int doublings = bit_length(players / first_jump) - 1;
    const uint64_t doubled = first_jump << doublings;
    const uint128 jumps = (uint128)interval * (unsigned)doublings * 710 / 1024 +
                          (uint128)interval * (players - doubled) * 2 / (players + doubled);
    return first_jump - from_players + (uint64_t)MIN(jumps + 1, players - first_jump);
}

static const struct checkpoints *checkpoints_of(const struct memo_table *path)
{
    return (const struct checkpoints *)path->contents;
}

/* Continues `shorter`, if there is one, as far as `reach`. */
static struct memo_table *extend(const struct memo_table *shorter, uint64_t interval,
                                 uint64_t reach, size_t capacity)
{
    struct josephus_place at[MAX_CHECKPOINTS];
    at[0] = (struct josephus_place){.players = 1, .seat = 0};
    size_t count = 1;
    uint64_t stride = FIRST_STRIDE;
    if (shorter) {
        count = checkpoints_of(shorter)->count;
        stride = checkpoints_of(shorter)->stride;
        memcpy(at, checkpoints_of(shorter)->at, count * sizeof *at);
    }

    for (;;) {
        const struct josephus_place next = advance(at[count - 1], reach, interval, stride);
        if (next.players >= reach)
            break;
        if (count == capacity) {
            count /= 2;
            stride *= 2;
            for (size_t i = 1; i < count; i++)
                at[i] = at[2 * i];
        }
        at[count++] = next;
    }

    struct memo_table *path =
        memo_table_create((struct memo_key){.owner = owner, .bytes = BYTES_OF(interval)}, reach,
                          sizeof(struct checkpoints) + count * sizeof *at);
    struct checkpoints *checkpoints = (struct checkpoints *)path->contents;
    *checkpoints = (struct checkpoints){.interval = interval, .stride = stride, .count = count};
    memcpy(checkpoints->at, at, count * sizeof *at);
    return path;
}

const struct memo_table *josephus_path(struct memo_view *memo, uint64_t players, uint64_t interval)
{
    const struct memo_key key = {.owner = owner, .bytes = BYTES_OF(interval)};
    const struct memo_table *known = memo_find(memo, key, players);
    if (known && known->reach >= players)
        return known;

    /* Overshoot, or a file of growing circles would extend the path at every row. */
    const uint64_t ahead = known ? MIN(known->reach + known->reach / 4, INT64_MAX) : 0;
    const size_t allowed = memo_table_allowance(memo) / sizeof(struct josephus_place) / 2 * 2;
    const size_t capacity = MIN(MAX(allowed, MIN_CHECKPOINTS), MAX_CHECKPOINTS);
    return memo_keep(memo, extend(known, interval, MAX(players, ahead), capacity));
}

uint64_t josephus_path_survivor(const struct memo_table *path, uint64_t players)
{
    const struct josephus_place *last_before = checkpoints_of(path)->at;
    size_t count = checkpoints_of(path)->count;
    while (count > 1) {
        const size_t half = count / 2;
        last_before += last_before[half].players <= players ? half : 0;
        count -= half;
    }
    return josephus_walk(*last_before, players, checkpoints_of(path)->interval);
}
