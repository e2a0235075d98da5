/*
 * The seats left are bits. While the count passes few words between removals, it sweeps over them.
 * After that, each removal is "find and remove the r-th seat left" in a wide tree of counts.
 *
 * The ranks r do not depend on the tree, so a batch of them goes down it together, level by level.
 * The processor then overlaps many searches, where one at a time would be a chain of cache misses.
 */
#include "solver/josephus/order.h"

#include <stdlib.h>

#include "solver/josephus/nodes.h"

enum { BATCH = 512, LEVELS = 4, NARROW_LEVELS = 2, SWEEP_WORDS_PER_SEAT = 2 };

struct circle {
    uint64_t *words;
    size_t word_count;
    uint32_t left;
    uint64_t interval;
    union node *levels[LEVELS]; /* from the one above the words up */
    int height;
    seat_taker *take;
    void *context;
};

static bool pays_to_sweep(const struct circle *circle)
{
    return (uint64_t)circle->left * SWEEP_WORDS_PER_SEAT / circle->word_count >= circle->interval;
}

/* Sets the rank, among the seats left, of the next to go. False if the game is over or stopped. */
static ALWAYS_INLINE bool sweep(struct circle *circle, const struct node_methods methods,
                                uint32_t *next_rank)
{
    uint32_t seats[BATCH + 64];
    uint64_t skip = circle->interval - 1;
    while (pays_to_sweep(circle)) {
        size_t count = 0;
        for (size_t i = 0; i < circle->word_count; i++) {
            const uint64_t word = circle->words[i];
            const uint64_t ones = methods.count_ones(word);
            uint64_t kept = word;
            for (; skip < ones; skip += circle->interval) {
                const uint32_t bit = methods.find_one(word, (uint32_t)skip);
                kept ^= UINT64_C(1) << bit;
                seats[count++] = (uint32_t)(64 * i) + bit;
            }
            circle->words[i] = kept;
            skip -= ones;
            if (count >= BATCH || i + 1 == circle->word_count) {
                circle->left -= (uint32_t)count;
                if (!circle->take(circle->context, seats, count))
                    return false;
                count = 0;
            }
        }
    }
    if (circle->left == 0)
        return false;
    *next_rank = (uint32_t)(skip % circle->left);
    return true;
}

static void build_tree(struct circle *circle)
{
    size_t count = circle->word_count;
    uint32_t *sizes = memory_zeroed(count, sizeof *sizes);
    for (size_t i = 0; i < count; i++)
        sizes[i] = (uint32_t)count_ones(circle->words[i]);
    for (; count > 1; circle->height++) {
        const bool is_narrow = circle->height < NARROW_LEVELS;
        const size_t width = is_narrow ? NARROW_WIDTH : WIDE_WIDTH;
        const size_t parents = (count + width - 1) / width;
        union node *nodes = memory_require(aligned_alloc(sizeof *nodes, parents * sizeof *nodes));
        circle->levels[circle->height] = nodes;
        for (size_t parent = 0; parent < parents; parent++) {
            uint32_t before = 0;
            for (size_t i = 0; i < width; i++) {
                const size_t child = parent * width + i;
                node_set(&nodes[parent], is_narrow, i, before);
                if (child < count)
                    before += sizes[child];
            }
            sizes[parent] = before;
        }
        count = parents;
    }
    free(sizes);
}

static ALWAYS_INLINE void remove_batch(struct circle *circle, uint32_t *ranks, uint32_t *seats,
                                       size_t count, const struct node_methods methods)
{
    memset(seats, 0, count * sizeof *seats);
    for (int level = circle->height - 1; level >= 0; level--) {
        union node *nodes = circle->levels[level];
        if (level >= NARROW_LEVELS)
            for (size_t i = 0; i < count; i++)
                seats[i] =
                    seats[i] * WIDE_WIDTH + methods.descend_wide(&nodes[seats[i]], &ranks[i]);
        else
            for (size_t i = 0; i < count; i++)
                seats[i] =
                    seats[i] * NARROW_WIDTH + methods.descend_narrow(&nodes[seats[i]], &ranks[i]);
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t *word = &circle->words[seats[i]];
        const uint32_t bit = methods.find_one(*word, ranks[i]);
        *word ^= UINT64_C(1) << bit;
        seats[i] = seats[i] * 64 + bit;
    }
}

static ALWAYS_INLINE void play(struct circle *circle, const struct node_methods methods)
{
    uint32_t rank;
    if (!sweep(circle, methods, &rank))
        return;
    build_tree(circle);
    const uint64_t skip = circle->interval - 1;
    uint32_t ranks[BATCH], seats[BATCH];
    uint32_t left = circle->left;
    while (left > 0) {
        const size_t count = MIN(left, BATCH);
        for (size_t i = 0; i < count; i++) {
            ranks[i] = rank;
            left--;
            rank += (uint32_t)(skip < left ? skip : skip % MAX(left, 1));
            rank = rank >= left ? rank - left : rank;
        }
        remove_batch(circle, ranks, seats, count, methods);
        if (!circle->take(circle->context, seats, count))
            return;
    }
}

static void play_portably(struct circle *circle)
{
    play(circle, PORTABLE_METHODS);
}

#ifdef __x86_64__
AVX2 static void play_with_avx2(struct circle *circle)
{
    play(circle, AVX2_METHODS);
}
#endif

static void order_by(void (*method)(struct circle *), struct josephus_circle given,
                     seat_taker *take, void *context)
{
    const size_t word_count = (given.players + 63) / 64;
    struct circle circle = {.words = memory_resize(NULL, word_count * sizeof(uint64_t)),
                            .word_count = word_count,
                            .left = (uint32_t)given.players,
                            .interval = given.interval,
                            .take = take,
                            .context = context};
    memset(circle.words, 0xff, word_count * sizeof(uint64_t));
    circle.words[word_count - 1] >>= 64 * word_count - given.players;
    method(&circle);
    for (int level = 0; level < circle.height; level++)
        free(circle.levels[level]);
    free(circle.words);
}

void josephus_order_portably(struct josephus_circle circle, seat_taker *take, void *context)
{
    order_by(play_portably, circle, take, context);
}

void josephus_order(struct josephus_circle circle, seat_taker *take, void *context)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        order_by(play_with_avx2, circle, take, context);
        return;
    }
#endif
    josephus_order_portably(circle, take, context);
}
