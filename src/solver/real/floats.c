#include "solver/real/floats.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "base/wide.h"

/* Terms are shifted right by this much, so that their sum has room. */
enum { HEADROOM = 15 };

/* What would sink below LEAST_EXPONENT stays there. No answer that small is ever given. */
#define LEAST_EXPONENT (-(INT64_C(1) << 59))
#define ZERO_EXPONENT (4 * LEAST_EXPONENT)

void floats_set_zero(struct floats array, size_t count)
{
    memset(array.data, 0, floats_size(count, array.limbs));
    for (size_t i = 0; i < count; i++)
        array.data[i * (array.limbs + 1)] = (mp_limb_t)ZERO_EXPONENT;
}

struct floats floats_create(size_t count, size_t limbs)
{
    assert(limbs >= 2 && limbs <= MAX_FLOAT_LIMBS);
    const struct floats array = {.data = memory_resize(NULL, floats_size(count, limbs)),
                                 .limbs = limbs};
    floats_set_zero(array, count);
    return array;
}

void floats_copy(struct floats to, struct floats from, size_t count)
{
    memmove(to.data, from.data, floats_size(count, to.limbs));
}

struct floats float_in(struct float_room *room, size_t limbs)
{
    assert(limbs >= 2 && limbs <= MAX_FLOAT_LIMBS);
    const struct floats x = {.data = room->data, .limbs = limbs};
    floats_set_zero(x, 1);
    return x;
}

void float_copy_across(struct floats to, struct floats from)
{
    const size_t kept = MIN(to.limbs, from.limbs);
    floats_set_zero(to, 1);
    to.data[0] = from.data[0];
    mpn_copyi(to.data + 1 + to.limbs - kept, from.data + 1 + from.limbs - kept, (mp_size_t)kept);
}

void float_set_one(struct floats x)
{
    floats_set_zero(x, 1);
    x.data[0] = 1;
    x.data[x.limbs] = (mp_limb_t)1 << 63;
}

void float_set_ratio(struct floats x, mpz_srcptr numerator, mpz_srcptr denominator)
{
    floats_set_zero(x, 1);
    if (mpz_sgn(numerator) == 0)
        return;
    const size_t bits = 64 * x.limbs;
    const size_t shift = bits + mpz_sizeinbase(denominator, 2);
    mpz_t quotient;
    mpz_init(quotient);
    mpz_mul_2exp(quotient, numerator, shift);
    mpz_tdiv_q(quotient, quotient, denominator);
    const size_t length = mpz_sizeinbase(quotient, 2);
    mpz_tdiv_q_2exp(quotient, quotient, length - bits);
    x.data[0] = length - shift;
    mpn_copyi(x.data + 1, mpz_limbs_read(quotient), (mp_size_t)x.limbs);
    mpz_clear(quotient);
}

static void add_short_products(mp_limb_t *sum, const mp_limb_t *a, const mp_limb_t *b, size_t count,
                               int64_t top)
{
    const uint64_t own_shift = (uint64_t)top - sum[0];
    uint128 total = own_shift < 128 ? ((uint128)sum[2] << 64 | sum[1]) >> own_shift : 0;
    for (; count > 0; count--, a += 3, b -= 3) {
        const uint64_t shift = (uint64_t)top - a[0] - b[0];
        const uint128 product =
            (uint128)a[2] * b[2] + ((uint128)a[2] * b[1] >> 64) + ((uint128)a[1] * b[2] >> 64);
        total += shift < 128 ? product >> shift : 0;
    }
    const int zeros = __builtin_clzll((uint64_t)(total >> 64));
    total <<= zeros;
    sum[0] = (mp_limb_t)MAX(top - zeros, LEAST_EXPONENT);
    sum[1] = (mp_limb_t)total;
    sum[2] = (mp_limb_t)(total >> 64);
}

/* A number of three limbs, as its lowest limb and the two above it. */
struct triple {
    uint128 high;
    uint64_t low;
};

static struct triple triple_add(struct triple sum, struct triple term, uint64_t shift)
{
    if (shift >= 128) {
        term = (struct triple){.low = (uint64_t)(term.high >> (shift - 64))};
    } else if (shift >= 64) {
        term = (struct triple){.high = term.high >> shift,
                               .low = (uint64_t)(term.high >> (shift - 64))};
    } else {
        term.low = (uint64_t)((term.high << 64 | term.low) >> shift);
        term.high >>= shift;
    }
    sum.low += term.low;
    sum.high += term.high + (sum.low < term.low ? 1 : 0);
    return sum;
}

/* The upper half of the product of two fractions, less than 5 below it in the last limb. */
static struct triple triple_multiply(const mp_limb_t *a, const mp_limb_t *b)
{
    const uint128 left = (uint128)a[2] * b[1];
    const uint128 right = (uint128)a[1] * b[2];
    const uint128 low = (uint128)(uint64_t)left + (uint64_t)right + ((uint128)a[2] * b[0] >> 64) +
                        ((uint128)a[1] * b[1] >> 64) + ((uint128)a[0] * b[2] >> 64);
    const uint128 high = (uint128)a[2] * b[2] + (left >> 64) + (right >> 64) + (low >> 64);
    return (struct triple){.high = high, .low = (uint64_t)low};
}

