/*
 * The New 21 probability as an exact fraction. Both methods count the ways to bust among the m^k
 * equally likely runs of k draws.
 */
#include "base/wide.h"
#include "core/new21/methods.h"

/* The window costs k steps on full-length numbers, and the sums cost (k/m)^3. */
enum { MAX_WINDOW_DIE = 64 };

static void count_busts_by_window(mpz_ptr busts, struct new21_game game, mpz_srcptr runs)
{
    const uint64_t k = game.k, m = game.max_pts;
    mpz_t recent[MAX_WINDOW_DIE], window; /* runs * U(j) is in recent[j % m] */
    mpz_init(window);
    for (uint64_t i = 0; i < m; i++)
        mpz_init(recent[i]);

    for (uint64_t j = 0; j < k; j++) {
        mpz_ptr oldest = recent[j % m]; /* NOLINT(*.DivideZero): m is at least 2 */
        mpz_divexact_ui(busts, window, m);
        mpz_sub(window, window, oldest);
        mpz_add(oldest, busts, runs);
        mpz_add(window, window, oldest);
    }

    /* A final total t has chance (U(k - 1) - U(t - m - 1)) / m. Unused slots are U(< 0) = 0. */
    mpz_set_ui(busts, 0);
    for (uint64_t total = game.n + 1; total < k + m; total++) {
        mpz_add(busts, busts, recent[(k - 1) % m]);
        mpz_sub(busts, busts, recent[(total - 1) % m]);
    }
    mpz_divexact_ui(busts, busts, m);

    for (uint64_t i = 0; i < m; i++)
        mpz_clear(recent[i]);
    mpz_clear(window);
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
    const uint64_t n = game.n, k = game.k, m = game.max_pts;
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
        mpq_set_ui(probability, certain, 1);
        return true;
    }
    mpz_ptr ways = mpq_numref(probability), runs = mpq_denref(probability);
    if (!count_runs(runs, game))
        return false;
    if (game.max_pts <= MAX_WINDOW_DIE)
        count_busts_by_window(ways, game, runs);
    else
        count_busts_by_sums(ways, game);
    mpz_sub(ways, runs, ways);
    mpq_canonicalize(probability);
    return true;
}
