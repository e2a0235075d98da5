/*
 * Long polynomials are multiplied as two integers, in which the coefficients stand side by side
 * (Kronecker's substitution). That is exact, so a coefficient far smaller than its neighbours keeps
 * all its digits. But it widens every slot, so very uneven ones are multiplied term by term.
 */
#include "solver/real/convolution.h"

#include "base/memory.h"

/* About how many products of two limbs GMP takes for each limb of a long multiplication. */
enum { PRODUCTS_PER_LIMB = 64, SUM_BITS = 15, LEAST_HALVED = 512 };

/* The exponents of those that are not zero. With none, the least is above the greatest. */
struct range {
    int64_t least, greatest;
};

static struct range range_of(struct series series)
{
    struct range range = {.least = INT64_MAX, .greatest = INT64_MIN};
    for (int64_t i = 0; i < series.count; i++) {
        const struct floats x = floats_at(series.at, i);
        if (!float_is_zero(x)) {
            range.least = MIN(range.least, float_exponent(x));
            range.greatest = MAX(range.greatest, float_exponent(x));
        }
    }
    return range;
}

static void add_term_by_term(struct series sums, int64_t first, struct series a, struct series b)
{
    for (int64_t i = 0; i < sums.count; i++) {
        const int64_t power = first + i;
        const int64_t lowest = MAX(power - b.count + 1, 0);
        const int64_t highest = MIN(power, a.count - 1);
        if (lowest <= highest)
            float_add_products(floats_at(sums.at, i), floats_at(a.at, lowest),
                               floats_at(b.at, power - lowest), (size_t)(highest - lowest + 1));
    }
}

/*
 * Each fraction goes in its slot as a whole number, shifted by what its exponent has over `least`.
 */
static void pack(mpz_ptr packed, struct series series, int64_t least, int64_t slot)
{
    const mp_size_t limbs = (mp_size_t)series.at.limbs;
    mp_limb_t *out = mpz_limbs_write(packed, series.count * slot);
    mpn_zero(out, series.count * slot);
    for (int64_t i = 0; i < series.count; i++) {
        const struct floats x = floats_at(series.at, i);
        if (float_is_zero(x))
            continue;
        const int64_t shift = float_exponent(x) - least;
        mp_limb_t *place = out + i * slot + shift / 64;
        place[limbs] = mpn_mul_1(place, float_fraction(x), limbs, (mp_limb_t)1 << shift % 64);
    }
    mpz_limbs_finish(packed, series.count * slot);
}

/* A 1 in a slot stands for 2^unit. */
static void add_slots(struct series sums, int64_t first, mpz_srcptr product, int64_t slot,
                      int64_t unit)
{
    const int64_t size = (int64_t)mpz_size(product);
    for (int64_t i = MAX(-first, 0); i < sums.count && (first + i) * slot < size; i++) {
        const int64_t start = (first + i) * slot;
        mpz_t view;
        mpz_roinit_n(view, mpz_limbs_read(product) + start, MIN(slot, size - start));
        float_add_whole(floats_at(sums.at, i), view, unit);
    }
}

static void add_as_integers(struct series sums, int64_t first, struct series a, struct series b,
                            int64_t slot)
{
    const int64_t least_of_a = range_of(a).least;
    const int64_t least_of_b = range_of(b).least;
    mpz_t product, factor;
    mpz_inits(product, factor, NULL);
    pack(product, a, least_of_a, slot);
    pack(factor, b, least_of_b, slot);
    mpz_mul(product, product, factor);
    add_slots(sums, first, product, slot, least_of_a + least_of_b - 128 * (int64_t)sums.at.limbs);
    mpz_clears(product, factor, NULL);
}

/* NOLINTNEXTLINE(misc-no-recursion): each call has half of b */
void series_add_product(struct series sums, int64_t first, struct series a, struct series b)
{
    const struct range of_a = range_of(a);
    const struct range of_b = range_of(b);
    if (of_a.least > of_a.greatest || of_b.least > of_b.greatest)
        return;
    const int64_t spread = (of_a.greatest - of_a.least) + (of_b.greatest - of_b.least);
    const int64_t slot = 2 * (int64_t)sums.at.limbs + (spread + SUM_BITS) / 64 + 1;
    const int64_t products = a.count * b.count * ((int64_t)sums.at.limbs - 1);
    if (slot <= products / (PRODUCTS_PER_LIMB * (a.count + b.count))) {
        add_as_integers(sums, first, a, b, slot);
    } else if (b.count < LEAST_HALVED) {
        add_term_by_term(sums, first, a, b);
    } else {
        /* A half may be all zeros, as where a die has a gap among its faces. */
        const struct series lower = {.at = b.at, .count = b.count / 2};
        const struct series upper = {.at = floats_at(b.at, lower.count),
                                     .count = b.count - lower.count};
        series_add_product(sums, first, a, lower);
        series_add_product(sums, first - lower.count, a, upper);
    }
}
