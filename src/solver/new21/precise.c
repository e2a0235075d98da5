#include "solver/new21/precise.h"

#include "base/wide.h"

#define NEAREST MPFR_RNDN

void new21_binomial_sum(mpz_ptr sum, mpz_ptr last, uint64_t count, uint64_t s, uint64_t m)
{
    mpz_set_ui(sum, 1);
    mpz_set_ui(last, 1);
    for (uint64_t i = 1; i <= s; i++) {
        mpz_mul_si(last, last, -(long)(count - i + 1));
        mpz_divexact_ui(last, last, i);
        mpz_mul_ui(sum, sum, m + 1);
        mpz_add(sum, sum, last);
    }
}

/* Sets u to U(x) and g to G(x), at their own precision. */
static void sums_at(mpfr_ptr u, mpfr_ptr g, uint64_t x, uint64_t m)
{
    mpfr_t weight, decay, term;
    mpfr_inits2(mpfr_get_prec(u), weight, decay, term, NULL);
    mpz_t sum, last;
    mpz_inits(sum, last, NULL);

    /* The weight of window s is a^(x - s m) / (m + 1)^s. */
    mpfr_set_ui(term, m + 1, NEAREST);
    mpfr_div_ui(term, term, m, NEAREST);
    mpfr_pow_ui(weight, term, x, NEAREST);
    if (x > m) {
        mpfr_pow_ui(decay, term, m, NEAREST);
        mpfr_mul_ui(decay, decay, m + 1, NEAREST);
    }

    const uint64_t terms = x / (m + 1) + 1;
    mpfr_set_zero(u, 1);
    mpfr_set_si(g, -(long)terms, NEAREST);
    for (uint64_t s = 0; s < terms; s++) {
        if (s > 0)
            mpfr_div(weight, weight, decay, NEAREST);
        new21_binomial_sum(sum, last, x - s * m, s, m);
        mpfr_mul_z(term, weight, last, NEAREST);
        mpfr_add(u, u, term, NEAREST);
        mpfr_mul_z(term, weight, sum, NEAREST);
        mpfr_add(g, g, term, NEAREST);
    }
    mpz_clears(sum, last, NULL);
    mpfr_clears(weight, decay, term, NULL);
}

static void approximate_by_series(struct new21_game game, unsigned wanted, mpfr_t *answers)
{
    const uint64_t n = game.n;
    const uint64_t m = game.max_pts;
    mpfr_ptr draws = answers[NEW21_EXPECTED_DRAWS];
    mpfr_t u, g;
    mpfr_inits2(mpfr_get_prec(draws), u, g, NULL);
    sums_at(draws, g, game.k - 1, m);

    if (wanted & NEW21_CHANCES) {
        mpfr_ptr bust = answers[NEW21_BUST];
        mpfr_mul_ui(bust, draws, m - (n - game.k) - 1, NEAREST);
        mpfr_div_ui(bust, bust, m, NEAREST);
        mpfr_sub(bust, bust, g, NEAREST);
        if (n > m) {
            sums_at(u, g, n - m, m);
            mpfr_add(bust, bust, g, NEAREST);
        }
        mpfr_ui_sub(answers[NEW21_PROBABILITY], 1, bust, NEAREST);
    }
    if (bits_have(wanted, NEW21_EXACTLY)) {
        mpfr_set_zero(u, 1);
        if (n > m)
            sums_at(u, g, n - m - 1, m);
        mpfr_sub(u, draws, u, NEAREST);
        mpfr_div_ui(answers[NEW21_EXACTLY], u, m, NEAREST);
    }
    mpfr_clears(u, g, NULL);
}

/* a b / (m (m + 1)) */
static void set_limit(mpfr_ptr limit, uint64_t a, uint64_t b, uint64_t m)
{
    mpfr_set_ui(limit, a, NEAREST);
    mpfr_mul_ui(limit, limit, b, NEAREST);
    mpfr_div_ui(limit, limit, m, NEAREST);
    mpfr_div_ui(limit, limit, m + 1, NEAREST);
}

/* An answer that is plain gets a meaningless value, which nobody reads. */
static void approximate_by_limits(struct new21_game game, mpfr_t *answers)
{
    const uint64_t m = game.max_pts;
    const uint64_t d = game.n - game.k;
    set_limit(answers[NEW21_PROBABILITY], d + 1, 2 * m - d, m);
    set_limit(answers[NEW21_BUST], m - d, m - d - 1, m);
    set_limit(answers[NEW21_EXACTLY], 2, m - d, m);

    mpfr_ptr draws = answers[NEW21_EXPECTED_DRAWS];
    mpfr_set_ui(draws, 2 * (m - 1), NEAREST);
    mpfr_div_ui(draws, draws, 3, NEAREST);
    mpfr_add_ui(draws, draws, 2 * game.k, NEAREST);
    mpfr_div_ui(draws, draws, m + 1, NEAREST);
}

void new21_approximate(struct new21_game game, unsigned wanted, unsigned bits,
                       mpfr_t answers[NEW21_REAL_ANSWERS])
{
    const bool settled = new21_settled_bits(game) > bits;
    /* The sums err by less than 2^(3 windows + 80 - precision), and no answer is below 1/m^2. */
    const uint64_t lost =
        settled ? 0 : 3 * new21_windows(game) + 2 * (uint64_t)bit_length(game.max_pts);
    for (int i = 0; i < NEW21_REAL_ANSWERS; i++)
        mpfr_set_prec(answers[i], (mpfr_prec_t)(bits + lost + 80));

    if (settled)
        approximate_by_limits(game, answers);
    else
        approximate_by_series(game, wanted, answers);

    mpfr_ptr total = answers[NEW21_EXPECTED_TOTAL];
    mpfr_mul_ui(total, answers[NEW21_EXPECTED_DRAWS], game.max_pts + 1, NEAREST);
    mpfr_div_2ui(total, total, 1, NEAREST);
}
