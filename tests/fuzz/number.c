/* Any bytes, as a number: the quick, the whole and the real readers must agree. */
#include "base/whole.h"
#include "io/real.h"

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer padded = {0};
    const struct text text = {.bytes = (const char *)data, .size = size};
    buffer_add(&padded, text);
    mpq_t real;
    mpq_init(real);

    for (size_t i = 0; i < sizeof ".,"; i++) {
        const struct number_style style = {.decimal_mark = ".,"[i]};
        uint64_t whole, plain;
        const enum whole_status status = whole_read(text, style, &whole);
        const bool is_real = real_read(text, style.decimal_mark, real);
        if (whole_read_plain(buffer_text(&padded), &plain))
            REQUIRE(status == WHOLE_OK && plain == whole);
        if (status == WHOLE_OK)
            REQUIRE(is_real && mpq_cmp_ui(real, whole, 1) == 0);
        if (status == WHOLE_FRACTIONAL)
            REQUIRE(is_real && mpz_cmp_ui(mpq_denref(real), 1) > 0);
    }
    mpq_clear(real);
    buffer_clear(&padded);
    return 0;
}
