#include <mpfr.h>

#include "../../support/unit.h"
#include "solver/real/ball.h"

enum { BITS = 400, ROUNDS = 20000 };

static void set_middle(mpfr_ptr value, struct ball ball)
{
    mpfr_set_d(value, ball.high, MPFR_RNDN);
    mpfr_add_d(value, value, ball.low, MPFR_RNDN);
}

/* The bound must hold, and also be of use. */
static void check(struct ball ball, mpfr_srcptr truth, double widest)
{
    MPFR_DECL_INIT(error, BITS);
    set_middle(error, ball);
    mpfr_sub(error, error, truth, MPFR_RNDN);
    assert_true(fabs(mpfr_get_d(error, MPFR_RNDA)) <= ball_error(ball));
    assert_true(ball_error(ball) <= widest);
    assert_true(fabs(ball.low) <= fabs(ball.high) * 0x1p-53);
}

static double random_fraction(void)
{
    return (double)(random_word() >> 11) * 0x1p-53;
}

static struct ball random_ball(void)
{
    const double high = random_fraction();
    return ball_sum(high, high * (random_fraction() - 0.5) * 0x1p-52);
}

TEST(sums_and_products_are_enclosed_even_when_they_cancel)
{
    MPFR_DECL_INIT(x, BITS);
    MPFR_DECL_INIT(y, BITS);
    MPFR_DECL_INIT(truth, BITS);
    for (int i = 0; i < ROUNDS; i++) {
        const struct ball a = random_ball();
        const struct ball b = i % 2 ? random_ball() : ball_sum(a.high, a.low * random_fraction());
        set_middle(x, a);
        set_middle(y, b);
        mpfr_sub(truth, x, y, MPFR_RNDN);
        check(ball_subtract(a, b), truth, 0x1p-100);
        mpfr_add(truth, x, y, MPFR_RNDN);
        check(ball_add(a, b), truth, 0x1p-100);
        mpfr_mul(truth, x, y, MPFR_RNDN);
        check(ball_multiply(a, b), truth, 0x1p-100);
    }
}

TEST(reciprocals_and_logarithms_are_enclosed)
{
    MPFR_DECL_INIT(truth, BITS);
    for (int i = 0; i < ROUNDS; i++) {
        const uint64_t m = random_of_any_size(63) | 2;
        mpfr_set_ui(truth, m, MPFR_RNDN);
        check(ball_whole(m), truth, 0);
        mpfr_ui_div(truth, 1, truth, MPFR_RNDN);
        check(ball_reciprocal(m), truth, 0x1p-100 / (double)m);
        mpfr_log1p(truth, truth, MPFR_RNDN);
        check(ball_log_ratio(m, ball_constants()), truth, 0x1p-96 / (double)m);
    }
}

TEST(exponentials_are_enclosed)
{
    MPFR_DECL_INIT(truth, BITS);
    for (int i = 0; i < ROUNDS; i++) {
        const struct ball x = i < 2 ? ball_exact(i) : random_ball();
        set_middle(truth, x);
        mpfr_exp(truth, truth, MPFR_RNDN);
        check(ball_exp(x, ball_constants()), truth, 0x1p-96);
    }
}

RUN_TESTS(cmocka_unit_test(sums_and_products_are_enclosed_even_when_they_cancel),
          cmocka_unit_test(reciprocals_and_logarithms_are_enclosed),
          cmocka_unit_test(exponentials_are_enclosed))
