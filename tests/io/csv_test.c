#include "../support/unit.h"
#include "io/csv/stray_quotes.h"

TEST(quotes_around_lines_like_rows_are_stray)
{
    assert_true(csv_looks_like_rows(TEXT("41,3,\"\n7,2,\"\n"), ','));
    assert_true(csv_looks_like_rows(TEXT("41,3,\"\n8,2\n9,2\n7,2,\"\n"), ','));
    assert_true(csv_looks_like_rows(TEXT("\"Ada\t41\nBob\"\t7\n"), '\t'));
}

TEST(quotes_around_prose_are_not_whatever_stands_beside_them)
{
    assert_false(csv_looks_like_rows(TEXT("2,\"After lap one:\n1, 3\nthen 7\"\n"), ','));
    assert_false(csv_looks_like_rows(TEXT("x,41,\"one\ntwo\",5,6\n"), ','));
    assert_false(csv_looks_like_rows(TEXT("41,\"a, 3\"\n"), ','));
}

RUN_TESTS(cmocka_unit_test(quotes_around_lines_like_rows_are_stray),
          cmocka_unit_test(quotes_around_prose_are_not_whatever_stands_beside_them))
