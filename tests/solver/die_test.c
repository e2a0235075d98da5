#include <stdlib.h>

#include "../support/unit.h"
#include "solver/value/die.h"
#include "solver/value/hand.h"

/* `expected` lists FACE:WEIGHT, with -2 for bust and -1 for ace; or is part of the error. */
static void check(const char *text, const char *expected)
{
    struct error error;
    struct die *die = die_read(text_of(text), &error);
    struct buffer faces = {0};
    mpz_t view;
    for (int face = FACE_BUST; die && face <= die->highest; face++)
        if (die_has(die, face))
            buffer_format(&faces, "%s%d:%lu", faces.size > 0 ? " " : "", face,
                          mpz_get_ui(die_weight(die, face, view)));
    if (die ? strcmp(buffer_string(&faces), expected) != 0 : !strstr(error.message, expected))
        FAIL("'%s' gave %s", text, die ? buffer_string(&faces) : error.message);
    buffer_clear(&faces);
    free(die);
}

TEST(each_spelling_gives_its_faces)
{
    static const char *const cases[][2] = {
        {"3", "1:1 2:1 3:1"},
        {"3.0", "1:1 2:1 3:1"},
        {" D3\u200b ", "1:1 2:1 3:1"},
        {"2d3", "2:1 3:2 4:3 5:2 6:1"},
        {"d2 + d3", "2:1 3:2 4:2 5:1"},
        {"2d2+1", "3:1 4:2 5:1"},
        {"1+d2", "2:1 3:1"},
        {"d3-1", "0:1 1:1 2:1"},
        {"d3-d{1:5,2}+1", "0:1 1:6 2:6 3:5"},
        {"d{1,1,2, 3}", "1:2 2:1 3:1"},
        {"d{ 1 .. 2  10 : 4 }", "1:1 2:1 10:4"},
        {"2d{0,1}", "0:1 1:2 2:1"},
        {"2d{-1..1}+2", "0:1 1:2 2:3 3:2 4:1"},
        {"d{1:0 2}", "2:1"},
        {"PIG", "-2:1 2:1 3:1 4:1 5:1 6:1"},
        {"d{bust}", "-2:1"},
        {"d{Ace:4,10:16}", "-1:4 10:16"},
        {"standard", "-1:4 2:4 3:4 4:4 5:4 6:4 7:4 8:4 9:4 10:16"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        check(cases[i][0], cases[i][1]);
}

TEST(each_fault_is_pointed_at)
{
    static const char *const cases[][2] = {
        {"", "wanted a die"},
        {"2x6", "wanted + or - at 'x6'"},
        {"2d", "number of faces at the end"},
        {"d0", "at least one face"},
        {"0d6", "0 dice"},
        {"-6", "negative"},
        {"d6-2", "lowest face is -1"},
        {"d{0}", "never end"},
        {"d{}", "a face at '}'"},
        {"d{1", "'}' at the end"},
        {"d{1-6}", "at '-6}'"},
        {"d{1 - 6}+10", "at '- 6}+10'"},
        {"d{6..1}", "6..1 is empty"},
        {"d{1:0}", "every weight"},
        {"d{1:-1}", "a weight at '-1}'"},
        {"pig+1", "part of a sum"},
        {"2d{ace,2}", "part of a sum"},
        {"d6+standard", "part of a sum"},
        {"d99999999999999999999", "too large"},
        {"d{1:99999999999999999999}", "10^18"},
        {"2d10000", "highest face is 20000"},
        {"1000d6", "2^1024"},
        {"d2.5", "at '.5'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        check(cases[i][0], cases[i][1]);
}

TEST(long_weights_are_exact)
{
    struct die *die = die_read(TEXT("300d{0,1}"), &(struct error){0});
    mpz_t expected, view;
    mpz_init(expected);
    for (int face = 0; face <= 300; face++) {
        mpz_bin_uiui(expected, 300, (unsigned long)face);
        assert_int_equal(mpz_cmp(die_weight(die, face, view), expected), 0);
    }
    mpz_clear(expected);
    free(die);
}

RUN_TESTS(cmocka_unit_test(each_spelling_gives_its_faces),
          cmocka_unit_test(each_fault_is_pointed_at), cmocka_unit_test(long_weights_are_exact))
