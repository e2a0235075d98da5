#include <stdlib.h>

#include "../../support/unit.h"
#include "solver/new21/fast.h"
#include "solver/new21/fraction.h"
#include "solver/new21/new21.h"
#include "solver/new21/precise.h"
#include "solver/new21/table.h"

enum { ALL = (1 << NEW21_REAL_ANSWERS) - 1 };

static struct memo_view no_memo;

/* The oracle: each total passes its exact chance on, die face by die face. */
static void play_exactly(struct new21_game game, mpq_t answers[NEW21_REAL_ANSWERS])
{
    const uint64_t totals = game.k + game.max_pts;
    mpz_t *ways = calloc(totals, sizeof *ways), share;
    mpz_init(share);
    for (uint64_t total = 0; total < totals; total++)
        mpz_init(ways[total]);
    mpz_ui_pow_ui(ways[0], game.max_pts, game.k);
    for (int i = 0; i < NEW21_REAL_ANSWERS; i++) {
        mpq_init(answers[i]);
        mpq_set_den(answers[i], ways[0]);
    }

    for (uint64_t total = 0; total < totals; total++) {
        mpz_ptr side = mpq_numref(answers[total < game.k    ? NEW21_EXPECTED_DRAWS
                                          : total <= game.n ? NEW21_PROBABILITY
                                                            : NEW21_BUST]);
        mpz_add(side, side, ways[total]);
        if (total < game.k) {
            mpz_divexact_ui(share, ways[total], game.max_pts);
            for (uint64_t face = 1; face <= game.max_pts; face++)
                mpz_add(ways[total + face], ways[total + face], share);
        } else {
            mpz_addmul_ui(mpq_numref(answers[NEW21_EXPECTED_TOTAL]), ways[total], total);
            if (total == game.n)
                mpq_set_num(answers[NEW21_EXACTLY], ways[total]);
        }
        mpz_clear(ways[total]);
    }
    for (int i = 0; i < NEW21_REAL_ANSWERS; i++)
        mpq_canonicalize(answers[i]);
    mpz_clear(share);
    free(ways);
}

static void clear_all(mpq_t values[NEW21_REAL_ANSWERS])
{
    for (int i = 0; i < NEW21_REAL_ANSWERS; i++)
        mpq_clear(values[i]);
}

/* Every method gets its turn: few windows and many, small dice and large, n in range and out. */
static struct new21_game small_game(void)
{
    const uint64_t max_pts = random_of_any_size(8);
    const uint64_t k = random_between(0, max_pts * random_of_any_size(max_pts < 8         ? 9
                                                                      : max_pts < 32      ? 6
                                                                      : max_pts % 16 == 5 ? 5
                                                                                          : 3));
    const uint64_t n = k + random_between(0, max_pts + 1);
    return (struct new21_game){.n = n > 0 ? n - 1 : 0, .k = k, .max_pts = max_pts};
}

/* No answer of these is plain. */
static struct new21_game large_game(unsigned window_bits)
{
    const uint64_t max_pts = random_of_any_size(62 - window_bits) + 1;
    const uint64_t k = random_between(1, max_pts * random_of_any_size(window_bits));
    const uint64_t edge = random_of_any_size(62) % (max_pts - 1);
    return (struct new21_game){
        .n = k + (random_between(0, 1) ? edge : max_pts - 2 - edge), .k = k, .max_pts = max_pts};
}

TEST(all_answers_round_as_the_exact_table_does_with_any_memo)
{
    struct memo_view views[] = {
        {0}, {.memo = memo_create(1 << 24)}, {.memo = memo_create(64 << 10)}};
    for (int round = 0; round < 1500; round++) {
        const struct new21_game game = small_game();
        const bool fixed = random_between(0, 1);
        const struct precision precision = {
            .places = (int)random_between(!fixed, round % 8 ? 18 : 100), .fixed = fixed};
        mpq_t exact[NEW21_REAL_ANSWERS];
        play_exactly(game, exact);
        struct value answers[NEW21_REAL_ANSWERS];
        struct decimal expected;
        const unsigned wanted = round % 2 ? ALL : (unsigned)random_between(1, ALL);
        new21_solve(game, wanted, precision, &views[round % 3], answers);
        for (int i = 0; i < NEW21_REAL_ANSWERS; i++) {
            decimal_round_exact(&expected, exact[i], precision);
            assert_true(!(wanted >> i & 1) || decimal_equal(&answers[i].real, &expected));
        }
        clear_all(exact);
    }
    assert_true(views[1].hits > 100);
    for (int i = 0; i < 3; i++) {
        memo_view_clear(&views[i]);
        memo_destroy(views[i].memo);
    }
}

TEST(the_fraction_is_the_exact_table_s_and_rounds_to_the_probability)
{
    mpq_t fraction, exact[NEW21_REAL_ANSWERS];
    mpq_init(fraction);
    for (int round = 0; round < 600; round++) {
        const struct new21_game game = small_game();
        play_exactly(game, exact);
        assert_true(new21_fraction(fraction, game));
        assert_true(mpq_equal(fraction, exact[NEW21_PROBABILITY]));
        clear_all(exact);

        struct value answers[NEW21_REAL_ANSWERS];
        struct decimal rounded;
        const struct precision precision = {.places = (int)random_between(1, 30)};
        new21_solve(game, 1, precision, &no_memo, answers);
        decimal_round_exact(&rounded, fraction, precision);
        assert_true(decimal_equal(&answers[NEW21_PROBABILITY].real, &rounded));
    }
    mpq_clear(fraction);
}

