#include "binding/match.h"

#include "../support/task.h"
#include "binding/second_header.h"

enum { PLAYERS, INTERVAL };

static struct job job;
static struct header_rules rules;
static struct columns columns;
static struct error error;

static int clear(void **state)
{
    (void)state;
    columns_clear(&columns);
    job_clear(&job);
    job = (struct job){0};
    return 0;
}

static bool matches(const char *keys, const char *header)
{
    clear(NULL);
    rules = rules_for_queries(&task_with(&job, keys)->settings.queries);
    return columns_match(&columns, &rules, (struct heading){.names = cells_in(header)}, &error);
}

static void check_failure(const char *keys, const char *header, const char *phrase)
{
    assert_false(matches(keys, header));
    if (!strstr(error.message, phrase))
        FAIL("%s gave: %s", header, error.message);
}

TEST(a_parameter_s_own_name_wins_in_any_spelling)
{
    assert_true(matches("puzzle: josephus", "n,STEP,Total players,PLAYERS"));
    assert_int_equal(columns.bindings->columns[PLAYERS], 3);
    assert_int_equal(columns.bindings->columns[INTERVAL], 1);
    check_failure("puzzle: josephus", "n,total_players,step", "could both be players");
}

TEST(text_with_an_operator_is_a_column_only_if_the_header_has_it)
{
    const char *keys = "puzzle: josephus, columns: {players: n-1}";
    assert_true(matches(keys, "n1,n,step"));
    assert_int_equal(columns.bindings->arguments[PLAYERS].column, 1);
    assert_int_equal(columns.bindings->arguments[PLAYERS].offset, -1);
    assert_true(matches(keys, "N-1,n,step"));
    assert_int_equal(columns.bindings->arguments[PLAYERS].column, 0);
    assert_int_equal(columns.bindings->arguments[PLAYERS].offset, 0);
}

TEST(a_column_that_may_mean_a_default_must_be_settled)
{
    check_failure("puzzle: benevolent-josephus", "n,k", "'k' may mean interval");
    assert_true(matches("puzzle: benevolent-josephus, columns: {interval: ~}", "n,k"));
    assert_int_equal(columns.bindings->columns[INTERVAL], NOT_FOUND);
}

TEST(the_result_s_columns_follow_the_input_s_under_names_that_are_free)
{
    assert_true(matches("puzzle: josephus, answers: [survivor, id]", "n,step,survivor"));
    assert_true(cells_equal(columns.result.names, cells_in("n,step,survivor,survivor_2,id,error")));
}

TEST(a_header_is_a_second_one_if_it_moves_a_parameter)
{
    assert_true(matches("puzzle: josephus", "players,interval,note"));
    assert_true(is_second_header(&rules, &columns, cells_in("step,n,note")));
    assert_false(is_second_header(&rules, &columns, cells_in("n,step,remark")));
    assert_false(is_second_header(&rules, &columns, cells_in("x,N,N")));
}

RUN_TESTS(
    cmocka_unit_test_teardown(a_parameter_s_own_name_wins_in_any_spelling, clear),
    cmocka_unit_test_teardown(text_with_an_operator_is_a_column_only_if_the_header_has_it, clear),
    cmocka_unit_test_teardown(a_column_that_may_mean_a_default_must_be_settled, clear),
    cmocka_unit_test_teardown(the_result_s_columns_follow_the_input_s_under_names_that_are_free,
                              clear),
    cmocka_unit_test_teardown(a_header_is_a_second_one_if_it_moves_a_parameter, clear))
