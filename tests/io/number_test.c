#include "../support/unit.h"
#include "base/memory.h"
#include "base/whole.h"
#include "io/real.h"

#define PLAIN ((struct number_style){0})

static void check(const char *text, struct number_style style, enum whole_status expected,
                  uint64_t value)
{
    uint64_t read = 0;
    const enum whole_status status = whole_read(text_of(text), style, &read);
    if (status != expected || (status == WHOLE_OK && read != value))
        FAIL("'%s' gave status %d and %ju", text, status, (uintmax_t)read);
}

static void check_all(const char *const *texts, enum whole_status status, uint64_t value)
{
    for (; *texts; texts++)
        check(*texts, PLAIN, status, value);
}

#define CHECK_ALL(status, value, ...)                                                              \
    check_all((const char *const[]){__VA_ARGS__, NULL}, status, value)

TEST(spellings_of_one_number_agree)
{
    CHECK_ALL(WHOLE_OK, 12, "12", "+12", "012", "12.0", "12,0", "12.", "1.2e1", "1.2E+01",
              "1200e-2", ".12e2", "012.000", " 12\t", "\u00a012\u202f",
              "0000000000000000000000000012", "12.0000", "\ufeff12", "1\u200b2", "12\r\n",
              "\u202a12\u202c", "\u300012\x1a", "12\xa0", "1.200e1");
    CHECK_ALL(WHOLE_OK, 1234567, "1 234 567", "1\u00a0234\u00a0567", "1\u202f234 567", "1'234'567",
              "1’234’567", "1_234_567", "1.234.567", "1,234,567", "1,234,567.00", "1.234.567,000",
              "1 234 567,000");
    CHECK_ALL(WHOLE_OK, 1234, "1,234.0", "1.234,0", "1 234.000", "1,234.000");
    CHECK_ALL(WHOLE_OK, 0, "0", "-0", "0.000", "0e99999999999999999999");
}

TEST(large_numbers_keep_every_digit)
{
    CHECK_ALL(WHOLE_OK, 9007199254740993, "9007199254740993.0", "9.007199254740993E+15");
    CHECK_ALL(WHOLE_OK, UINT64_MAX, "18446744073709551615", "18,446,744,073,709,551,615");
    CHECK_ALL(WHOLE_OK, 1234000000000000, "1.234e+15", "1.234E15");
    CHECK_ALL(WHOLE_OK, 12345700000, "1.23457E+10");
}

TEST(each_fault_has_its_own_status)
{
    CHECK_ALL(WHOLE_EMPTY, 0, "", " ", "\u00a0");
    CHECK_ALL(WHOLE_AMBIGUOUS, 0, "1.000", "1,000", "123.456");
    CHECK_ALL(WHOLE_ROUNDED, 0, "1E+12", "1.235E+12", "1.23457E+15", "1,2346E+11", "9.22337e18",
              "1.23456789012346E+017", "1.2345678901234568e+18", "1.234567890123460e18");
    CHECK_ALL(WHOLE_FRACTIONAL, 0, "1.5", "0,5", "1e-1", "1234.567", "0.001",
              "1e-99999999999999999999");
    CHECK_ALL(WHOLE_OUT_OF_RANGE, 0, "-1", "18446744073709551616", "1e20",
              "1e99999999999999999999");
    CHECK_ALL(WHOLE_MALFORMED, 0, "x", "12x", "0x10", "1 2", "12 34", "1234 567", "0 123",
              "1 000,000,000", "1.000.00", "1,000 000", "1e", "e1", ".", "+", "+-1", "nan", "inf",
              "12%", "1\t000", "1..2", "1.000.000.0");
}

TEST(the_style_settles_a_lone_mark)
{
    const struct number_style point = {.decimal_mark = '.'},
                              comma = {.decimal_mark = ',', .comma_groups = true},
                              csv = {.comma_groups = true};
    check("1.000", point, WHOLE_OK, 1);
    check("1,000", point, WHOLE_OK, 1000);
    check("12,0", point, WHOLE_MALFORMED, 0);
    check("1.000", comma, WHOLE_OK, 1000);
    check("1,000", comma, WHOLE_OK, 1);
    check("1,000,000", comma, WHOLE_MALFORMED, 0);
    check("1,000", csv, WHOLE_OK, 1000);
    check("1.000", csv, WHOLE_AMBIGUOUS, 0);
}

TEST(real_claims_are_read_exactly_or_not_at_all)
{
    static const struct {
        const char *text, *value;
        char mark;
    } cases[] = {
        {.text = "0.6", .value = "3/5"},
        {.text = "0,6", .value = "3/5"},
        {.text = "60 %", .value = "3/5"},
        {.text = "6e-1", .value = "3/5"},
        {.text = "6 / 10", .value = "3/5"},
        {.text = "-.5", .value = "-1/2"},
        {.text = "1,500", .value = "3/2"},
        {.text = "1,500", .value = "1500", .mark = '.'},
        {.text = "1,500.5", .value = "3001/2"},
        {.text = "6e200000/1e200001", .value = "3/5"},
        {.text = "6e99999999999/1e100000000000", .value = "3/5"},
        {.text = "\u200e0.6\r\n", .value = "3/5"},
        {.text = "1e9999999999999999999/1e9999999999999999998"},
        {.text = "1/0"},
        {.text = "1/"},
        {.text = "1/2/3"},
        {.text = "nan"},
        {.text = "inf"},
        {.text = ""},
        {.text = "%"},
    };
    mpq_t value;
    mpq_init(value);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[32];
        assert_int_equal(real_read(text_of(cases[i].text), cases[i].mark, value),
                         cases[i].value != NULL);
        if (cases[i].value)
            assert_string_equal(mpq_get_str(text, 10, value), cases[i].value);
    }
    assert_true(real_read(TEXT("1e999999999999"), 0, value));
    assert_in_range(mpz_sizeinbase(mpq_numref(value), 10), 100000, 120000);
    mpq_clear(value);
}

RUN_TESTS(cmocka_unit_test(spellings_of_one_number_agree),
          cmocka_unit_test(large_numbers_keep_every_digit),
          cmocka_unit_test(each_fault_has_its_own_status),
          cmocka_unit_test(the_style_settles_a_lone_mark),
          cmocka_unit_test(real_claims_are_read_exactly_or_not_at_all))
