/* From a distribution to answers: rounded, exact, or rough enough for a chart. */

#include "solver/draws/draws.h"

#include <float.h>
#include <inttypes.h>

#include "base/bits.h"
#include "solver/draws/cards.h"
#include "solver/draws/dice.h"
#include "solver/real/rounding.h"

/*
 * Powers of two: about 10^-100000, and below 10^20, which is all that fixed places have room for.
 */
enum { LEAST_PRINTED = -332192, GREATEST_FIXED = 66 };

/* The first try has two limbs, which never tell more digits than this. */
enum { MOST_QUICK_DIGITS = 38 };
static struct floats get_answer(struct float_room *room, const struct placed_distribution *placed,
                                uint64_t n, enum draws_answer answer)
{
    const struct floats number = {.data = room->data, .limbs = placed->distribution->limbs};
    distribution_get_answer(number, placed, n, answer);
    return number;
}

struct refinement {
    const struct draws_query *query;
    uint64_t max_steps;
    struct error *error;
};

/* Only the first try tells how many bits are needed, so draws_steps() could not count these. */
static bool approximate(const void *context, unsigned wanted, unsigned bits, mpfr_t *values)
{
    const struct refinement *refinement = context;
    uint64_t steps = refinement->max_steps;
    if (!draws_spend(&steps, estimates_steps(refinement->query, wanted, bits), refinement->error))
        return false;
    struct estimator estimator = {.query = refinement->query, .bits = bits + BITS_LOST_IN_ESTIMATE};
    struct float_room room;
    FOR_EACH_BIT(i, wanted)
        float_to_mpfr(values[i], estimator_find(&estimator, (enum draws_answer)i, &room).number);
    estimator_clear(&estimator);
    return true;
}

uint64_t draws_steps(const struct draws_query *query, unsigned wanted, struct precision precision)
{
    const bool may_be_quick = precision.places <= MOST_QUICK_DIGITS;
    return estimates_steps(query, wanted,
                           may_be_quick ? QUICK_BITS : bits_for_digits(precision.places));
}

/* For a number that no double can hold, and that is 0 to any number of decimals. */
static void round_tiny(struct value *answer)
{
    round_zero_or_one(answer, false);
    answer->estimate_error = DBL_MIN;
}

/* A ball is quicker, but holds only so many digits, and no tiny number. */
static bool round_estimate(struct value *answer, struct estimate estimate,
                           struct precision precision)
{
    if (round_ball(answer, float_to_ball(estimate.number, estimate.good_bits), precision))
        return true;
    if (!precision.fixed && precision.places * 3 > estimate.good_bits)
        return false;
    mpfr_t value;
    mpfr_init(value);
    float_to_mpfr(value, estimate.number);
    const bool is_sure =
        round_approximation(answer, value, (unsigned)estimate.good_bits, precision);
    mpfr_clear(value);
    return is_sure;
}

/* Sets `*is_in_doubt` if the estimate cannot tell how to round. */
static bool round_quickly(struct value *answer, struct estimate estimate,
                          struct precision precision, bool *is_in_doubt, struct error *error)
{
    const struct floats number = estimate.number;
    if (float_is_zero(number))
        round_zero_or_one(answer, false);
    else if (precision.fixed && float_exponent(number) < -DBL_MAX_EXP)
        round_tiny(answer);
    else if (float_exponent(number) < LEAST_PRINTED)
        return fail(error, "an answer is below the limit of 10^-100000");
    else if (precision.fixed && float_exponent(number) > GREATEST_FIXED)
        return fail(error, "an answer is too large for decimals; use digits");
    else
        *is_in_doubt = !round_estimate(answer, estimate, precision);
    return true;
}

