/* The names of parts, and who may read what is made from several files. */
#include <stdlib.h>
#include <unistd.h>

#include "../support/unit.h"
#include "store/audience.h"
#include "store/family.h"

TEST(a_part_s_number_is_padded_to_the_width)
{
    struct family family = family_of("t/{part}/a-{part}.in");
    family.width = 3;
    char *name = family_name_part(&family, 12);
    assert_string_equal(name, "t/012/a-012.in");
    free(name);
}

TEST(only_digits_in_the_placeholder_s_place_make_a_part)
{
    const struct family family = family_of("t/{part}/a-{part}.in");
    uint64_t number;
    assert_true(family_has(&family, "t/07/a-07.in", &number));
    assert_int_equal(number, 7);
    assert_false(family_has(&family, "t/7/a-8.in", &number));
    assert_false(family_has(&family, "t/7x/a-7x.in", &number));
}

TEST(parts_are_the_same_family_however_their_folder_is_spelled)
{
    assert_int_equal(family_of("a/{part}.in").id, family_of("/b/../a/{part}.in").id);
    assert_int_not_equal(family_of("a/{part}.in").id, family_of("a/{part}.ans").id);
}

static void add_file(struct audience *audience, mode_t mode, uid_t owner, gid_t group)
{
    const struct stat status = {.st_mode = S_IFREG | mode, .st_uid = owner, .st_gid = group};
    audience_narrow(audience, "no such file", &status);
}

TEST(an_audience_is_that_of_the_most_private_file)
{
    struct audience audience = {0};
    add_file(&audience, 0644, 61001, 7);
    assert_false(audience_is_limited(&audience));
    add_file(&audience, 0640, 61001, 8);
    add_file(&audience, 0644, 61001, 9);
    assert_int_equal(audience.status.st_mode & 0777, 0640);
    assert_int_equal(audience.status.st_gid, 8);
    assert_int_equal(audience.status.st_uid, 61001);

    add_file(&audience, 0640, 61002, 9);
    assert_int_equal(audience.status.st_mode & 0777, 0600);
    assert_int_equal(audience.status.st_uid, geteuid());
    audience_clear(&audience);
}

RUN_TESTS(cmocka_unit_test(a_part_s_number_is_padded_to_the_width),
          cmocka_unit_test(only_digits_in_the_placeholder_s_place_make_a_part),
          cmocka_unit_test(parts_are_the_same_family_however_their_folder_is_spelled),
          cmocka_unit_test(an_audience_is_that_of_the_most_private_file))
