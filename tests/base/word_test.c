#include <inttypes.h>
#include <stdio.h>

#include "../support/unit.h"
#include "base/whole.h"

static void check_both_ways(uint64_t value)
{
    char ours[32] = {0}, expected[32] = {0};
    const size_t size = (size_t)snprintf(expected, sizeof expected, "%" PRIu64, value);
    *write_digits(ours, value) = '\0';
    assert_string_equal(ours, expected);

    uint64_t read = value;
    assert_int_equal(whole_read_plain(text_at(expected, size), &read), size < 20);
    assert_int_equal(read, value);
}

TEST(digits_agree_with_printf)
{
    for (uint64_t value = 0; value < 100000; value++)
        check_both_ways(value);
    for (uint64_t power = 10, i = 0; i < 19; i++, power *= 10) {
        check_both_ways(power - 1);
        check_both_ways(power);
    }
    for (int i = 0; i < 100000; i++)
        check_both_ways(random_of_any_size(64));
    check_both_ways(UINT64_MAX);
}

TEST(any_other_byte_anywhere_is_not_a_digit)
{
    for (size_t size = 1; size < 20; size++) {
        for (size_t at = 0; at < size; at++) {
            for (int byte = 0; byte < 256; byte++) {
                char cell[32] = "9999999999999999999999999999999";
                cell[at] = (char)byte;
                uint64_t value;
                assert_int_equal(whole_read_plain(text_at(cell, size), &value),
                                 byte >= '0' && byte <= '9');
            }
        }
    }
}

RUN_TESTS(cmocka_unit_test(digits_agree_with_printf),
          cmocka_unit_test(any_other_byte_anywhere_is_not_a_digit))
