/* A seat in a circle of some size. Seats count from 0 here. */
#pragma once

#include <stdint.h>

struct josephus_place {
    uint64_t players, seat;
};
