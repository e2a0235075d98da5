#include "solver/real/rounding.h"

#include <assert.h>

#include "base/bits.h"

/* One rise resolves the tie rule's 10^-40, which is 133 bits. More only matter at its very edge. */
enum { BITS_PER_RISE = 120, MAX_RISES = 3 };

/* floor(log10(value)), though it may be one off right next to a power of ten. */
static int guess_decade(double value, const struct ball *ten_to)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const int decade = ((int)(bits >> 52) - 1023) * 1233 >> 12; /* 1233/4096 is log10(2) */
    return value >= ten_to[decade + 1].high ? decade + 1 : decade;
}

bool round_ball(struct value *answer, struct ball ball, struct precision precision)
{
    const int most_places = precision.fixed ? BALL_MAX_DECADE : MAX_BALL_DIGITS;
    const bool is_in_range = ball.high > 1e-39 && ball.high < 1e20; /* which NaN is not */
    if (precision.places > most_places || !is_in_range)
        return false;
    const struct ball *ten_to = ball_constants()->powers_of_ten - BALL_MIN_DECADE;
    int shift = precision.places;
    if (!precision.fixed)
        shift -= guess_decade(ball.high, ten_to) + 1;
    const struct ball scaled = ball_multiply(ball, ten_to[shift]);
    if (scaled.high >= 0x1p60)
        return false;

    /* |rest| <= 129, so adding 1.5 * 2^52 rounds it to a whole number, and `margin` covers it. */
    const int64_t whole = (int64_t)scaled.high;
    const double rest = (scaled.high - (double)whole) + scaled.low;
    const double carry = (rest + 0x1.8p52) - 0x1.8p52;
    const double excess = rest - carry;
    const double margin = ball_error(scaled) + 0x1p-40;
    const int64_t rounded = whole + (int64_t)carry;
    if (!(fabs(excess) + margin < 0.5))
        return false;

    if (!precision.fixed) {
        /* Just below a power of ten the last place is ten times finer. */
        const int64_t least = (int64_t)ten_to[precision.places - 1].high;
        if (rounded < least || rounded > 10 * least ||
            (rounded == least && excess - margin <= -0.05))
            return false;
    }
    const char *end = write_digits(answer->real.digits, (uint64_t)rounded);
    decimal_normalize(&answer->real, (int)(end - answer->real.digits), shift);
    answer->kind = &real_answer;
    answer->estimate = ball.high;
    answer->estimate_error = ball_error(ball) + fabs(ball.low);
    return true;
}

bool round_approximation(struct value *answer, mpfr_srcptr value, unsigned bits,
                         struct precision precision)
{
    mpq_t middle, error, end;
    mpq_inits(middle, error, end, NULL);
    mpfr_get_q(middle, value);
    mpq_div_2exp(error, middle, bits - 1);

    struct decimal upper;
    mpq_sub(end, middle, error);
    decimal_round_exact(&answer->real, end, precision);
    mpq_add(end, middle, error);
    decimal_round_exact(&upper, end, precision);
    mpq_clears(middle, error, end, NULL);
    answer->kind = &real_answer;
    answer->estimate = mpfr_get_d(value, MPFR_RNDN);
    answer->estimate_error = ldexp(answer->estimate, 1 - (int)MIN(bits, 52)) + DBL_MIN;
    return decimal_equal(&answer->real, &upper);
}

bool round_precisely(approximator *approximate, const void *game, int count, unsigned wanted,
                     int whole_digits, struct precision precision, struct value *answers)
{
    assert(count <= MAX_ROUNDED_ANSWERS && wanted < BIT(count));
    const int digits = precision.places + (precision.fixed ? whole_digits : 0);
    unsigned bits = bits_for_digits(digits);

    mpfr_t values[MAX_ROUNDED_ANSWERS];
    for (int i = 0; i < count; i++)
        mpfr_init(values[i]);
    bool has_declined = false;
    for (int rises = 0; wanted && rises <= MAX_RISES; rises++) {
        has_declined = !approximate(game, wanted, bits, values);
        if (has_declined)
            break;
        FOR_EACH_BIT(i, wanted)
            if (round_approximation(&answers[i], values[i], bits, precision))
                wanted &= ~BIT(i);
        bits += BITS_PER_RISE;
    }
    for (int i = 0; i < count; i++)
        mpfr_clear(values[i]);
    return !has_declined;
}
