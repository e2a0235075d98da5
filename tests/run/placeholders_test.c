#include "run/placeholders.h"

#include <stdlib.h>

#include "../support/unit.h"

static const struct path_set inbox = {.fixed_size = sizeof "inbox/" - 1};

/* Whatever is filled in must also be among the names that the output is taken to have. */
static void check(const char *output, const char *input, const char *wanted)
{
    char *filled = placeholders_fill(output, input, &inbox);
    char *pattern = placeholders_pattern(output);
    assert_string_equal(filled, wanted);
    assert_true(pattern_matches(pattern, wanted));
    free(filled);
    free(pattern);
}

TEST(an_input_s_name_fills_the_placeholders)
{
    check("r/{stem}.csv", "inbox/a.b.csv.gz", "r/a.b.csv");
    check("r/{stem}-{ext}.txt", "inbox/a.jsonl", "r/a-jsonl.txt");
    check("r/{dir}/{stem}.csv", "inbox/red/2027/a.csv", "r/red/2027/a.csv");
    check("r/{dir}/{stem}.csv", "inbox/a.csv", "r/a.csv");
    check("r [1]/{stem}", "inbox/a.csv", "r [1]/a");
}

TEST(no_input_s_name_sends_a_result_to_standard_output)
{
    char *filled = placeholders_fill("{stem}", "inbox/-.csv", &inbox);
    assert_string_equal(filled, "./-");
    free(filled);
}

TEST(what_only_a_shell_would_expand_is_found)
{
    assert_string_equal(placeholders_find_foreign("a/$HOME/b"), "$HOME/b");
    assert_string_equal(placeholders_find_foreign("%TEMP%/b"), "%TEMP%/b");
    assert_string_equal(placeholders_find_foreign("{stem}/{name}"), "{name}");
    assert_null(placeholders_find_foreign("100%/$5/{dir}/a~{part}"));
}

RUN_TESTS(cmocka_unit_test(an_input_s_name_fills_the_placeholders),
          cmocka_unit_test(no_input_s_name_sends_a_result_to_standard_output),
          cmocka_unit_test(what_only_a_shell_would_expand_is_found))
