#include "solver/draws/zeros.h"

#include <stdlib.h>

#include "base/wide.h"
#include "solver/draws/odds.h"

/* A power has twice the depth of its exponent, which may take 65 bits of these. */
enum { EXTRA_LIMBS = 2 };

void zeros_weigh_draw(struct floats zero, struct floats other, const struct faces *faces)
{
    mpz_t all, of_zero, of_others;
    mpz_init(of_others);
    weigh_draws_that_count(of_others, faces->die);
    float_set_ratio(zero, die_weight(faces->die, 0, of_zero),
                    die_weight(faces->die, ALL_FACES, all));
    float_set_ratio(other, of_others, all);
    mpz_clear(of_others);
}

bool zeros_leave_at_least(const struct faces *faces, uint64_t draws, uint64_t count)
{
    mpz_t lead, all;
    mpz_init(lead);
    weigh_draws_that_count(lead, faces->die);
    mpz_mul_ui(lead, lead, draws);
    mpz_submul_ui(lead, die_weight(faces->die, ALL_FACES, all), count);
    const bool is_enough = mpz_sgn(lead) >= 0;
    mpz_clear(lead);
    return is_enough;
}

static void weigh_all_zeros(struct floats power, const struct faces *faces, uint64_t draws)
{
    struct float_room zero_room, other_room;
    const struct floats zero = float_in(&zero_room, power.limbs);
    zeros_weigh_draw(zero, float_in(&other_room, power.limbs), faces);
    float_set_one(power);
    COUNT_DOWN(bit, (size_t)bit_length(draws | 1)) {
        float_multiply(power, power);
        if (draws >> bit & 1)
            float_multiply(power, zero);
    }
}

/* The first `count` chances of exactly so many, in longer numbers. The caller frees them. */
static struct floats weigh_finely(size_t count, size_t limbs, const struct faces *faces,
                                  uint64_t draws)
{
    const struct floats terms = floats_create(count, limbs + EXTRA_LIMBS);
    if (!faces->has_zero) {
        if (draws < count)
            float_set_one(floats_at(terms, (int64_t)draws));
        return terms;
    }

    weigh_all_zeros(terms, faces, draws);
    mpz_t others, zero, numerator, denominator;
    mpz_inits(others, numerator, denominator, NULL);
    weigh_draws_that_count(others, faces->die);
    for (uint64_t j = 1; j < count && j <= draws; j++) {
        const struct floats term = floats_at(terms, (int64_t)j);
        mpz_mul_ui(numerator, others, draws - j + 1);
        mpz_mul_ui(denominator, die_weight(faces->die, 0, zero), j);
        float_set_ratio(term, numerator, denominator);
        float_multiply(term, floats_at(term, -1));
    }
    mpz_clears(others, numerator, denominator, NULL);
    return terms;
}

/* Frees `fine`. */
static void shorten(struct floats chances, struct floats fine, size_t count)
{
    for (int64_t j = 0; j < (int64_t)count; j++)
        float_copy_across(floats_at(chances, j), floats_at(fine, j));
    free(fine.data);
}

void zeros_weigh_exactly(struct floats chances, size_t count, const struct faces *faces,
                         uint64_t draws)
{
    shorten(chances, weigh_finely(count, chances.limbs, faces, draws), count);
}

/*
 * If the mean is at least `count`, then so is the median, and the terms from there on can be had
 * from 1. Otherwise each of them from 2 `count` on is at most half of the one before.
 */
void zeros_weigh_at_least(struct floats chances, size_t count, const struct faces *faces,
                          uint64_t draws)
{
    const bool rest_is_large = zeros_leave_at_least(faces, draws, count);
    const size_t term_count = rest_is_large ? count + 1 : 2 * count + 64 * chances.limbs;
    const struct floats terms = weigh_finely(term_count, chances.limbs, faces, draws);
    if (rest_is_large) {
        const struct floats rest = floats_at(terms, (int64_t)count);
        floats_set_zero(rest, 1);
        for (int64_t j = 0; j < (int64_t)count; j++)
            float_add(rest, floats_at(terms, j));
        float_take_complement(rest);
    }
    for (int64_t j = (int64_t)term_count - 1; j > 0; j--)
        float_add(floats_at(terms, j - 1), floats_at(terms, j));
    shorten(chances, terms, count);
}
