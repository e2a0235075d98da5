/* The solver as a caller sees it: this includes its one header, and links no layer above it. */
#include "solver/solver.h"

#include "../support/unit.h"

static struct memo_view memo;
static struct value values[MAX_QUERY_ANSWERS];
static struct refusal refusal;

static struct query_options usual_options(void)
{
    return (struct query_options){.precision.places = 5, .max_steps = 100000, .memo = &memo};
}

static struct query query_of(const char *puzzle, unsigned wanted)
{
    struct query query;
    query_init(&query, usual_options());
    query_begin(&query, puzzle_find(text_of(puzzle)), wanted);
    return query;
}

static bool set_whole(struct query *query, const char *name, uint64_t whole)
{
    return query_set_whole(query, puzzle_find_parameter(query->puzzle, text_of(name)), whole);
}

static void set_text(struct query *query, const char *name, const char *text)
{
    const struct argument argument = {.is_given = true, .text = text_of(text)};
    assert_true(query_set(query, puzzle_find_parameter(query->puzzle, text_of(name)), argument));
}

static void check_answer(const struct query *query, const char *expected)
{
    assert_true(query_answer(query, values, &refusal));
    struct printer printer = printer_of(query->options.precision);
    value_print(&printer, &values[0]);
    assert_string_equal(buffer_string(&printer.bytes), expected);
    buffer_clear(&printer.bytes);
}

static void check_refusal(const struct query *query, const char *reason)
{
    assert_false(query_answer(query, values, &refusal));
    assert_non_null(strstr(refusal.reason, reason));
}

/* The first three are the published examples, and the last two are games of one draw. */
TEST(every_puzzle_is_answered_with_its_defaults)
{
    struct query query = query_of("josephus", BIT(0));
    set_whole(&query, "players", 41);
    set_whole(&query, "interval", 3);
    check_answer(&query, "31");

    query = query_of("benevolent-josephus", BIT(0));
    set_whole(&query, "players", 5);
    check_answer(&query, "8");

    query = query_of("new21", BIT(0));
    set_whole(&query, "n", 21);
    set_whole(&query, "k", 17);
    set_whole(&query, "max_pts", 10);
    check_answer(&query, "0.73278");

    query = query_of("dice", BIT(0));
    set_whole(&query, "k", 1);
    set_whole(&query, "n", 3);
    set_text(&query, "die", "d6");
    check_answer(&query, "0.5");

    query = query_of("cards", BIT(0));
    set_whole(&query, "k", 1);
    set_whole(&query, "n", 1);
    set_text(&query, "deck", "d4");
    check_answer(&query, "0.25");
}

TEST(an_argument_out_of_range_leaves_the_query_as_it_was)
{
    struct query query = query_of("josephus", BIT(0));
    set_whole(&query, "players", 41);
    assert_false(set_whole(&query, "interval", 0));
    check_refusal(&query, "is needed");
    assert_int_equal(refusal.parameter, 1);

    set_whole(&query, "interval", 3);
    assert_false(set_whole(&query, "base", 2));
    assert_false(set_whole(&query, "no such name", 1));
    check_answer(&query, "31");
    assert_true(set_whole(&query, "base", 0));
    check_answer(&query, "30");
    assert_true(query_set(&query, 2, (struct argument){.is_given = false}));
    check_answer(&query, "31");
}

TEST(a_query_that_makes_no_sense_is_refused)
{
    struct query query = query_of("chess", BIT(0));
    assert_false(query_set_whole(&query, 0, 1));
    check_refusal(&query, "no puzzle");

    query = query_of("benevolent-josephus", BIT(7));
    set_whole(&query, "players", 5);
    check_refusal(&query, "no such answer");

    struct query_options options = usual_options();
    options.precision.places = MAX_PLACES + 1;
    query_change(&query, BIT(0), options);
    check_refusal(&query, "precision");
    query_change(&query, BIT(0), (struct query_options){.precision.places = 5});
    check_refusal(&query, "memo");
}

static uint64_t draw_whole(const struct parameter *parameter)
{
    const uint64_t edges[] = {
        0,          parameter->least - 1,   parameter->least, parameter->most, parameter->most + 1,
        UINT64_MAX, random_of_any_size(63),
    };
    const uint64_t choice = random_between(0, 3 * COUNT_OF(edges));
    return choice < COUNT_OF(edges) ? edges[choice] : random_between(1, 12);
}

static void draw_argument(struct query *query, int index)
{
    static const char *const dice[] = {"d6",   "2d4", "pig", "d{ace 2 3}",
                                       "d{0}", "d0",  "",    "d10001"};
    static const char *const hands[] = {"", "2", "ace 3", "10000", "0", "x"};
    const struct parameter *parameter = &query->puzzle->parameters[index];
    struct argument argument = {.is_given = random_between(0, parameter->is_optional ? 1 : 20) > 0};
    if (parameter->kind == &die_argument)
        argument.text = text_of(dice[random_between(0, COUNT_OF(dice) - 1)]);
    else if (parameter->kind == &hand_argument)
        argument.text = text_of(hands[random_between(0, COUNT_OF(hands) - 1)]);
    else
        argument.whole = draw_whole(parameter);

    const bool is_in_range =
        argument.whole >= parameter->least && argument.whole <= parameter->most;
    assert_int_equal(query_set(query, index, argument), !argument.is_given || is_in_range);
}

static bool try_query(const struct puzzle *puzzle)
{
    struct query_options options = usual_options();
    options.main_answer = (int)random_between(0, (uint64_t)puzzle->answer_count - 1);
    const unsigned question = random_between(0, 3) == 0 ? BIT(ANSWER_QUESTION) : 0;
    struct query query;
    query_init(&query, options);
    query_begin(&query, puzzle, BIT(options.main_answer) | question);
    for (int i = 0; i < puzzle->parameter_count; i++)
        draw_argument(&query, i);

    *refusal.reason = '\0';
    const bool is_answered = query_answer(&query, values, &refusal);
    if (is_answered)
        assert_ptr_equal(values[options.main_answer].kind,
                         puzzle->answers[options.main_answer].kind);
    else
        assert_true(*refusal.reason);

    struct page page = {.extra_steps = options.max_steps};
    query_explain(&query, &page);
    query_word(&query, &page.text, &refusal);
    buffer_clear(&page.text);
    return is_answered;
}

TEST(arguments_at_and_past_every_range_get_an_answer_or_a_reason)
{
    enum { TRIES = 1500 };
    for (size_t i = 0; puzzles[i]; i++) {
        size_t answered = 0;
        for (int try = 0; try < TRIES; try++)
            answered += try_query(puzzles[i]);
        assert_in_range(answered, TRIES / 20, TRIES - 1);
    }
    for (size_t i = 0; i < COUNT_OF(values); i++)
        value_clear(&values[i]);
    memo_view_clear(&memo);
}

TEST(a_puzzle_that_was_not_found_has_no_parameters)
{
    assert_int_equal(puzzle_find_parameter(puzzle_find(TEXT("chess")), TEXT("n")), NOT_FOUND);
}

RUN_TESTS(cmocka_unit_test(a_puzzle_that_was_not_found_has_no_parameters),
          cmocka_unit_test(every_puzzle_is_answered_with_its_defaults),
          cmocka_unit_test(an_argument_out_of_range_leaves_the_query_as_it_was),
          cmocka_unit_test(a_query_that_makes_no_sense_is_refused),
          cmocka_unit_test(arguments_at_and_past_every_range_get_an_answer_or_a_reason))
