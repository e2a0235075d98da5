#include "solver/real/ball.h"

#include <mpfr.h>
#include <pthread.h>

/* The few hundred roundings behind a constant then cost far less than BALL_EPSILON. */
enum { WORKING_BITS = 128 };

static struct ball_constants constants;

static struct ball nearest_ball(mpfr_srcptr value)
{
    MPFR_DECL_INIT(rest, WORKING_BITS);
    const double high = mpfr_get_d(value, MPFR_RNDN);
    mpfr_sub_d(rest, value, high, MPFR_RNDN);
    return (struct ball){
        .high = high, .low = mpfr_get_d(rest, MPFR_RNDN), .radius = high * BALL_EPSILON};
}

static void fill_powers(struct ball *table, int count, mpfr_srcptr base, long first_exponent)
{
    MPFR_DECL_INIT(power, WORKING_BITS);
    mpfr_pow_si(power, base, first_exponent, MPFR_RNDN);
    for (int i = 0; i < count; i++) {
        table[i] = nearest_ball(power);
        mpfr_mul(power, power, base, MPFR_RNDN);
    }
}

static void fill_exponentials(struct ball *table, int count, double step)
{
    MPFR_DECL_INIT(base, WORKING_BITS);
    mpfr_set_d(base, step, MPFR_RNDN);
    mpfr_exp(base, base, MPFR_RNDN);
    fill_powers(table, count, base, 0);
}

static void compute_constants(void)
{
    MPFR_DECL_INIT(ten, WORKING_BITS);
    mpfr_set_d(ten, 10, MPFR_RNDN);
    fill_powers(constants.powers_of_ten, BALL_MAX_DECADE - BALL_MIN_DECADE + 1, ten,
                BALL_MIN_DECADE);
    fill_exponentials(constants.exp_coarse, BALL_EXP_STEPS + 1, 0x1p-8);
    fill_exponentials(constants.exp_fine, BALL_EXP_STEPS, 0x1p-16);
    for (uint64_t i = 1; i < BALL_RECIPROCALS; i++)
        constants.reciprocals[i] = ball_reciprocal(i);
}

const struct ball_constants *ball_constants(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compute_constants);
    return &constants;
}
