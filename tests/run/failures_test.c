#include "run/failures.h"

#include "../support/unit.h"

static const struct outcome outcome = {.input = "a.csv", .output = "r.csv"};

TEST(a_failure_is_known_only_for_its_version_and_cause)
{
    struct failures failures = {0};
    failures_add(&failures, &outcome, 1, "full");
    assert_true(failures_have(&failures, &outcome, 1, "full"));
    assert_false(failures_have(&failures, &outcome, 2, "full"));
    assert_false(failures_have(&failures, &outcome, 1, HOPELESS));
    failures_clear(&failures);
}

TEST(a_failure_is_over_once_a_whole_round_has_not_met_it)
{
    struct failures failures = {0};
    failures_add(&failures, &outcome, 1, "full");
    failures_end_round(&failures);
    assert_true(failures_have(&failures, &outcome, 1, "full"));
    failures_end_round(&failures);
    assert_false(failures_have(&failures, &outcome, 1, "full"));
    failures_clear(&failures);
}

RUN_TESTS(cmocka_unit_test(a_failure_is_known_only_for_its_version_and_cause),
          cmocka_unit_test(a_failure_is_over_once_a_whole_round_has_not_met_it))