/* Three limbs are what a second look at a close call takes, so they are worth their own code. */
static void add_triple_products(mp_limb_t *sum, const mp_limb_t *a, const mp_limb_t *b,
                                size_t count, int64_t top)
{
    struct triple total = {0};
    const uint64_t own_shift = (uint64_t)top - sum[0];
    if (own_shift < 192)
        total = triple_add(total,
                           (struct triple){.high = (uint128)sum[3] << 64 | sum[2], .low = sum[1]},
                           own_shift);
    for (; count > 0; count--, a += 4, b -= 4) {
        const uint64_t shift = (uint64_t)top - a[0] - b[0];
        if (shift < 192)
            total = triple_add(total, triple_multiply(a + 1, b + 1), shift);
    }
    sum[1] = total.low;
    sum[2] = (mp_limb_t)total.high;
    sum[3] = (mp_limb_t)(total.high >> 64);
    const int zeros = __builtin_clzll(sum[3]);
    if (zeros > 0)
        mpn_lshift(sum + 1, sum + 1, 3, (unsigned)zeros);
    sum[0] = (mp_limb_t)MAX(top - zeros, LEAST_EXPONENT);
}

/* Spoils `term`. */
static void add_shifted(mp_limb_t *total, mp_limb_t *term, uint64_t shift, mp_size_t limbs)
{
    const mp_size_t kept = limbs - (mp_size_t)(shift / 64);
    if (kept <= 0)
        return;
    term += shift / 64;
    if (shift % 64 > 0)
        mpn_rshift(term, term, kept, shift % 64);
    mpn_add(total, total, limbs, term, kept);
}

static void add_long_products(struct floats sum, struct floats a, struct floats b, size_t count,
                              int64_t top)
{
    const mp_size_t limbs = (mp_size_t)sum.limbs;
    mp_limb_t total[MAX_FLOAT_LIMBS], product[2 * MAX_FLOAT_LIMBS];
    mpn_zero(total, limbs);
    add_shifted(total, sum.data + 1, (uint64_t)top - sum.data[0], limbs);
    for (; count > 0; count--, a = floats_at(a, 1), b = floats_at(b, -1)) {
        const uint64_t shift = (uint64_t)top - a.data[0] - b.data[0];
        if (shift >= 64 * sum.limbs)
            continue;
        mpn_mul_n(product, a.data + 1, b.data + 1, limbs);
        add_shifted(total, product + limbs, shift, limbs);
    }
    const int zeros = __builtin_clzll(total[limbs - 1]);
    if (zeros > 0)
        mpn_lshift(total, total, limbs, (unsigned)zeros);
    sum.data[0] = (mp_limb_t)MAX(top - zeros, LEAST_EXPONENT);
    mpn_copyi(sum.data + 1, total, limbs);
}

void float_add_products(struct floats sum, struct floats a, struct floats b, size_t count)
{
    int64_t top = ZERO_EXPONENT;
    for (int64_t i = 0; i < (int64_t)count; i++)
        top = MAX(top, float_exponent(floats_at(a, i)) + float_exponent(floats_at(b, -i)));
    if (top < 2 * LEAST_EXPONENT)
        return; /* every product is zero */
    top = MAX(top, float_exponent(sum)) + HEADROOM;
    if (sum.limbs == 2)
        add_short_products(sum.data, a.data, b.data, count, top);
    else if (sum.limbs == 3)
        add_triple_products(sum.data, a.data, b.data, count, top);
    else
        add_long_products(sum, a, b, count, top);
}

void float_add_multiple(struct floats sum, struct floats a, uint64_t factor)
{
    if (factor == 0 || float_is_zero(a))
        return;
    mp_limb_t whole[MAX_FLOAT_LIMBS + 1];
    whole[0] = (mp_limb_t)bit_length(factor);
    memset(whole + 1, 0, sum.limbs * sizeof *whole);
    whole[sum.limbs] = factor << (64 - bit_length(factor));
    float_add_products(sum, a, (struct floats){.data = whole, .limbs = sum.limbs}, 1);
}

void float_add_whole(struct floats sum, mpz_srcptr whole, int64_t exponent)
{
    if (mpz_sgn(whole) == 0)
        return;
    /* Its first limbs, with one more from which to shift in the rest of a fraction. */
    const mp_size_t size = (mp_size_t)mpz_size(whole);
    const mp_size_t wanted = (mp_size_t)sum.limbs + 1;
    const mp_size_t taken = MIN(size, wanted);
    mp_limb_t term[MAX_FLOAT_LIMBS + 1];
    mpn_zero(term, wanted - taken);
    mpn_copyi(term + wanted - taken, mpz_limbs_read(whole) + size - taken, taken);
    const int zeros = __builtin_clzll(term[wanted - 1]);
    if (zeros > 0)
        mpn_lshift(term, term, wanted, (unsigned)zeros);
    term[0] = (mp_limb_t)MAX(exponent + 64 * size - zeros, LEAST_EXPONENT);
    float_add_multiple(sum, (struct floats){.data = term, .limbs = sum.limbs}, 1);
}

