#include "solver/value/decimal.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/word.h"

enum { TIE_DIGITS = 40 };

/* Multiplies the fraction by 10^exponent, without reducing it. */
static void shift_terms(mpz_ptr numerator, mpz_ptr denominator, long exponent)
{
    mpz_t power;
    mpz_init(power);
    mpz_ui_pow_ui(power, 10, (unsigned long)labs(exponent));
    mpz_ptr term = exponent < 0 ? denominator : numerator;
    mpz_mul(term, term, power);
    mpz_clear(power);
}

void rational_shift(mpq_ptr value, long exponent)
{
    shift_terms(mpq_numref(value), mpq_denref(value), exponent);
    mpq_canonicalize(value);
}

/* Exactly floor(log10(value)), for a positive value. */
static int decade_of(mpq_srcptr value)
{
    /* GMP may count one digit too many in either term. */
    long decade = (long)mpz_sizeinbase(mpq_numref(value), 10) -
                  (long)mpz_sizeinbase(mpq_denref(value), 10) + 1;
    mpz_t numerator, denominator;
    mpz_init_set(numerator, mpq_numref(value));
    mpz_init_set(denominator, mpq_denref(value));
    shift_terms(numerator, denominator, -decade);
    for (; mpz_cmp(numerator, denominator) < 0; decade--)
        mpz_mul_ui(numerator, numerator, 10);
    mpz_clears(numerator, denominator, NULL);
    return (int)decade;
}

void decimal_round_exact(struct decimal *decimal, mpq_srcptr value, struct precision precision)
{
    int shift = precision.places;
    if (!precision.fixed && mpq_sgn(value) > 0)
        shift -= decade_of(value) + 1;
    mpz_t whole, unit, past_tie;
    mpz_init_set(whole, mpq_numref(value));
    mpz_init_set(unit, mpq_denref(value));
    mpz_init(past_tie);
    shift_terms(whole, unit, shift);
    mpz_fdiv_qr(whole, past_tie, whole, unit);

    /* In halves of `unit`, and then magnified so that the tie's width is one `unit`. */
    mpz_mul_2exp(past_tie, past_tie, 1);
    mpz_sub(past_tie, past_tie, unit);
    mpz_mul_2exp(unit, unit, 1);
    shift_terms(past_tie, unit, TIE_DIGITS);
    const bool is_tie = mpz_cmpabs(past_tie, unit) < 0;
    const bool rounds_up = is_tie ? mpz_odd_p(whole) : mpz_sgn(past_tie) > 0;
    if (rounds_up)
        mpz_add_ui(whole, whole, 1);

    assert(mpz_sizeinbase(whole, 10) + 2 <= sizeof decimal->digits);
    mpz_get_str(decimal->digits, 10, whole);
    decimal_normalize(decimal, (int)strlen(decimal->digits), shift);
    mpz_clears(whole, unit, past_tie, NULL);
}

bool decimal_equal(const struct decimal *a, const struct decimal *b)
{
    return a->count == b->count && a->point == b->point &&
           memcmp(a->digits, b->digits, (size_t)a->count) == 0;
}

void decimal_to_rational(mpq_ptr value, const struct decimal *decimal)
{
    char digits[DECIMAL_MAX_DIGITS + 2] = "0";
    memcpy(digits + 1, decimal->digits, (size_t)decimal->count);
    mpq_set_str(value, digits, 10);
    rational_shift(value, decimal->point - decimal->count);
}

/* Writes the digits with indices from `first` up to `end`. Those that are not stored are zeros. */
static char *write_span(char *out, const struct decimal *decimal, int first, int end)
{
    for (; first < MIN(end, 0); first++)
        *out++ = '0';
    const int stored = MIN(end, decimal->count) - first;
    if (stored > 0) {
        memcpy(out, decimal->digits + first, (size_t)stored);
        out += stored;
        first += stored;
    }
    for (; first < end; first++)
        *out++ = '0';
    return out;
}

char *decimal_write(char *out, const struct decimal *decimal, struct precision precision, char mark)
{
    const int exponent = decimal->point - 1;
    const bool scientific = !precision.fixed && (exponent < -4 || exponent >= precision.places);
    const int point = scientific ? 1 : decimal->point;
    const int end = precision.fixed ? point + precision.places : decimal->count;

    out = write_span(out, decimal, MIN(point - 1, 0), point);
    if (end > point) {
        *out++ = mark;
        out = write_span(out, decimal, point, end);
    }
    if (scientific) {
        *out++ = 'e';
        *out++ = exponent < 0 ? '-' : '+';
        if (abs(exponent) < 10)
            *out++ = '0';
        out = write_digits(out, (uint64_t)abs(exponent));
    }
    return out;
}
