/* How chance flows from total to total. Totals count from the hand's, in units of the divisor. */
#pragma once

#include "solver/draws/odds.h"
#include "solver/real/floats.h"

/* The chances of the totals below `end`, as draws from those below `sources` lead to later ones. */
struct flow {
    const struct odds *odds;
    struct floats at;
    int64_t sources, end;
    int64_t spent; /* the totals below this have given all later ones their share */
};

/*
 * Adds to at[total] the chance of coming to it by a numbered face. The totals come in order, and
 * those before it are final.
 */
void flow_reach(struct flow *flow, int64_t total);

/*
 * Draws again from the first `count` totals, and adds their chances to `draws`. As many totals as
 * the highest face follow those.
 */
void flow_play_on(const struct odds *odds, struct floats chances, int64_t count,
                  struct floats draws);

/* The flows of hands with no ace and with one. */
struct flows {
    struct flow plain, soft;
};

struct flows flows_over(const struct odds *odds, struct floats plain, struct floats soft,
                        int64_t sources, int64_t end);
void flows_reach(struct flows *flows, int64_t total);
