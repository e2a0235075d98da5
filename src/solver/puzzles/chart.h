/* A chart of the chance of each value, such as a final total. */
#pragma once

#include "solver/puzzles/page.h"

/* More values than this are put in PAGE_ROWS buckets. */
enum { MAX_BARS = 40 };

/* Begin with the first part, and then include the values. */
struct chart {
    const char *subject, *subjects;
    double (*chance_up_to)(const void *context, uint64_t value);
    const void *context;
    double chance_before; /* of the values below those included */
    bool shows_n;
    uint64_t n;

    uint64_t values[MAX_BARS]; /* the first */
    uint64_t value_count, highest;
};

/* The values come in order. */
void chart_include(struct chart *chart, uint64_t first, uint64_t last);

/* It has some value. */
void chart_draw(struct page *page, const struct chart *chart);
