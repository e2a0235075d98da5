/* Any bytes, as an expression: it is refused with a reason, or it agrees with GMP's arithmetic. */
#include "io/expression.h"

#include <gmp.h>

#include "fuzz.h"

static void set_wide(mpz_ptr number, int128 value)
{
    mpz_set_si(number, (int64_t)(value >> 64));
    mpz_mul_2exp(number, number, 64);
    mpz_add_ui(number, number, (uint64_t)value);
}

static void apply(char sign, mpz_ptr left, mpz_srcptr right)
{
    if (sign == '+')
        mpz_add(left, left, right);
    else if (sign == '-')
        mpz_sub(left, left, right);
    else if (sign == '*')
        mpz_mul(left, left, right);
    else if (sign == '/')
        mpz_fdiv_q(left, left, right);
    else if (sign == '%')
        mpz_mod(left, left, right);
    else if (mpz_fits_ulong_p(right))
        mpz_pow_ui(left, left, mpz_get_ui(right));
    else /* only a base of -1, 0 or 1 has such a power */
        mpz_pow_ui(left, left, mpz_odd_p(right) ? 1 : 2);
}

static void check_value(const struct expression *expression, const uint64_t *values, int128 result)
{
    mpz_t stack[MAX_OPERATIONS + 1];
    for (size_t i = 0; i < COUNT_OF(stack); i++)
        mpz_init(stack[i]);
    size_t depth = 0;
    for (size_t i = 0; i < expression->operation_count; i++) {
        const struct operation operation = expression->operations[i];
        if (operation.code == PUSH_NUMBER) {
            mpz_set_ui(stack[depth++], operation.operand);
        } else if (operation.code == PUSH_NAME) {
            REQUIRE(operation.operand < expression->name_count);
            mpz_set_ui(stack[depth++], values[operation.operand]);
        } else if (operation.code == NEGATE) {
            REQUIRE(depth >= 1);
            mpz_neg(stack[depth - 1], stack[depth - 1]);
        } else {
            REQUIRE(depth >= 2);
            depth--;
            apply(operation.code, stack[depth - 1], stack[depth]);
        }
    }
    set_wide(stack[1], result);
    REQUIRE(depth == 1 && mpz_cmp(stack[0], stack[1]) == 0);
    for (size_t i = 0; i < COUNT_OF(stack); i++)
        mpz_clear(stack[i]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint64_t values[MAX_EXPRESSION_NAMES] = {7, INT64_MAX, 0, 1, 2, UINT64_MAX, 63};
    const struct text text = {.bytes = (const char *)data, .size = size};
    struct error error = {0};
    struct pool pool = {0};
    struct expression expression;
    int128 result;
    if (!expression_read(&expression, text, &pool, &error))
        REQUIRE(*error.message);
    else if (!expression_evaluate(&expression, values, &result))
        check_value(&expression, values, result);
    pool_clear(&pool);
    return 0;
}
