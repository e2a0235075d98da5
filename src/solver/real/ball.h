/*
 * Double-double arithmetic, about 31 digits, in which every number carries a bound on its error.
 * docs/algorithms.md derives the bounds. The compiler must not fuse or reorder these operations.
 */
#pragma once

#include <float.h>
#include <math.h>
#include <stdint.h>

#if FLT_EVAL_METHOD != 0 || defined(__FAST_MATH__)
#error "correct rounding needs plain IEEE doubles: build without -ffast-math and x87 arithmetic"
#endif

/* The true value is within ball_error() of high + low, where |low| <= 2^-53 |high|. */
struct ball {
    double high, low, radius;
};

/* What one operation may add to the radius, relative to the size of its operands. */
#define BALL_EPSILON 0x1p-102

enum { BALL_MIN_DECADE = -40, BALL_MAX_DECADE = 60, BALL_EXP_STEPS = 256, BALL_RECIPROCALS = 64 };

struct ball_constants {
    struct ball powers_of_ten[BALL_MAX_DECADE - BALL_MIN_DECADE + 1];
    struct ball exp_coarse[BALL_EXP_STEPS + 1]; /* exp(i / 256) */
    struct ball exp_fine[BALL_EXP_STEPS];       /* exp(i / 65536) */
    struct ball reciprocals[BALL_RECIPROCALS];  /* 1 / i, for i > 0 */
};

/* Computed on the first call. */
const struct ball_constants *ball_constants(void);

static inline double ball_error(struct ball x)
{
    return x.radius * (1 + 0x1p-20); /* the radius was itself computed with rounding */
}

static inline struct ball ball_exact(double value)
{
    return (struct ball){.high = value, .radius = 0};
}

static inline struct ball ball_widen(struct ball x, double error)
{
    return (struct ball){.high = x.high, .low = x.low, .radius = x.radius + error};
}

/* Exactly a + b. */
static inline struct ball ball_sum(double a, double b)
{
    const double sum = a + b;
    const double b_part = sum - a;
    return (struct ball){.high = sum, .low = (a - (sum - b_part)) + (b - b_part), .radius = 0};
}

/* Exactly a + b, if |a| >= |b| or a is 0. */
static inline struct ball ball_ordered_sum(double a, double b)
{
    const double sum = a + b;
    return (struct ball){.high = sum, .low = b - (sum - a), .radius = 0};
}

static inline struct ball ball_whole(uint64_t value)
{
    return ball_ordered_sum((double)(uint32_t)(value >> 32) * 0x1p32, (double)(uint32_t)value);
}

/* `factor` is a power of two, or minus one. */
static inline struct ball ball_scale(struct ball x, double factor)
{
    return (struct ball){
        .high = x.high * factor, .low = x.low * factor, .radius = x.radius * fabs(factor)};
}

static inline struct ball ball_add(struct ball a, struct ball b)
{
    const struct ball highs = ball_sum(a.high, b.high);
    struct ball sum = ball_sum(highs.high, highs.low + (a.low + b.low));
    sum.radius = a.radius + b.radius + (fabs(a.high) + fabs(b.high)) * BALL_EPSILON;
    return sum;
}

static inline struct ball ball_subtract(struct ball a, struct ball b)
{
    return ball_add(a, ball_scale(b, -1));
}

static inline struct ball ball_multiply(struct ball a, struct ball b)
{
    const double high = a.high * b.high;
    struct ball product =
        ball_ordered_sum(high, fma(a.high, b.high, -high) + (a.high * b.low + a.low * b.high));
    product.radius =
        (fabs(a.high) + a.radius) * b.radius + fabs(b.high) * a.radius + fabs(high) * BALL_EPSILON;
    return product;
}

static inline struct ball ball_reciprocal(uint64_t value)
{
    const struct ball x = ball_whole(value);
    const double high = 1 / x.high;
    struct ball reciprocal = ball_ordered_sum(high, (fma(-high, x.high, 1) - high * x.low) * high);
    reciprocal.radius = high * BALL_EPSILON;
    return reciprocal;
}

/* exp(x), for 0 <= x <= 1 with a radius below 2^-60. */
static inline struct ball ball_exp(struct ball x, const struct ball_constants *constants)
{
    const int step = (int)(x.high * 0x1p16 + 0.5);
    const struct ball nearby = ball_multiply(constants->exp_coarse[step / BALL_EXP_STEPS],
                                             constants->exp_fine[step % BALL_EXP_STEPS]);

    /*
     * |rest| <= 2^-17, so a double is enough from the cubic term on, and the sixth is not needed.
     */
    const struct ball rest = ball_widen(ball_sum(x.high - step * 0x1p-16, x.low), x.radius);
    const double t = rest.high;
    const struct ball tail = {.high = t * t * t * (1.0 / 6 + t * (1.0 / 24 + t * (1.0 / 120))),
                              .radius = BALL_EPSILON};
    const struct ball half_square = ball_scale(ball_multiply(rest, rest), 0.5);
    return ball_multiply(nearby,
                         ball_add(ball_add(ball_exact(1), rest), ball_add(half_square, tail)));
}

/* ln(1 + 1/m) = 2 atanh(1 / (2m + 1)), for 2 <= m < 2^63. */
static inline struct ball ball_log_ratio(uint64_t m, const struct ball_constants *constants)
{
    const struct ball y = ball_reciprocal(2 * m + 1);
    const struct ball square = ball_multiply(y, y);
    struct ball sum = y;
    struct ball power = y;
    for (int odd = 3; power.high * square.high > y.high * BALL_EPSILON; odd += 2) {
        power = ball_multiply(power, square);
        sum = ball_add(sum, ball_multiply(power, constants->reciprocals[odd]));
    }
    return ball_scale(ball_widen(sum, y.high * BALL_EPSILON), 2);
}
