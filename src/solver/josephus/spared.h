/* The least interval at which some neighbours are the last ones left, as in UVa 305. */
#pragma once

#include "solver/josephus/josephus.h"

/* The seats run from `first` on around the circle. */
struct josephus_group {
    uint64_t players, first, count;
};

/* False if that would take over `max_steps`; `*interval` is then the first that was not tried. */
bool josephus_spare_group(struct josephus_group group, uint64_t max_steps, struct memo_view *memo,
                          uint64_t *interval);
