#include "marking/prose/prose.h"

#include "../support/unit.h"
#include "base/memory.h"

/* Each case is a reply and its claim, which is empty if there is none. */
static void check(const char *const cases[][2], size_t count, enum shape shape)
{
    struct buffer scratch = {0};
    size_t misread = 0;
    for (size_t i = 0; i < count; i++) {
        const struct text claim = prose_extract(text_of(cases[i][0]), shape, &scratch);
        if (text_equal(claim, text_of(cases[i][1])))
            continue;
        print_error("'%s' claims '%.*s'\n", cases[i][0], TEXT_FORMAT(claim));
        misread++;
    }
    buffer_clear(&scratch);
    assert_int_equal(misread, 0);
}

TEST(thoughts_are_dropped)
{
    static const char *const cases[][2] = {
        {"<think>Is it \\boxed{7}?</think> Seat 9 is left.", "9"},
        {"Is it 7? Wait.</think> Seat 9 is left, I think.", "9"},
        {"<thinking>The answer is 7</thinking>9", "9"},
        {"<think>7</think>9<think>or 8", ""},
        {"<thinking>\\boxed{9}", ""},
        {"<think>9</think> I give up.", ""},
        {"[THINK]Try \\boxed{8}.[/THINK]Seat 9 is left.", "9"},
        {"[THINK]The answer is 9, but", ""},
        {"<|channel|>analysis<|message|>The answer is "
         "8.<|end|><|start|>assistant<|channel|>final<|message|>9<|return|>",
         "9"},
        {"<|channel|>analysis<|message|>Then 9", ""},
        {"analysisThe answer is 8.assistantfinal9", "9"},
        {"analysisThe answer is 9", ""},
        {"analysis gives 9", "9"},
    };
    check(cases, COUNT_OF(cases), SHAPE_NUMBER);
}

TEST(a_box_holds_one_value)
{
    static const char *const cases[][2] = {
        {"\\boxed{7}, or rather \\fbox{9}. The answer is 8", "9"},
        {"\\fbox{7}, or rather \\boxed {9}", "9"},
        {"$\\boxed 19$ of 20", "19"},
        {"\\boxed{9}, as \\boxed{} was asked for", "9"},
        {"Use \\boxed for it? It is 9", "9"},
        {"\\boxed{f(12, 2) = 2 \\cdot 4 + 1 = 9}", "9"},
        {"\\boxed{\\textbf{Seat 9 (1-indexed)}}", "9"},
        {"\\boxed{9^{\\text{th}} \\text{ seat}}", "9"},
        {"\\boxed{\\text{Survivor: } 9}", "9"},
        {"\\boxed{\\displaystyle \\frac 35}", "3/5"},
        {"\\boxed{\\frac{3}{5} \\approx 60\\,\\%}", "60%"},
        {"\\boxed{(9)}", "9"},
        {"\\boxed{-\\dfrac{1}{2}}", "-1/2"},
        {"\\boxed{9 \\text{ or } 10}", ""},
        {"\\boxed{9, 10}", ""},
        {"\\boxed{\\left(\\frac{3}{5}\\right)}", "3/5"},
        {"\\boxed{\\textcolor{red}{9} \\text{ m}}", "9"},
        {"\\boxed{p\\approx0.6}", "0.6"},
        {"\\boxed{9 \\; (n = 12)}", "9"},
        {"\\boxed{9\\,(n-1)}", ""},
        {"\\boxed{(1-p)\\frac{3}{5}}", ""},
        {"\\boxed{(9)!}", ""},
        {"\\boxed{n - |9|}", ""},
        {"\\boxed{n \\not= 9}", ""},
        {"\\boxed{8 : 9}", ""},
        {"\\boxed{x = 8 \\text{ or } x = 9}", ""},
        {"It is 9: \\boxed{\\text{none}}", ""},
        {"\\boxed{\\text{not } 9}", ""},
        {"It is 9: \\boxed{9", ""},
        {"It is <|begin_of_box|>9<|end_of_box|>, and 8 is not.", "9"},
        {"\\boxed{1,\\! 000,\\! 009}", "1,000,009"},
    };
    check(cases, COUNT_OF(cases), SHAPE_NUMBER);
}

