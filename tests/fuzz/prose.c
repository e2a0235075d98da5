/* Any bytes, as a reply: a claim that is found is plain, and a list claims itself. */
#include "marking/prose/prose.h"

#include "fuzz.h"

static void check(struct text reply, enum shape shape, struct text allowed)
{
    struct buffer first = {0};
    struct buffer second = {0};
    const struct text claim = prose_extract(reply, shape, &first);
    for (size_t i = 0; i < claim.size; i++)
        REQUIRE(text_has(allowed, claim.bytes[i]));
    if (shape == SHAPE_LIST)
        REQUIRE(text_equal(claim, prose_extract(claim, shape, &second)));
    buffer_clear(&first);
    buffer_clear(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct text reply = text_at((const char *)data, size);
    check(reply, SHAPE_NUMBER, TEXT("0123456789.,eE+-/%"));
    check(reply, SHAPE_LIST, TEXT("0123456789 -"));
    return 0;
}
