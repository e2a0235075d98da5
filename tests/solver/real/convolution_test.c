#include "solver/real/convolution.h"

#include <stdlib.h>

#include "../../support/unit.h"

/* Each is `slope` bits smaller than the one before, more or less, and some are zero. */
static struct series random_series(size_t limbs, uint64_t slope)
{
    const int64_t count = (int64_t)random_between(1, 1500);
    const struct series series = {.at = floats_create((size_t)count, limbs), .count = count};
    const int64_t gap = random_between(0, 2) == 0 ? count / 8 : count;
    mpz_t numerator, denominator;
    mpz_inits(numerator, denominator, NULL);
    for (int64_t i = 0; i < count; i++) {
        const bool is_zero = (i > gap && i < count - 1) || random_between(0, 9) == 0;
        mpz_set_ui(numerator, is_zero ? 0 : random_of_any_size(60));
        mpz_set_ui(denominator, 2 * random_of_any_size(60) + 1);
        mpz_mul_2exp(denominator, denominator, slope * (uint64_t)i);
        float_set_ratio(floats_at(series.at, i), numerator, denominator);
    }
    mpz_clears(numerator, denominator, NULL);
    return series;
}

static void check_coefficient(struct floats found, int64_t power, struct series a, struct series b)
{
    mpfr_t truth, x, y;
    mpfr_inits2(1000, truth, x, y, NULL);
    mpfr_set_ui(truth, 0, MPFR_RNDN);
    for (int64_t i = 0; i < a.count; i++) {
        if (power - i < 0 || power - i >= b.count)
            continue;
        float_to_mpfr(x, floats_at(a.at, i));
        float_to_mpfr(y, floats_at(b.at, power - i));
        mpfr_fma(truth, x, y, truth, MPFR_RNDU);
    }
    float_to_mpfr(x, found);
    assert_true(mpfr_lessequal_p(x, truth));
    mpfr_set_prec(y, 1000);
    mpfr_sub(y, truth, x, MPFR_RNDN);
    /* There are at most eight operations. */
    mpfr_mul_2si(y, y, 64 * (long)found.limbs - FLOAT_LOST_BITS - 3, MPFR_RNDN);
    assert_true(mpfr_lessequal_p(y, truth));
    mpfr_clears(truth, x, y, NULL);
}

TEST(each_coefficient_of_a_product_keeps_its_bound_however_small_it_is)
{
    for (int round = 0; round < 60; round++) {
        const size_t limbs = random_between(2, 5);
        const uint64_t slope = round % 2 ? 0 : random_between(0, 9);
        const struct series a = random_series(limbs, slope), b = random_series(limbs, slope);
        const int64_t first = (int64_t)random_between(0, 600) - 300, count = a.count + b.count;
        const struct series sums = {.at = floats_create((size_t)count, limbs), .count = count};
        series_add_product(sums, first, a, b);
        for (int i = 0; i < 20; i++) {
            const int64_t index = (int64_t)random_between(0, (uint64_t)count - 1);
            check_coefficient(floats_at(sums.at, index), first + index, a, b);
        }
        free(a.at.data);
        free(b.at.data);
        free(sums.at.data);
    }
}

RUN_TESTS(cmocka_unit_test(each_coefficient_of_a_product_keeps_its_bound_however_small_it_is))