TEST(a_part_of_something_is_no_claim)
{
    static const char *const parts[] = {
        "k-9",
        "k - 9",
        "9k",
        "9 k",
        "9!",
        "9\\pi",
        "9π",
        "2^9",
        "9^2",
        "2^{9}",
        "9²",
        "2**9",
        "2*9",
        "2 * 9",
        "\\sqrt{9}",
        "√9",
        "sqrt(9)",
        "\\sqrt(9)",
        "(9)^2",
        "<9",
        "\\le 9",
        "k != 9",
        "k >= 9",
        "9+",
        "8–9",
        "x_9",
        "1001_2",
        "\\frac{k}{9}",
        "\\frac{(k+1)}{9}",
        "\\frac{9}{k}",
        "9\\frac{1}{2}",
        "9 1/2",
        "9(k+1)",
        "9\\left(k\\right)",
        "20 % 9",
        "1:9",
        "1.2.9",
        "10^{-9}",
        "2<sup>9</sup>",
        "0.\\overline{9}",
        "\\binom{9}{2}",
        "\\log 9",
        "dp[9]",
        "8 plus 9",
    };
    static const char *const frames[] = {"\\boxed{%s}", "So it is $%s$.", "Answer: %s"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        for (size_t j = 0; j < COUNT_OF(frames); j++) {
            struct buffer reply = {0};
            struct text frame = text_of(frames[j]);
            buffer_add(&reply, text_take_until(&frame, '%'));
            buffer_add_string(&reply, parts[i]);
            buffer_add(&reply, text_from(frame, 1));
            const char *const one[][2] = {{buffer_string(&reply), ""}};
            check(one, 1, SHAPE_NUMBER);
            buffer_clear(&reply);
        }
    }
}

TEST(the_sentence_after_a_marker_wins)
{
    static const char *const cases[][2] = {
        {"The answer is 9. There were 12.", "9"},
        {"**Final Answer:**\n\n$$\n9\n$$\nafter 11 turns", "9"},
        {"**ANSWER**: \\( 9 \\)\nConfidence: 90%", "9"},
        {"{\"final_answer\": \"9\", \"sure\": 0.9}", "9"},
        {"<answer>\n9\n</answer> of 12", "9"},
        {"#### 9\nNext, 13 seats.", "9"},
        {"The answer is 7. No, the answer is 9, of 12.", "9"},
        {"#### 7\nThe answer is 9, of 12.", "9"},
        {"Answer: 9\nI hope that this answer is clear to all 12.", "9"},
        {"Answer: 18/2 = 9 of 12", "9"},
        {"The answer is 8 + 1, so 9.", "9"},
        {"The answer is (4 + 5) * 1, so 9.", "9"},
        {"#### 1. Setup\nTwelve sit down.\n#### 2. Result\nSeat 9 is left.", "9"},
        {"Answer:\n1. Count them.\n2. Seat 9 is left.", "9"},
        {"#### 2.1 Setup\nSeat 9 is left.", "9"},
        {"The answer is 7. Wait. The answer is position 9, of 12.", "9"},
        {"The answer is 7. Wait. The answer is 2^3.", ""},
        {"With n = 7, the answer is n - 2.", ""},
        {"Answer: J(12) = 9", "9"},
        {"The answer is 7? No, it is 9.", "9"},
        {"Answer: 7 = 8 + 1 = 9", "9"},
        {"The answer is 7 times 2 = 14.", "14"},
        {"It is 9. The answer is 1-indexed.", "9"},
        {"The answer is 7 or 9.", ""},
        {"To answer 12 such questions is hard. Seat 9.", "9"},
        {"Working: 11 leave.\nAnswer: Player 9\nConfidence: 95%", "9"},
        {"Answer: P = 0.6\nConfidence: 95%", "0.6"},
        {"## Final Answer\n\n9\n\nChecked for n=12.", "9"},
        {"Answer: J(12, 2) = 9 of 12", "9"},
        {"The 0-indexed answer is 8. Adding 1 gives seat 9.", "9"},
        {"The answer is 9, as the last to go is 4.", ""},
    };
    check(cases, COUNT_OF(cases), SHAPE_NUMBER);
}

TEST(otherwise_the_last_sentence_with_a_value_is_read)
{
    static const char *const cases[][2] = {
        {"Of 12, it's 9 (counting from 1. From 0, it would be 8).", "9"},
        {"(12 seats) leave one (seat 9)", "9"},
        {"1) Of 12, seat **9** is left, with 1-based seats.", "9"},
        {"The 9th is left - the only one.", "9"},
        {"Survivor - 9 ✅", "9"},
        {"Of 12:\n- 9", "9"},
        {"Of 12:\n> *9*", "9"},
        {"| survivor | 9 |", "9"},
        {"→ 9<|im_end|>", "9"},
        {"J(12) = \\(9\\)", "9"},
        {"共12人。幸存者是9号。", "9"},
        {"Z lidí musí zbýt 9.", "9"},
        {"Well done, seat **9**!", "9"},
        {"It is...9", "9"},
        {"Seat 7 goes early. The survivor is 9!", "9"},
        {"The count is 9!.", ""},
        {"It is 0.6!", "0.6"},
        {"its 9 i think", "9"},
        {"It is 9 i.e. the last", "9"},
        {"O sobrevivente é o 9.", "9"},
        {"It is 9 - a classic.", "9"},
        {"<span style=\"color:red\">9<sup>th</sup></span><br />", "9"},
        {"It is $- 9$.", ""},
        {"There is a 60% chance.", "60%"},
        {"No idea.", ""},
        {"", ""},
    };
    check(cases, COUNT_OF(cases), SHAPE_NUMBER);
}

