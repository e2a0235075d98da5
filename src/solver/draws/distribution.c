#include "solver/draws/distribution.h"

#include <assert.h>

#include "solver/real/spread.h"

struct memo_table *distribution_create(struct memo_key key, size_t count, size_t limbs,
                                       uint128 operations)
{
    assert(count > 0 && limbs <= MAX_FLOAT_LIMBS);
    const size_t numbers = PART_CHANCE + (PART_COUNT - PART_CHANCE) * count;
    struct memo_table *table =
        memo_table_create(key, 0, sizeof(struct distribution) + floats_size(numbers, limbs));
    struct distribution *distribution = (struct distribution *)table->contents;
    *distribution = (struct distribution){
        .limbs = limbs, .count = count, .good_bits = 64 * (int)limbs - bits_lost_to(operations)};
    floats_set_zero(distribution_part(distribution, PART_DRAWS), numbers);
    return table;
}

/* The number at `index` of one of a distribution's arrays. */
static struct floats number_at(const struct distribution *distribution, enum distribution_part part,
                               int64_t index)
{
    return floats_at(distribution_part(distribution, part), index);
}

static void sum_upwards(const struct distribution *distribution)
{
    for (int64_t i = 0; i < (int64_t)distribution->count; i++) {
        const struct floats up_to = number_at(distribution, PART_UP_TO, i);
        const struct floats excess = number_at(distribution, PART_EXCESS, i);
        if (i > 0) {
            floats_copy(up_to, floats_at(up_to, -1), 1);
            floats_copy(excess, floats_at(excess, -1), 1);
        }
        float_add_multiple(up_to, number_at(distribution, PART_CHANCE, i), 1);
        float_add_multiple(excess, number_at(distribution, PART_CHANCE, i), (uint64_t)i);
    }
}

static void sum_downwards(const struct distribution *distribution)
{
    struct floats beyond = distribution_part(distribution, PART_LOST);
    for (int64_t i = (int64_t)distribution->count - 1; i >= 0; i--) {
        const struct floats above = number_at(distribution, PART_ABOVE, i);
        floats_copy(above, beyond, 1);
        float_add_multiple(above, number_at(distribution, PART_CHANCE, i), 1);
        beyond = above;
    }
}

const struct distribution *distribution_complete(struct memo_table *table, struct memo_view *memo)
{
    const struct distribution *distribution = (const struct distribution *)table->contents;
    sum_upwards(distribution);
    sum_downwards(distribution);
    memo_keep(memo, table);
    return distribution;
}

/* The chance of every later total is a mean of these m. Returns the bits to which they agree. */
static int measure_agreement(struct floats window, int64_t m, int good_bits)
{
    mpfr_t first, other;
    mpfr_inits(first, other, NULL);
    float_to_mpfr(first, window);
    long bits = float_is_zero(window) ? 0 : good_bits;
    for (int64_t i = 1; i < m && bits > 0; i++) {
        float_to_mpfr(other, floats_at(window, i));
        mpfr_sub(other, other, first, MPFR_RNDA);
        if (!mpfr_zero_p(other))
            bits = MIN(bits, mpfr_get_exp(first) - mpfr_get_exp(other) - 1);
    }
    mpfr_clears(first, other, NULL);
    return (int)MAX(bits - 3, 0);
}

void distribution_note_settling(struct distribution *distribution, struct floats window)
{
    distribution->settled_bits =
        measure_agreement(window, (int64_t)distribution->count, distribution->good_bits);
    floats_copy(distribution_part(distribution, PART_DRAWS_PER_TOTAL), window, 1);
}

int64_t distribution_count_up_to(const struct placed_distribution *placed, uint64_t n)
{
    if (n < placed->first)
        return 0;
    uint64_t index = n - placed->first;
    if (placed->stride > 1)
        index /= placed->stride;
    return (int64_t)MIN(index, placed->distribution->count - 1) + 1;
}

/* The chance of any but the first `count` totals, or of a bust face. */
static struct floats chance_beyond(const struct distribution *distribution, int64_t count)
{
    if (count < (int64_t)distribution->count)
        return number_at(distribution, PART_ABOVE, count);
    return distribution_part(distribution, PART_LOST);
}

/* The sum of total * chance over the first `count` totals. */
static void get_mean(struct floats sum, const struct placed_distribution *placed, int64_t count)
{
    floats_set_zero(sum, 1);
    if (count == 0)
        return;
    float_add_multiple(sum, number_at(placed->distribution, PART_UP_TO, count - 1), placed->first);
    float_add_multiple(sum, number_at(placed->distribution, PART_EXCESS, count - 1),
                       placed->stride);
}

/* Of the total, with all but the first `count` totals as 0. */
static void get_deviation(struct floats deviation, const struct placed_distribution *placed,
                          int64_t count)
{
    const struct distribution *distribution = placed->distribution;
    struct spread spread = spread_begin(distribution->limbs);
    spread_add(&spread, 0, chance_beyond(distribution, count));
    for (int64_t i = 0; i < count; i++)
        spread_add(&spread, distribution_total_at(placed, i), distribution_chance_at(placed, i));
    spread_end(&spread, deviation);
    float_take_square_root(deviation);
}

void distribution_get_answer(struct floats sum, const struct placed_distribution *placed,
                             uint64_t n, enum draws_answer answer)
{
    const struct distribution *distribution = placed->distribution;
    const int64_t winning = distribution_count_up_to(placed, n);
    switch (answer) {
    case DRAWS_PROBABILITY:
        if (winning > 0)
            floats_copy(sum, number_at(distribution, PART_UP_TO, winning - 1), 1);
        else
            floats_set_zero(sum, 1);
        break;
    case DRAWS_BUST:
        floats_copy(sum, chance_beyond(distribution, winning), 1);
        break;
    case DRAWS_EXACTLY:
        if (winning > 0 && (uint64_t)(winning - 1) * placed->stride == n - placed->first)
            floats_copy(sum, number_at(distribution, PART_CHANCE, winning - 1), 1);
        else
            floats_set_zero(sum, 1);
        break;
    case DRAWS_EXPECTED_DRAWS:
        floats_copy(sum, distribution_part(distribution, PART_DRAWS), 1);
        float_add_multiple(sum, distribution_part(distribution, PART_DRAWS_PER_TOTAL),
                           placed->further);
        break;
    case DRAWS_EXPECTED_TOTAL:
        get_mean(sum, placed, (int64_t)distribution->count);
        break;
    case DRAWS_SD_TOTAL:
        get_deviation(sum, placed, (int64_t)distribution->count);
        break;
    case DRAWS_SD_SCORE:
        get_deviation(sum, placed, winning);
        break;
    default:
        assert(answer == DRAWS_EXPECTED_SCORE);
        get_mean(sum, placed, winning);
    }
}
