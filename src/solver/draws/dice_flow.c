/*
 * A total's chance is a sum over the faces. With thousands of faces, it is quicker to let a whole
 * block of totals draw at once, as one product of polynomials.
 */
#include "solver/draws/dice_flow.h"

#include "solver/real/convolution.h"

enum { LEAST_BLOCK = 128, BLOCKS_PER_DIE = 4 };

static void spend_block(struct flow *flow, int64_t total)
{
    const struct faces *faces = flow->odds->faces;
    const int64_t first = MAX(flow->spent, total - faces->highest);
    const struct series block = {.at = floats_at(flow->at, first),
                                 .count = MIN(total, flow->sources) - first};
    const struct series die = {.at = floats_at(flow->odds->of_face, faces->lowest),
                               .count = MIN(faces->highest + 1, flow->end - first) - faces->lowest};
    const struct series later = {.at = floats_at(flow->at, total),
                                 .count = MIN(faces->highest, flow->end - total)};
    if (block.count > 0 && die.count > 0)
        series_add_product(later, total - first - faces->lowest, block, die);
    flow->spent = total;
}

void flow_reach(struct flow *flow, int64_t total)
{
    const struct faces *faces = flow->odds->faces;
    const int64_t block = (faces->highest - faces->lowest) / BLOCKS_PER_DIE;
    if (block >= LEAST_BLOCK && total - flow->spent >= block)
        spend_block(flow, total);
    const int64_t first = MAX(total - faces->highest, flow->spent);
    const int64_t last = MIN(total - faces->lowest, flow->sources - 1);
    if (first <= last)
        float_add_products(floats_at(flow->at, total), floats_at(flow->at, first),
                           floats_at(flow->odds->of_face, total - first),
                           (size_t)(last - first + 1));
}

void flow_play_on(const struct odds *odds, struct floats chances, int64_t count,
                  struct floats draws)
{
    struct flow flow = {
        .odds = odds, .at = chances, .sources = count, .end = count + odds->faces->highest};
    for (int64_t total = 0; total < flow.end; total++) {
        flow_reach(&flow, total);
        if (total < count)
            float_add_multiple(draws, floats_at(chances, total), 1);
    }
}

struct flows flows_over(const struct odds *odds, struct floats plain, struct floats soft,
                        int64_t sources, int64_t end)
{
    return (struct flows){
        .plain = {.odds = odds, .at = plain, .sources = sources, .end = end},
        .soft = {.odds = odds, .at = soft, .sources = sources, .end = end},
    };
}

void flows_reach(struct flows *flows, int64_t total)
{
    const struct odds *odds = flows->plain.odds;
    flow_reach(&flows->plain, total);
    if (!odds->faces->has_ace || total == 0)
        return;
    flow_reach(&flows->soft, total);
    const struct floats soft = floats_at(flows->soft.at, total);
    float_add_products(soft, floats_at(flows->plain.at, total - 1), odds->of_ace, 1);
    float_add_products(soft, floats_at(soft, -1), odds->of_ace, 1);
}
