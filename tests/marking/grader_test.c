/* The true values are LeetCode's examples, or games of one draw. */
#include "marking/grader.h"

#include "../support/unit.h"

struct question {
    const char *puzzle;
    uint64_t arguments[3];
    int answer;
    struct marking_settings rule;
};

enum { EXPECTED_TOTAL = 4, FRACTION = 5, ORDER = 3 };

#define USUAL_RULE                                                                                 \
    {                                                                                              \
        .tolerance = "1e-5"                                                                        \
    }
#define CORRECT_DIGITS(count)                                                                      \
    {                                                                                              \
        .tolerance = "0", .correct_digits = (count)                                                \
    }

/* The claims stand between bars. */
static void check(struct question question, enum verdict wanted, const char *claims)
{
    static struct memo_view memo;
    struct query query;
    query_init(&query,
               (struct query_options){.precision.places = 1, .max_steps = 1000, .memo = &memo});
    query_begin(&query, puzzle_find(text_of(question.puzzle)), BIT(question.answer));
    for (int i = 0; i < (int)COUNT_OF(question.arguments); i++)
        if (question.arguments[i] > 0)
            assert_true(query_set_whole(&query, i, question.arguments[i]));
    struct value values[MAX_QUERY_ANSWERS] = {0};
    assert_true(query_answer(&query, values, &(struct refusal){0}));

    struct grader grader;
    grader_init(&grader, &question.rule);
    struct buffer cell = {0};
    for (struct text rest = text_of(claims); rest.size > 0;) {
        cell.size = 0;
        buffer_add(&cell, text_take_until(&rest, '|'));
        const enum verdict verdict =
            grader_grade(&grader, &query, question.answer, &values[question.answer],
                         buffer_text(&cell), (struct number_style){0});
        if (verdict != wanted)
            FAIL("'%s' has the verdict %d", buffer_string(&cell), verdict);
    }
    buffer_clear(&cell);
    grader_clear(&grader);
    value_clear(&values[question.answer]);
    memo_view_clear(&memo);
}

TEST(a_real_claim_takes_many_forms_but_never_nan)
{
    const struct question question = {"new21", {6, 1, 10}, 0, USUAL_RULE};
    check(question, VERDICT_OK, "0.6|0,600|6e-1|60%|3/5");
    check(question, VERDICT_WRONG, "|nan|NaN|inf|-inf|0/0|x|0.6x");
}

TEST(the_tolerance_is_exact_whatever_digits_the_answer_has)
{
    const struct question real = {"new21", {6, 2, 10}, 0, USUAL_RULE};
    check(real, VERDICT_OK, "0.55001|0.54999");
    check(real, VERDICT_WRONG, "0.55001000000000000000001|0.6");
    const struct question large = {"new21", {1, 1, 1999}, EXPECTED_TOTAL, {.tolerance = "1%"}};
    check(large, VERDICT_OK, "1010");
    check(large, VERDICT_WRONG, "1010.1");
}

TEST(a_fraction_is_compared_in_full)
{
    const struct question third = {"new21", {1, 1, 3}, FRACTION, {.tolerance = "0"}};
    check(third, VERDICT_OK, "1/3");
    check(third, VERDICT_WRONG, "0.33333333333333333333");
    check((struct question){"new21", {1000, 1000, 2}, FRACTION, {.tolerance = "0"}}, VERDICT_WRONG,
          "2/3");
}

TEST(correct_digits_allows_half_a_unit_of_the_last)
{
    /* The truth is 0.732777787068608050. */
    const struct question usual = {"new21", {21, 17, 10}, 0, CORRECT_DIGITS(4)};
    check(usual, VERDICT_OK, "73.28%|0.7328|0.732777|7.328e-1|0,7328|0.73273|916/1250");
    check(usual, VERDICT_OK, "0.732727787068608050|0.732827787068608050");
    check(usual, VERDICT_WRONG, "0.732727787068608049|0.732827787068608051");
    check(usual, VERDICT_WRONG, "|0.733|0.7327|0.7329|73%|11/15");
    const struct question tiny = {"new21", {1, 1, 10000000}, 0, CORRECT_DIGITS(3)};
    check(tiny, VERDICT_OK, "1e-7|1.005e-7|9.95e-8");
    check(tiny, VERDICT_WRONG, "0|0.000|1.006e-7");
    check((struct question){"new21", {1, 1, 16}, 0, CORRECT_DIGITS(2)}, VERDICT_OK,
          "0.062|0.063|0.0625");
}

TEST(the_digits_are_those_of_the_truth_and_not_of_its_rounding)
{
    /* One draw of 10^17 faces stays below the last with the chance 1 - 10^-17. */
    const uint64_t faces = 100000000000000000;
    const struct question near_one = {"new21", {faces - 1, 1, faces}, 0, CORRECT_DIGITS(2)};
    check(near_one, VERDICT_OK, "1|0.996|1.004");
    check(near_one, VERDICT_WRONG, "0.99|1.01");
    const struct question one = {"new21", {10, 1, 10}, 0, CORRECT_DIGITS(2)};
    check(one, VERDICT_OK, "0.95|1.05");
    check(one, VERDICT_WRONG, "0.94|1.06");
    const struct question zero = {"new21", {1, 5, 10}, 0, CORRECT_DIGITS(2)};
    check(zero, VERDICT_OK, "0|0.00|0%");
    check(zero, VERDICT_WRONG, "1e-30");
}

/* With 2^63 - 1 players, all are finalists, and are paid 2 each. */
TEST(a_whole_claim_is_compared_exactly)
{
    const struct question question = {"benevolent-josephus", {MAX_ARGUMENT}, 0, USUAL_RULE};
    check(question, VERDICT_OK, "18446744073709551614|18446744073709551614.0");
    check(question, VERDICT_ONE_BELOW, "18446744073709551613");
    check(question, VERDICT_WRONG, "1e30|");
    check(question, VERDICT_UNREADABLE, "1.000");
}

TEST(an_order_is_right_if_its_numbers_are)
{
    const struct question question = {"josephus", {5, 2}, ORDER, USUAL_RULE};
    check(question, VERDICT_OK, "2 4 1 5 3|[2, 4, 1, 5, 3]");
    check(question, VERDICT_ONE_BELOW, "1 3 0 4 2");
    check(question, VERDICT_WRONG, "2 4 1 5|2 4 1 5 3 1|2 4 1 3 5");
}

RUN_TESTS(cmocka_unit_test(a_real_claim_takes_many_forms_but_never_nan),
          cmocka_unit_test(the_tolerance_is_exact_whatever_digits_the_answer_has),
          cmocka_unit_test(a_fraction_is_compared_in_full),
          cmocka_unit_test(correct_digits_allows_half_a_unit_of_the_last),
          cmocka_unit_test(the_digits_are_those_of_the_truth_and_not_of_its_rounding),
          cmocka_unit_test(a_whole_claim_is_compared_exactly),
          cmocka_unit_test(an_order_is_right_if_its_numbers_are))