bool draws_solve(const struct draws_query *query, unsigned wanted, struct precision precision,
                 uint64_t max_steps, struct value *answers, struct error *error)
{
    struct estimator estimator = {.query = query, .bits = QUICK_BITS};
    unsigned in_doubt = 0;
    int whole_digits = 0;
    bool can_print = true;
    FOR_EACH_BIT(i, wanted) {
        struct float_room room;
        const struct estimate estimate = estimator_find(&estimator, (enum draws_answer)i, &room);
        bool is_in_doubt = false;
        can_print = round_quickly(&answers[i], estimate, precision, &is_in_doubt, error);
        if (!can_print)
            break;
        if (is_in_doubt)
            in_doubt |= BIT(i);
        whole_digits = (int)MAX(whole_digits, float_exponent(estimate.number) / 3 + 1);
    }
    estimator_clear(&estimator);
    if (!can_print || !in_doubt)
        return can_print;
    const struct refinement refinement = {.query = query, .max_steps = max_steps, .error = error};
    return round_precisely(approximate, &refinement, DRAWS_ANSWER_COUNT, in_doubt, whole_digits,
                           precision, answers);
}

bool draws_denominator(mpz_ptr denominator, const struct draws_game *game, struct error *error)
{
    const bool is_known = game->decks > 0 ? cards_denominator(denominator, game, MAX_EXACT_BITS)
                                          : dice_denominator(denominator, game, MAX_EXACT_BITS);
    if (!is_known || mpz_sizeinbase(denominator, 2) > MAX_EXACT_BITS)
        return fail(error, TOO_LONG_TO_BE_EXACT);
    return true;
}

/* The denominator is known, so enough bits tell the numerator. */
static bool find_numerator(mpq_ptr value, const struct draws_game *game, enum draws_answer answer,
                           uint64_t *steps, struct error *error)
{
    mpz_ptr denominator = mpq_denref(value);
    if (!draws_denominator(denominator, game, error))
        return false;

    /* Two bits to spare, and a score has up to 64 before its point. */
    const unsigned extra_bits = answer == DRAWS_PROBABILITY ? 2 : 66;
    const unsigned bits = (unsigned)mpz_sizeinbase(denominator, 2) + extra_bits;
    if (!draws_spend(steps, distribution_steps(game, bits), error))
        return false;
    const struct placed_distribution placed = distribution_find(game, bits);
    struct float_room room;
    mpfr_t numerator;
    mpfr_init(numerator);
    float_to_mpfr(numerator, get_answer(&room, &placed, game->n, answer));
    mpfr_mul_z(numerator, numerator, mpq_denref(value), MPFR_RNDN);
    mpfr_get_z(mpq_numref(value), numerator, MPFR_RNDN);
    mpfr_clear(numerator);
    mpq_canonicalize(value);
    return true;
}

bool draws_exact(mpq_ptr value, const struct draws_game *game, enum draws_answer answer,
                 uint64_t *steps, struct error *error)
{
    if (!draws_spend(steps, distribution_steps(game, QUICK_BITS), error))
        return false;
    const struct placed_distribution placed = distribution_find(game, QUICK_BITS);
    struct float_room room;
    if (float_is_zero(get_answer(&room, &placed, game->n, answer))) {
        mpq_set_ui(value, 0, 1);
        return true;
    }
    if (answer == DRAWS_PROBABILITY &&
        float_is_zero(get_answer(&room, &placed, game->n, DRAWS_BUST))) {
        mpq_set_ui(value, 1, 1);
        return true;
    }
    return find_numerator(value, game, answer, steps, error);
}

bool draws_compare_scores(const struct draws_game *game, uint64_t k, uint64_t other_k,
                          uint64_t *steps, int *sign, struct error *error)
{
    struct draws_game ours = *game;
    struct draws_game other = *game;
    ours.k = k;
    other.k = other_k;
    mpq_t our_score, other_score;
    mpq_inits(our_score, other_score, NULL);
    const bool compared = draws_exact(our_score, &ours, DRAWS_EXPECTED_SCORE, steps, error) &&
                          draws_exact(other_score, &other, DRAWS_EXPECTED_SCORE, steps, error);
    if (compared)
        *sign = mpq_cmp(our_score, other_score);
    mpq_clears(our_score, other_score, NULL);
    return compared;
}

bool draws_rough_score(const struct draws_game *game, uint64_t *steps, double *score,
                       struct error *error)
{
    if (!draws_spend(steps, distribution_steps(game, QUICK_BITS), error))
        return false;
    const struct placed_distribution placed = distribution_find(game, QUICK_BITS);
    struct float_room room;
    *score = float_to_double(get_answer(&room, &placed, game->n, DRAWS_EXPECTED_SCORE));
    return true;
}
