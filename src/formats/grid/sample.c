/*
 * A sample: the corners, then random rows, and then the grid's first rows if too few are left to
 * find by chance. A seed's rows are a promise, so nothing here may change what it draws.
 */
#include <stdlib.h>

#include "formats/grid/walk.h"

enum { MAX_MISSES = 200 };

struct sampler {
    const struct grid *grid;
    uint64_t *rows, state;
    size_t count, wanted;
    uint32_t *slots; /* a hash set of row numbers, counted from 1 */
    size_t slot_count;
};

/* SplitMix64. */
static uint64_t random_below(struct sampler *sampler, uint64_t bound)
{
    uint64_t word = sampler->state += 0x9e3779b97f4a7c15;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return (uint64_t)((uint128)(word ^ word >> 31) * bound >> 64);
}

/* False if the sample has the row already. */
static bool add_row(struct sampler *sampler, const uint64_t *values)
{
    const size_t width = sampler->grid->axis_count, size = width * sizeof *values;
    size_t slot = text_hash((struct text){(const char *)values, size}) % sampler->slot_count;
    for (; sampler->slots[slot] > 0; slot = (slot + 1) % sampler->slot_count)
        if (memcmp(sampler->rows + (sampler->slots[slot] - 1) * width, values, size) == 0)
            return false;
    memcpy(sampler->rows + sampler->count * width, values, size);
    sampler->slots[slot] = (uint32_t)++sampler->count;
    return true;
}

static void add_corners(struct sampler *sampler)
{
    const size_t width = sampler->grid->axis_count;
    for (size_t corner = 0; corner < (size_t)1 << width && sampler->count < sampler->wanted;
         corner++) {
        uint64_t values[MAX_AXES];
        for (size_t i = 0; i < width; i++)
            values[i] = corner >> (width - 1 - i) & 1 ? UINT64_MAX : 0;
        if (grid_fit(sampler->grid, values))
            add_row(sampler, values);
    }
}

/* Mostly, each length in bits is as likely as any other; now and then, counted from the top. */
static uint64_t random_index(struct sampler *sampler, uint64_t count)
{
    const uint64_t manner = random_below(sampler, 8);
    if (manner == 0 || count == 1)
        return random_below(sampler, count);
    const uint64_t least = UINT64_C(1) << random_below(sampler, (uint64_t)bit_length(count));
    const uint64_t index = least - 1 + random_below(sampler, LESSER(least, count - least + 1));
    return manner == 1 ? count - 1 - index : index;
}

static bool add_random_row(struct sampler *sampler)
{
    const struct grid *grid = sampler->grid;
    uint64_t values[MAX_AXES];
    for (size_t i = 0; i < grid->axis_count; i++) {
        const struct span span =
            grid_span(grid, i, random_below(sampler, grid->axes[i].range_count), values);
        if (span.count == 0)
            return false;
        values[i] =
            span.first + span.step * (grid->axes[i].texts ? random_below(sampler, span.count)
                                                          : random_index(sampler, span.count));
    }
    return add_row(sampler, values);
}

bool grid_sample(struct grid *grid, size_t count, uint64_t seed, struct pool *pool,
                 struct error *error)
{
    struct sampler sampler = {
        grid,     pool_zeroed(pool, count * grid->axis_count, sizeof(uint64_t)),
        seed,     0,
        count,    memory_zeroed(2 * count, sizeof(uint32_t)),
        2 * count};
    add_corners(&sampler);
    for (int misses = 0; sampler.count < count && misses < MAX_MISSES;)
        misses = add_random_row(&sampler) ? 0 : misses + 1;
    struct walk walk = {grid};
    for (bool more = sampler.count < count && walk_to_first(&walk); more;
         more = sampler.count < count && walk_to_next(&walk))
        walk.effort += !add_row(&sampler, walk.values);
    free(sampler.slots);
    grid->sample = sampler.rows;
    grid->row_count = sampler.count;
    return walk.effort <= MAX_EFFORT || fail(error, TOO_INTRICATE);
}