TEST(the_fraction_limit_is_exact)
{
    mpq_t fraction;
    mpq_init(fraction);
    assert_true(
        new21_fraction(fraction, (struct new21_game){.n = 20000, .k = 19999, .max_pts = 100000}));
    assert_false(
        new21_fraction(fraction, (struct new21_game){.n = 20000, .k = 20000, .max_pts = 100000}));
    assert_true(
        new21_fraction(fraction, (struct new21_game){.n = 20000, .k = 20000, .max_pts = 99999}));
    assert_false(new21_fraction(fraction,
                                (struct new21_game){.n = INT64_MAX, .k = INT64_MAX, .max_pts = 2}));
    assert_true(new21_fraction(fraction,
                               (struct new21_game){.n = INT64_MAX, .k = INT64_MAX, .max_pts = 1}));
    mpq_clear(fraction);
}

struct approximation {
    mpfr_t of[NEW21_REAL_ANSWERS];
};

static void approximate(struct approximation *values, struct new21_game game, unsigned bits)
{
    for (int i = 0; i < NEW21_REAL_ANSWERS; i++)
        mpfr_init(values->of[i]);
    new21_approximate(game, ALL, bits, values->of);
}

static void clear_approximation(struct approximation *values)
{
    for (int i = 0; i < NEW21_REAL_ANSWERS; i++)
        mpfr_clear(values->of[i]);
}

TEST(balls_enclose_what_mpfr_finds_across_the_whole_range)
{
    struct memo_view views[] = {{0}, {.memo = memo_create(1 << 28)}};
    int tight = 0, enclosed = 0;
    for (int round = 0; round < 4000; round++) {
        const struct new21_game game = large_game(round % 10 ? 4 : round % 50 ? 40 : 7);
        struct ball balls[NEW21_REAL_ANSWERS];
        new21_enclose(game, ALL, &views[random_between(0, 1)], balls);
        struct approximation truth;
        approximate(&truth, game, 130);
        for (int i = 0; i < NEW21_REAL_ANSWERS; i++) {
            mpfr_sub_d(truth.of[i], truth.of[i], balls[i].high, MPFR_RNDN);
            mpfr_sub_d(truth.of[i], truth.of[i], balls[i].low, MPFR_RNDN);
            assert_true(fabs(mpfr_get_d(truth.of[i], MPFR_RNDA)) <= ball_error(balls[i]));
            tight += ball_error(balls[i]) < balls[i].high * 0x1p-60;
            enclosed++;
        }
        clear_approximation(&truth);
    }
    assert_true(tight > enclosed * 8 / 10);
    memo_view_clear(&views[1]);
    memo_destroy(views[1].memo);
}

/* Every other round asks for the most that the limits may give. 400 bits come from the sums. */
TEST(mpfr_is_as_close_as_it_promises)
{
    for (int round = 0; round < 600; round++) {
        const struct new21_game game = large_game(6);
        const uint64_t settled = new21_settled_bits(game);
        const unsigned bits =
            (unsigned)(round % 2 && settled > 1 ? settled - 1 : random_between(2, 200));
        struct approximation rough, fine;
        approximate(&rough, game, bits);
        approximate(&fine, game, 400);
        for (int i = 0; i < NEW21_REAL_ANSWERS; i++) {
            mpfr_reldiff(fine.of[i], fine.of[i], rough.of[i], MPFR_RNDN);
            assert_true(mpfr_get_d(fine.of[i], MPFR_RNDU) <= ldexp(1, -(int)bits));
        }
        clear_approximation(&rough);
        clear_approximation(&fine);
    }
}

TEST(the_exactly_values_sum_to_the_probability)
{
    const struct precision precision = {.places = 40, .fixed = true};
    mpq_t sum, term;
    mpq_inits(sum, term, NULL);
    for (int round = 0; round < 100; round++) {
        struct new21_game game = large_game(4);
        struct value answers[NEW21_REAL_ANSWERS];
        mpq_set_ui(sum, 0, 1);
        for (game.n = game.k; game.n < game.k + 10; game.n++) {
            new21_solve(game, ALL, precision, &no_memo, answers);
            decimal_to_rational(term, &answers[NEW21_EXACTLY].real);
            mpq_add(sum, sum, term);
            decimal_to_rational(term, &answers[NEW21_PROBABILITY].real);
            mpq_sub(term, term, sum);
            assert_true(fabs(mpq_get_d(term)) < 6e-40);
        }
    }
    mpq_clears(sum, term, NULL);
}

RUN_TESTS(cmocka_unit_test(all_answers_round_as_the_exact_table_does_with_any_memo),
          cmocka_unit_test(the_fraction_is_the_exact_table_s_and_rounds_to_the_probability),
          cmocka_unit_test(the_fraction_limit_is_exact),
          cmocka_unit_test(balls_enclose_what_mpfr_finds_across_the_whole_range),
          cmocka_unit_test(mpfr_is_as_close_as_it_promises),
          cmocka_unit_test(the_exactly_values_sum_to_the_probability))
