/*
 * A sample: the corners, then random rows, and then the grid's first rows if too few are left to
 * find by chance. A seed's rows are a promise, so nothing here may change what it draws.
 */
#include "io/grid/sample.h"

#include <stdlib.h>

#include "base/bits.h"
#include "io/grid/walk.h"

enum { MAX_MISSES = 200, DRAWN_AT_ONCE = 32 };

/* A slot has a row's number, counted from 1, and above that some bits of its hash. */
enum { NUMBER_BITS = 24 };
_Static_assert(MAX_SAMPLE < 1 << NUMBER_BITS, "a row's number must fit into a slot");

struct sampler {
    bool seeks_extremes;
    const struct grid *grid;
    uint64_t *rows, state;
    size_t count, wanted;
    uint32_t *slots; /* a hash set of the rows */
    size_t slot_count;
};

#define GOLDEN_STEP 0x9e3779b97f4a7c15

static uint64_t scramble(uint64_t word)
{
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

/* SplitMix64. */
static uint64_t random_below(struct sampler *sampler, uint64_t bound)
{
    sampler->state += GOLDEN_STEP;
    return (uint64_t)((uint128)scramble(sampler->state) * bound >> 64);
}

static uint64_t hash_row(const struct sampler *sampler, const uint64_t *values)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < sampler->grid->axis_count; i++)
        hash = scramble(hash + values[i] + GOLDEN_STEP);
    return hash;
}

static size_t first_slot(const struct sampler *sampler, uint64_t hash)
{
    return (size_t)((uint128)hash * sampler->slot_count >> 64);
}

/* False if the sample has the row already. */
static bool add_hashed_row(struct sampler *sampler, const uint64_t *values, uint64_t hash)
{
    const size_t width = sampler->grid->axis_count;
    const size_t size = width * sizeof *values;
    const uint32_t tag = (uint32_t)hash << NUMBER_BITS;
    size_t slot = first_slot(sampler, hash);
    while (sampler->slots[slot] > 0) {
        const size_t number = sampler->slots[slot] ^ tag;
        const bool has_tag = number >> NUMBER_BITS == 0;
        if (has_tag && memcmp(sampler->rows + (number - 1) * width, values, size) == 0)
            return false;
        slot = slot + 1 < sampler->slot_count ? slot + 1 : 0;
    }
    memcpy(sampler->rows + sampler->count * width, values, size);
    sampler->count++;
    sampler->slots[slot] = tag | (uint32_t)sampler->count;
    return true;
}

static bool add_row(struct sampler *sampler, const uint64_t *values)
{
    return add_hashed_row(sampler, values, hash_row(sampler, values));
}

static bool is_full(const struct sampler *sampler)
{
    return sampler->count == sampler->wanted;
}

/* A corner's bits say which axes are at their highest, the first axis by the highest bit. */
static void add_corners(struct sampler *sampler)
{
    const int width = (int)sampler->grid->axis_count;
    for (unsigned corner = 0; corner < BIT(width) && !is_full(sampler); corner++) {
        uint64_t values[MAX_AXES];
        for (int i = 0; i < width; i++)
            values[i] = bits_have(corner, width - 1 - i) ? UINT64_MAX : 0;
        if (grid_fit(sampler->grid, values))
            (void)add_row(sampler, values); /* two corners may be one row */
    }
}

/* A number from 1 to `most`, in which each length in bits is as likely as any other. */
static uint64_t random_of_any_length(struct sampler *sampler, uint64_t most)
{
    const uint64_t least = UINT64_C(1) << random_below(sampler, (uint64_t)bit_length(most));
    const uint64_t of_that_length = MIN(least, most - least + 1);
    return least + random_below(sampler, of_that_length);
}

/* Mostly near the bottom; one time in eight near the top, and one in eight anywhere. */
static uint64_t random_index(struct sampler *sampler, uint64_t count)
{
    enum { ANYWHERE, NEAR_THE_TOP, MANNER_COUNT = 8 };
    const uint64_t manner = random_below(sampler, MANNER_COUNT);
    if (manner == ANYWHERE || count == 1)
        return random_below(sampler, count);
    const uint64_t place = random_of_any_length(sampler, count);
    return manner == NEAR_THE_TOP ? count - place : place - 1;
}

/* False if it came to a range that is empty. */
static bool draw_row(struct sampler *sampler, uint64_t *values)
{
    const struct grid *grid = sampler->grid;
    for (size_t i = 0; i < grid->axis_count; i++) {
        const struct grid_axis *axis = &grid->axes[i];
        const size_t range = random_below(sampler, axis->range_count);
        const struct span span = grid_span(grid, i, range, values);
        if (span.count == 0)
            return false;
        const bool is_even = axis->has_texts || !sampler->seeks_extremes;
        const uint64_t index =
            is_even ? random_below(sampler, span.count) : random_index(sampler, span.count);
        values[i] = span.first + span.step * index;
    }
    return true;
}

struct drawn_row {
    bool exists;
    uint64_t hash, values[MAX_AXES];
};

/* What is drawn does not depend on what is kept, so the slots of many can be fetched at once. */
static void draw_rows(struct sampler *sampler, struct drawn_row rows[DRAWN_AT_ONCE])
{
    for (struct drawn_row *row = rows; row < rows + DRAWN_AT_ONCE; row++) {
        row->exists = draw_row(sampler, row->values);
        if (!row->exists)
            continue;
        row->hash = hash_row(sampler, row->values);
        __builtin_prefetch(&sampler->slots[first_slot(sampler, row->hash)]);
    }
}

static void add_random_rows(struct sampler *sampler)
{
    struct drawn_row rows[DRAWN_AT_ONCE] = {0};
    int misses = 0;
    for (size_t i = 0; !is_full(sampler) && misses < MAX_MISSES; i = (i + 1) % DRAWN_AT_ONCE) {
        if (i == 0)
            draw_rows(sampler, rows);
        if (rows[i].exists && add_hashed_row(sampler, rows[i].values, rows[i].hash))
            misses = 0;
        else
            misses++;
    }
}

/* Fills the sample up with the grid's first rows. False if they are too hard to find. */
static bool add_first_rows(struct sampler *sampler)
{
    if (is_full(sampler))
        return true;
    struct walk walk = {.grid = sampler->grid};
    for (bool has_row = walk_to_first(&walk); has_row; has_row = walk_to_next(&walk)) {
        if (!add_row(sampler, walk.values))
            walk.effort++;
        if (is_full(sampler))
            break;
    }
    return walk.effort <= MAX_EFFORT;
}

bool grid_sample(struct grid *grid, struct sampling sampling, struct pool *pool,
                 struct error *error)
{
    const size_t count = sampling.count;
    struct sampler sampler = {.grid = grid,
                              .state = sampling.seed,
                              .seeks_extremes = sampling.seeks_extremes,
                              .wanted = count,
                              .slot_count = 2 * count};
    sampler.rows =
        pool_adopt(pool, memory_for_lookups(count * grid->axis_count, sizeof *sampler.rows));
    sampler.slots = memory_for_lookups(sampler.slot_count, sizeof *sampler.slots);
    if (sampling.seeks_extremes)
        add_corners(&sampler);
    add_random_rows(&sampler);
    const bool is_complete = add_first_rows(&sampler);
    free(sampler.slots);

    grid->is_sampled = true;
    grid->sample = sampler.rows;
    grid->row_count = sampler.count;
    if (!is_complete)
        return fail(error, TOO_INTRICATE);
    return true;
}
