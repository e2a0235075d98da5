/* Any bytes, as a number: the quick, the whole and the real readers must agree. */
#include "table/number.h"

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer padded = {0};
    const struct text text = {(const char *)data, size};
    buffer_add(&padded, text);
    mpq_t real;
    mpq_init(real);

    for (size_t i = 0; i < sizeof ".,"; i++) {
        const struct number_style style = {".,"[i]};
        uint64_t whole, plain;
        const enum number_status status = number_read_whole(text, style, &whole);
        const bool is_real = number_read_real(text, style.decimal_mark, real);
        if (number_read_plain(buffer_text(&padded), &plain))
            REQUIRE(status == NUMBER_OK && plain == whole);
        if (status == NUMBER_OK)
            REQUIRE(is_real && mpq_cmp_ui(real, whole, 1) == 0);
        if (status == NUMBER_FRACTIONAL)
            REQUIRE(is_real && mpz_cmp_ui(mpq_denref(real), 1) > 0);
    }
    mpq_clear(real);
    buffer_clear(&padded);
    return 0;
}
