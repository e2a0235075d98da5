#include <stdio.h>

#include "../../support/unit.h"
#include "solver/real/rounding.h"

static const char *text_of_decimal(const struct decimal *decimal, struct precision precision)
{
    static char text[DECIMAL_MAX_SIZE + 1];
    *decimal_write(text, decimal, precision, '.') = '\0';
    return text;
}

/* printf rounds a double's exact value, ties to even. Short ones make ties common. */
TEST(rounding_and_layout_agree_with_printf)
{
    mpq_t exact;
    mpq_init(exact);
    int decided = 0;
    for (int i = 0; i < 50000; i++) {
        const double value = ldexp((double)random_of_any_size(53), (int)random_between(0, 90) - 80);
        const bool fixed = random_between(0, 1);
        const struct precision precision = {.places = (int)random_between(!fixed, i % 4 ? 18 : 100),
                                            .fixed = fixed};
        char expected[DECIMAL_MAX_SIZE];
        snprintf(expected, sizeof expected, fixed ? "%.*f" : "%.*g", precision.places, value);

        struct decimal decimal;
        struct value quick;
        mpq_set_d(exact, value);
        decimal_round_exact(&decimal, exact, precision);
        assert_string_equal(text_of_decimal(&decimal, precision), expected);
        if (round_ball(&quick, ball_exact(value), precision)) {
            assert_string_equal(text_of_decimal(&quick.real, precision), expected);
            decided++;
        }
    }
    assert_true(decided > 30000);
    mpq_clear(exact);
}

/* Rounds numerator/4 + offset * 10^-exponent to one decimal. */
static const char *round_near_tie(long numerator, long offset, long exponent)
{
    const struct precision precision = {.places = 1, .fixed = true};
    mpq_t value, nudge;
    mpq_inits(value, nudge, NULL);
    mpq_set_si(value, numerator, 4);
    mpq_set_si(nudge, offset, 1);
    rational_shift(nudge, -exponent);
    mpq_add(value, value, nudge);
    struct decimal decimal;
    decimal_round_exact(&decimal, value, precision);
    mpq_clears(value, nudge, NULL);
    return text_of_decimal(&decimal, precision);
}

TEST(only_what_is_within_forty_digits_of_a_tie_goes_to_even)
{
    assert_string_equal(round_near_tie(1, 9, 42), "0.2");
    assert_string_equal(round_near_tie(1, 1, 41), "0.3");
    assert_string_equal(round_near_tie(3, -9, 42), "0.8");
    assert_string_equal(round_near_tie(3, -1, 41), "0.7");
}

TEST(a_ball_is_not_rounded_across_a_tie_or_a_power_of_ten)
{
    struct value quick;
    assert_false(round_ball(&quick, (struct ball){.high = 0.2501, .radius = 0.001},
                            (struct precision){.places = 1, .fixed = true}));
    /* 1 - 3e-17 is 0.99999999999999997, though its nearest double is 1. */
    assert_false(round_ball(&quick, (struct ball){.high = 1, .low = -3e-17, .radius = 0},
                            (struct precision){.places = 17, .fixed = false}));
}

RUN_TESTS(cmocka_unit_test(rounding_and_layout_agree_with_printf),
          cmocka_unit_test(only_what_is_within_forty_digits_of_a_tie_goes_to_even),
          cmocka_unit_test(a_ball_is_not_rounded_across_a_tie_or_a_power_of_ten))