void float_multiply(struct floats x, struct floats factor)
{
    struct float_room room;
    const struct floats product = float_in(&room, x.limbs);
    float_add_products(product, x, factor, 1);
    floats_copy(x, product, 1);
}

/* x is this whole number, times 2 to the power that is returned. */
static int64_t get_whole(mpz_ptr whole, struct floats x)
{
    mpz_t view;
    mpz_set(whole, mpz_roinit_n(view, float_fraction(x), (mp_size_t)x.limbs));
    return float_exponent(x) - 64 * (int64_t)x.limbs;
}

void float_take_square_root(struct floats x)
{
    if (float_is_zero(x))
        return;
    mpz_t whole;
    mpz_init(whole);
    const int64_t exponent = get_whole(whole, x);
    /* The root keeps half of the bits, and needs an even exponent. */
    const int64_t shift = 64 * (int64_t)x.limbs + (exponent & 1);
    mpz_mul_2exp(whole, whole, (mp_bitcnt_t)shift);
    mpz_sqrt(whole, whole);
    floats_set_zero(x, 1);
    float_add_whole(x, whole, (exponent - shift) / 2);
    mpz_clear(whole);
}

void float_take_complement(struct floats x)
{
    const int64_t bits = 64 * (int64_t)x.limbs;
    mpz_t whole, one;
    mpz_inits(whole, one, NULL);
    const int64_t exponent = get_whole(whole, x);
    mpz_tdiv_q_2exp(whole, whole, (mp_bitcnt_t)(-bits - exponent));
    mpz_setbit(one, (mp_bitcnt_t)bits);
    mpz_sub(whole, one, whole);
    floats_set_zero(x, 1);
    float_add_whole(x, whole, -bits);
    mpz_clears(whole, one, NULL);
}

void float_subtract(struct floats x, struct floats less)
{
    mpfr_t difference, other;
    mpz_t whole;
    mpfr_inits(difference, other, NULL);
    mpz_init(whole);
    float_to_mpfr(difference, x);
    float_to_mpfr(other, less);
    mpfr_sub(difference, difference, other, MPFR_RNDZ);
    assert(mpfr_sgn(difference) > 0);
    const int64_t exponent = mpfr_get_z_2exp(whole, difference);
    floats_set_zero(x, 1);
    float_add_whole(x, whole, exponent);
    mpfr_clears(difference, other, NULL);
    mpz_clear(whole);
}

bool float_is_surely_above(struct floats a, struct floats b, int bits)
{
    mp_limb_t raised_data[MAX_FLOAT_LIMBS + 1], fraction_data[MAX_FLOAT_LIMBS + 1];
    const struct floats raised = {.data = raised_data, .limbs = b.limbs};
    const struct floats fraction = {.data = fraction_data, .limbs = b.limbs};
    floats_copy(raised, b, 1);
    float_set_one(fraction);
    fraction.data[0] -= (mp_limb_t)bits;
    float_add_products(raised, b, fraction, 1);
    if (float_exponent(a) != float_exponent(raised))
        return float_exponent(a) > float_exponent(raised);
    return mpn_cmp(float_fraction(a), float_fraction(raised), (mp_size_t)a.limbs) > 0;
}

/* ldexp() is a call that costs as much as the rest of a row. */
static double power_of_two(int exponent)
{
    const uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

struct ball float_to_ball(struct floats x, int good_bits)
{
    const int64_t exponent = float_exponent(x);
    if (exponent < -512 || exponent > 512)
        return ball_exact(NAN);
    const uint64_t first = x.data[x.limbs];
    const uint64_t second = x.data[x.limbs - 1];
    struct ball ball =
        ball_ordered_sum((double)(int64_t)(first >> 11) * 0x1p-53,
                         (double)(int64_t)((first & 0x7ff) << 42 | second >> 22) * 0x1p-106);
    ball.radius = power_of_two(-MIN(good_bits, 100) + 1);
    return ball_scale(ball, power_of_two((int)exponent));
}

void float_to_mpfr(mpfr_ptr value, struct floats x)
{
    mpz_t fraction;
    const long bits = 64 * (long)x.limbs;
    mpfr_set_prec(value, bits);
    mpfr_set_z_2exp(value, mpz_roinit_n(fraction, x.data + 1, (mp_size_t)x.limbs),
                    float_is_zero(x) ? 0 : float_exponent(x) - bits, MPFR_RNDN);
}
