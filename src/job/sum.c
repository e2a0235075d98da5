#include "job/sum.h"

#include "base/name.h"
#include "io/expression.h"

enum { MAX_MULTIPLE = 1000 };

/* 2^64 - 2^63 - 1 is a value, so a number in a sum may be somewhat larger than one. */
#define MAX_NUMBER ((int128)1 << 76)

bool sum_is_constant(const struct linear *sum)
{
    for (size_t i = 0; i < MAX_AXES; i++)
        if (sum->factors[i] != 0)
            return false;
    return true;
}

static bool find_key(struct text name, struct cells keys, struct linear *sum, struct error *error)
{
    for (size_t i = 0; i < keys.count; i++) {
        if (keys.at[i].size > 0 && name_matches(name, keys.at[i])) {
            sum->factors[i] = 1;
            return true;
        }
    }
    return fail(error, "'%.*s' is neither a number nor an earlier key",
                TEXT_FORMAT(text_clip(name, 60)));
}

/* Works out `left` and `right`, one part at a time, into `left`. */
static const char *apply_to_parts(char sign, struct linear *left, const struct linear *right)
{
    for (size_t i = 0; i < MAX_AXES; i++) {
        int128 factor = left->factors[i];
        const char *fault =
            expression_apply(sign, &factor, sign == '*' ? right->constant : right->factors[i]);
        if (fault || factor > MAX_MULTIPLE || factor < -MAX_MULTIPLE)
            return "takes a key over 1,000 times";
        left->factors[i] = (int32_t)factor;
    }
    return expression_apply(sign, &left->constant, right->constant);
}

static const char *apply(char sign, struct linear *left, struct linear right)
{
    if (sum_is_constant(left) && sum_is_constant(&right))
        return expression_apply(sign, &left->constant, right.constant);
    if (sign == '*' && sum_is_constant(left)) {
        const struct linear number = *left;
        *left = right;
        right = number;
    }
    const bool stays_a_sum = sign == '+' || sign == '-' || (sign == '*' && sum_is_constant(&right));
    if (!stays_a_sum)
        return "does more to a key than add it or multiply it by a number, as only columns can";
    return apply_to_parts(sign, left, &right);
}

/* The result is left at the bottom of the stack. */
static bool evaluate(const struct expression *expression, struct cells keys, struct linear *stack,
                     struct error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < expression->operation_count; i++) {
        const struct operation operation = expression->operations[i];
        const char *fault = NULL;
        if (operation.code == PUSH_NUMBER) {
            stack[count++] = (struct linear){.constant = operation.operand};
        } else if (operation.code == PUSH_NAME) {
            stack[count++] = (struct linear){0};
            if (!find_key(expression->names[operation.operand], keys, &stack[count - 1], error))
                return false;
        } else if (operation.code == NEGATE) {
            fault = apply('*', &stack[count - 1], (struct linear){.constant = -1});
        } else {
            count--;
            fault = apply(operation.code, &stack[count - 1], stack[count]);
        }
        if (fault)
            return fail(error, "it %s", fault);
    }
    if (stack->constant > MAX_NUMBER || stack->constant < -MAX_NUMBER)
        return fail(error, "it overflows");
    return true;
}

bool sum_read(struct text text, struct cells keys, struct linear *sum, struct error *error)
{
    struct pool pool = {0};
    struct expression expression;
    bool is_read = expression_read(&expression, text, &pool, error);
    if (is_read) {
        struct linear *stack = pool_zeroed(&pool, expression.operation_count, sizeof *stack);
        is_read = evaluate(&expression, keys, stack, error);
        *sum = *stack;
    }
    pool_clear(&pool);
    return is_read;
}