TEST(of_several_values_a_word_must_point_at_one)
{
    static const char *const cases[][2] = {
        {"Seat 9 is left after 11 turns.", "9"},
        {"The survivor is in seat 9 out of 12.", "9"},
        {"Of all the 12 who sat down at the start, the one who is left is therefore 9.", "9"},
        {"With n = 12 and k = 2, the survivor is 9.", "9"},
        {"Over 10 cards, the chance is 6/10 = 0.6.", "0.6"},
        {"Seat 2 goes. Those left include 5, 7, 9", ""},
        {"The order is 2, 4, 6", ""},
        {"Seat 4 goes, and seat 9 stays.", ""},
        {"| 12 | 2 | 9 |", ""},
    };
    check(cases, COUNT_OF(cases), SHAPE_NUMBER);
}

TEST(a_precision_a_denial_a_bound_or_a_choice_is_no_value)
{
    static const char *const cases[][2] = {
        {"0.7328 to 4 sig figs", "0.7328"},
        {"0.9522 correct to 4 significant digits", "0.9522"},
        {"0.9522 to 4 d.p.", "0.9522"},
        {"To 3 s.f., 0.952", "0.952"},
        {"It is 0.95. That has 2 decimal places.", "0.95"},
        {"The answer is not 9.", ""},
        {"It can't be seat 9.", ""},
        {"9, not 8", "9"},
        {"Seat 9 does not survive.", ""},
        {"It is less than or equal to 9.", ""},
        {"$\\boxed{4}$ or $\\boxed{9}$", ""},
        {"The survivor is seat 9.\nConfidence: 95%", "9"},
        {"The 9th survives when k is 2.", ""},
        {"It is 0.73278, or about 73.28%.", "0.73278"},
        {"It is 0.73, or 60%.", ""},
        {"The one left over is 9.", "9"},
        {"The survivor is at least 9.", ""},
        {"It is more than 9.", ""},
        {"It is 9 or more.", ""},
        {"It is most likely 9.", "9"},
        {"Seat 2 goes first. It is either 4 or 9.", ""},
        {"It is 9, or perhaps 4.", ""},
        {"It is 9 (or 4).", ""},
        {"It is between 4 and 9.", ""},
        {"It is 0.6, or about 60%.", "0.6"},
        {"9?", "9"},
    };
    check(cases, COUNT_OF(cases), SHAPE_NUMBER);
}

TEST(each_spelling_of_a_number_is_made_plain)
{
    static const char *const cases[][2] = {
        {"1.5 × 10⁻¹²", "1.5e-12"},
        {"1.5\\times10^{-3}", "1.5e-3"},
        {"1.5 * 10**(-3)", "1.5e-3"},
        {"1.5 x 10^3", "1.5e3"},
        {"1.5E-3", "1.5E-3"},
        {"3 / 12,500", "3/12500"},
        {"\\cfrac{3}{12{,}500}", "3/12500"},
        {"12 500", "12500"},
        {"12\\,500", "12500"},
        {"12,\\!500", "12,500"},
        {"1.234,5", "1.234,5"},
        {"0{,}25", "0,25"},
        {"is .25", ".25"},
        {"is −4", "-4"},
        {"is +4", "4"},
        {"**25**%", "25%"},
        {"25 percent", "25%"},
    };
    check(cases, COUNT_OF(cases), SHAPE_NUMBER);
}

TEST(an_order_is_a_run_of_numbers)
{
    static const char *const cases[][2] = {
        {"All 4 go: 2, 4, 3 and then 1. So 1 is the last.", "2 4 3 1"},
        {"For n = 4 it is (2, 4, 3, 1), with k = 2", "2 4 3 1"},
        {"\\boxed{[2,4,3,1]}, not 1, 2", "2 4 3 1"},
        {"\\boxed{\\text{order}(4) = 2 \\to 4 \\to 3 \\to 1}", "2 4 3 1"},
        {"Answer: 2 -> 4 -> 3 -> 1\n\nWith 5, 6 or 7 it differs.", "2 4 3 1"},
        {"Order:\n- 2\n- 4\n- 3\n- 1", "2 4 3 1"},
        {"With seats 1-4, it is \\left(2, 4, 3, 1\\right).", "2 4 3 1"},
        {"For k = 2\n2 4 3 1", "2 4 3 1"},
        {"99 100 101", "99 100 101"},
        {"Only seat 1.", "1"},
        {"<think>2, 4, 3, 1", ""},
    };
    check(cases, COUNT_OF(cases), SHAPE_LIST);
}

RUN_TESTS(cmocka_unit_test(thoughts_are_dropped), cmocka_unit_test(a_box_holds_one_value),
          cmocka_unit_test(a_part_of_something_is_no_claim),
          cmocka_unit_test(the_sentence_after_a_marker_wins),
          cmocka_unit_test(otherwise_the_last_sentence_with_a_value_is_read),
          cmocka_unit_test(of_several_values_a_word_must_point_at_one),
          cmocka_unit_test(a_precision_a_denial_a_bound_or_a_choice_is_no_value),
          cmocka_unit_test(each_spelling_of_a_number_is_made_plain),
          cmocka_unit_test(an_order_is_a_run_of_numbers))
