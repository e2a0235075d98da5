/*
 * Any bytes, as a die and as a hand: the faces' weights add up, or the message says what is wrong.
 */
#include "solver/value/die.h"
#include "solver/value/hand.h"

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct text text = {.bytes = (const char *)data, .size = size};
    struct error error = {0};
    struct hand hand;
    REQUIRE(hand_read(text, &hand, &error) ? hand.count <= MAX_HAND : *error.message);
    *error.message = '\0';
    struct die *die = die_read(text, &error);
    REQUIRE(die || *error.message);
    if (!die)
        return 0;
    mpz_t sum, view;
    mpz_init(sum);
    for (int face = FACE_BUST; face <= die->highest; face++)
        mpz_add(sum, sum, die_weight(die, face, view));
    REQUIRE(mpz_sgn(sum) > 0 && mpz_cmp(sum, die_weight(die, ALL_FACES, view)) == 0);
    REQUIRE(die->highest <= MAX_FACE && (die->highest == 0 || die_has(die, die->highest)));
    mpz_clear(sum);
    free(die);
    return 0;
}
