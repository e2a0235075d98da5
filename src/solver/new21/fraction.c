/* Both methods count the ways to bust among the m^k equally likely runs of k draws. */
#include "solver/new21/fraction.h"

#include <stdlib.h>

#include "base/wide.h"
#include "solver/new21/precise.h"

/* The power costs about one product of m full-length numbers side by side, and the sums (k/m)^3. */
enum { MAX_POWER_DIE = 100 };

/* Squares a polynomial of m coefficients, by squaring one number in which they stand far apart. */
static void square(mpz_t *coefficients, size_t m)
{
    size_t width = 0;
    for (size_t i = 0; i < m; i++)
        width = MAX(width, 2 * mpz_size(coefficients[i]) + 1);
    mp_limb_t *packed = memory_zeroed(3 * m * width, sizeof *packed);
    mp_limb_t *product = packed + m * width;
    for (size_t i = 0; i < m; i++)
        mpn_copyi(packed + i * width, mpz_limbs_read(coefficients[i]),
                  (mp_size_t)mpz_size(coefficients[i]));
    mpn_sqr(product, packed, (mp_size_t)(m * width));
    mpz_t part;
    for (size_t i = 0; i < 2 * m; i++)
        mpz_set(coefficients[i], mpz_roinit_n(part, product + i * width, (mp_size_t)width));
    free(packed);
}

/* Each of the upper m coefficients is shared out among the m below it, from the top down. */
static void reduce(mpz_t *coefficients, size_t m, mpz_ptr window)
{
    mpz_set_ui(window, 0);
    COUNT_DOWN(i, 2 * m) {
        mpz_add(coefficients[i], coefficients[i], window);
        if (i >= m) {
            mpz_divexact_ui(coefficients[i], coefficients[i], m);
            mpz_add(window, window, coefficients[i]);
        } else {
            mpz_sub(window, window, coefficients[i + m]);
        }
    }
}

/* Multiplies by x. The coefficients are scaled by m for each such step, to stay whole. */
static void shift_up(mpz_t *coefficients, size_t m)
{
    for (size_t i = 2 * m - 1; i > 0; i--) {
        mpz_swap(coefficients[i], coefficients[i - 1]);
        mpz_mul_ui(coefficients[i], coefficients[i], m);
    }
}

/* With e = k + m - 1, coefficient j of x^e modulo the die's polynomial is the chance of e - j. */
static void count_busts_by_power(mpz_ptr busts, struct new21_game game)
{
    const uint64_t m = game.max_pts;
    const uint64_t exponent = game.k + m - 1;
    mpz_t coefficients[2 * MAX_POWER_DIE], scale; /* all times m^(the exponent so far) */
    mpz_init_set_ui(coefficients[0], 1);
    for (size_t i = 1; i < 2 * m; i++)
        mpz_init(coefficients[i]);
    for (int bit = bit_length(exponent) - 1; bit >= 0; bit--) {
        square(coefficients, m);
        if (exponent >> bit & 1)
            shift_up(coefficients, m);
        reduce(coefficients, m, busts);
    }
    mpz_set_ui(busts, 0);
    for (size_t i = 0; i < 2 * m; i++) {
        if (i < exponent - game.n)
            mpz_add(busts, busts, coefficients[i]);
        mpz_clear(coefficients[i]);
    }
    mpz_init(scale);
    mpz_ui_pow_ui(scale, m, m - 1);
    mpz_divexact(busts, busts, scale);
    mpz_clear(scale);
}

static void multiply_by_power(mpz_ptr value, uint64_t base, uint64_t exponent)
{
    mpz_t power;
    mpz_init(power);
    mpz_ui_pow_ui(power, base, exponent);
    mpz_mul(value, value, power);
    mpz_clear(power);
}

/* Sets u and g to U(x) and G(x), both times m^x, by Horner's rule in (m + 1)^(m + 1). */
static void scaled_sums_at(mpz_ptr u, mpz_ptr g, uint64_t x, uint64_t m)
{
    const uint64_t terms = x / (m + 1) + 1;
    mpz_t sum, last, weight;
    mpz_inits(sum, last, NULL);
    mpz_init_set_ui(weight, 1);
    mpz_set_ui(u, 1);
    mpz_set_ui(g, 1);
    for (uint64_t s = 1; s < terms; s++) {
        new21_binomial_sum(sum, last, x - s * m, s, m);
        multiply_by_power(weight, m, m);
        multiply_by_power(u, m + 1, m + 1);
        multiply_by_power(g, m + 1, m + 1);
        mpz_addmul(u, weight, last);
        mpz_addmul(g, weight, sum);
    }
    multiply_by_power(u, m + 1, x % (m + 1));
    multiply_by_power(g, m + 1, x % (m + 1));
    mpz_ui_pow_ui(weight, m, x);
    mpz_submul_ui(g, weight, terms);
    mpz_clears(sum, last, weight, NULL);
}

static void count_busts_by_sums(mpz_ptr busts, struct new21_game game)
{
    const uint64_t n = game.n;
    const uint64_t k = game.k;
    const uint64_t m = game.max_pts;
    mpz_t u, g;
    mpz_inits(u, g, NULL);
    scaled_sums_at(u, g, k - 1, m);
    mpz_mul_ui(busts, u, m - (n - k) - 1);
    mpz_submul_ui(busts, g, m);
    if (n > m) {
        scaled_sums_at(u, g, n - m, m);
        multiply_by_power(g, m, k - (n - m));
        mpz_add(busts, busts, g);
    }
    mpz_clears(u, g, NULL);
}

/* Sets `runs` to m^k, unless that has too many digits. */
static bool count_runs(mpz_ptr runs, struct new21_game game)
{
    const uint128 least_bits = (uint128)game.k * (unsigned)(bit_length(game.max_pts) - 1);
    if (least_bits > NEW21_MAX_FRACTION_DIGITS * 10 / 3)
        return false;
    mpz_ui_pow_ui(runs, game.max_pts, game.k);
    if (mpz_sizeinbase(runs, 10) <= NEW21_MAX_FRACTION_DIGITS)
        return true;

    mpz_t too_long; /* GMP's count may be one too high */
    mpz_init(too_long);
    mpz_ui_pow_ui(too_long, 10, NEW21_MAX_FRACTION_DIGITS);
    const bool fits = mpz_cmp(runs, too_long) < 0;
    mpz_clear(too_long);
    return fits;
}

bool new21_fraction(mpq_ptr probability, struct new21_game game)
{
    bool certain;
    if (new21_is_foregone(game, &certain)) {
        mpq_set_ui(probability, certain ? 1 : 0, 1);
        return true;
    }
    mpz_ptr ways = mpq_numref(probability);
    mpz_ptr runs = mpq_denref(probability);
    if (!count_runs(runs, game))
        return false;
    if (game.max_pts <= MAX_POWER_DIE && game.k > 8 * game.max_pts)
        count_busts_by_power(ways, game);
    else
        count_busts_by_sums(ways, game);
    mpz_sub(ways, runs, ways);
    mpq_canonicalize(probability);
    return true;
}
