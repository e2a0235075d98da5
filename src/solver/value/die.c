/*
 * A die is a polynomial, with the weight of face i as its coefficient of x^i, and a sum of dice is
 * their product. Each is held as one long number, in which the coefficients stand far apart.
 */
#include "solver/value/die.h"

#include <stdlib.h>

#include "base/wide.h"
#include "solver/value/die_notation.h"
#include "solver/value/scanner.h"

enum { MAX_WEIGHT_BITS = 1024 };

static void weigh_term(mpz_ptr weight, const struct die_notation *notation, const struct term *term)
{
    mpz_t each;
    mpz_init(each);
    mpz_set_ui(weight, notation->ace + notation->bust);
    for (size_t i = 0; i < term->range_count; i++) {
        const struct face_range *range = &notation->ranges.items[term->first_range + i];
        mpz_set_ui(each, range->weight);
        mpz_addmul_ui(weight, each, (uint64_t)(range->last - range->first + 1));
    }
    mpz_clear(each);
}

/* The extremes of the sum of all the terms. */
struct extent {
    int64_t lowest, highest;
};

static struct extent find_extent(const struct die_notation *notation)
{
    struct extent extent = {0};
    for (size_t i = 0; i < notation->term_count; i++) {
        const struct term *term = &notation->terms[i];
        extent.lowest += term->copies * term->lowest;
        extent.highest += term->copies * term->highest;
    }
    return extent;
}

/* It stops short once the total is past the limit. */
static void weigh_all(mpz_ptr total, const struct die_notation *notation)
{
    mpz_t weight;
    mpz_init(weight);
    mpz_set_ui(total, 1);
    for (size_t i = 0; i < notation->term_count; i++) {
        const struct term *term = &notation->terms[i];
        weigh_term(weight, notation, term);
        for (int64_t copy = 0; copy < term->copies && mpz_sizeinbase(total, 2) <= MAX_WEIGHT_BITS;
             copy++)
            mpz_mul(total, total, weight);
    }
    mpz_clear(weight);
}

/* Sets the total weight, and checks the limits before any work that would depend on them. */
static bool measure(const struct die_notation *notation, mpz_ptr total, struct error *error)
{
    const struct extent extent = find_extent(notation);
    if (extent.lowest < 0)
        return fail(error, "the lowest face is %ld, and none may be negative", (long)extent.lowest);
    if (extent.highest > MAX_FACE)
        return fail(error, "the highest face is %ld, and the limit is 10,000",
                    (long)extent.highest);
    if (extent.highest == 0 && !notation_has_special_faces(notation))
        return fail(error, "no face is positive or bust, so the game would never end");
    weigh_all(total, notation);
    if (mpz_sizeinbase(total, 2) > MAX_WEIGHT_BITS)
        return fail(error, "the ways to roll it are past the limit of 2^1024");
    return true;
}

static void pack_term(mpz_ptr packed, const struct die_notation *notation, const struct term *term,
                      size_t limbs)
{
    const size_t count = (size_t)(term->highest - term->lowest) + 1;
    uint128 *weights = term_weigh_faces(notation, term);
    mp_limb_t *out = mpz_limbs_write(packed, (mp_size_t)(count * limbs));
    mpn_zero(out, (mp_size_t)(count * limbs));
    for (size_t i = 0; i < count; i++) {
        out[i * limbs] = (mp_limb_t)weights[i];
        if (limbs > 1)
            out[i * limbs + 1] = (mp_limb_t)(weights[i] >> 64);
    }
    mpz_limbs_finish(packed, (mp_size_t)(count * limbs));
    free(weights);
}

static struct die *multiply_out(const struct die_notation *notation, mpz_srcptr total)
{
    const struct extent extent = find_extent(notation);
    const size_t limbs = mpz_size(total);
    const size_t weight_count = (size_t)(extent.highest + 1 - ALL_FACES);
    const size_t size = sizeof(struct die) + weight_count * limbs * sizeof(mp_limb_t);
    struct die *die = memory_zeroed(1, size);
    *die = (struct die){.size = size, .highest = (int)extent.highest, .limbs = limbs};
    mpn_copyi(die->weights + die_offset_of(die, ALL_FACES), mpz_limbs_read(total),
              (mp_size_t)limbs);
    die->weights[die_offset_of(die, FACE_BUST)] = notation->bust;
    die->weights[die_offset_of(die, FACE_ACE)] = notation->ace;

    mpz_t product, factor;
    mpz_init_set_ui(product, 1);
    mpz_init(factor);
    for (size_t i = 0; i < notation->term_count; i++) {
        const struct term *term = &notation->terms[i];
        pack_term(factor, notation, term, limbs);
        mpz_pow_ui(factor, factor, (unsigned long)term->copies);
        mpz_mul(product, product, factor);
    }
    mp_limb_t *from_lowest = die->weights + die_offset_of(die, (int)extent.lowest);
    memcpy(from_lowest, mpz_limbs_read(product), mpz_size(product) * sizeof(mp_limb_t));
    mpz_clears(product, factor, NULL);
    return die;
}

struct die *die_read(struct text text, struct error *error)
{
    struct die_notation notation = {0};
    mpz_t total;
    mpz_init(total);
    struct die *die = NULL;
    if (die_notation_read(text, &notation, error) && measure(&notation, total, error))
        die = multiply_out(&notation, total);
    else
        error_add_subject(error, text);
    mpz_clear(total);
    free(notation.ranges.items);
    return die;
}
