#include "solver/real/spread.h"

#include <stdlib.h>

struct spread spread_begin(size_t limbs)
{
    const struct floats all = floats_create(4, limbs);
    return (struct spread){
        .variance = all,
        .chance = floats_at(all, 1),
        .distance = floats_at(all, 2),
        .square = floats_at(all, 3),
    };
}

void spread_add(struct spread *spread, uint64_t value, struct floats chance)
{
    if (float_is_zero(chance))
        return;
    /* (d + gap)^2 is d^2 + gap d + gap (d + gap). */
    const uint64_t gap = value - spread->last;
    float_add_multiple(spread->square, spread->distance, gap);
    float_add_multiple(spread->distance, spread->chance, gap);
    float_add_multiple(spread->square, spread->distance, gap);
    spread->last = value;

    float_add_products(spread->variance, spread->square, chance, 1);
    float_add(spread->chance, chance);
}

void spread_end(struct spread *spread, struct floats variance)
{
    floats_copy(variance, spread->variance, 1);
    free(spread->variance.data);
}
