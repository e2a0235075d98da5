#include "io/expression.h"

#include <inttypes.h>

#include "base/name.h"
#include "base/unicode.h"
#include "base/whole.h"

#define SIGNS "+-*/%^()"

enum { MAX_DEPTH = 32 };

/* No value is further from 0, so that no sum of two overflows. */
#define MAX_VALUE (((int128)1 << 126) - 1)

/* Added to any 19 digits, it still fits in 64 bits. */
#define MAX_OFFSET UINT64_C(1000000000000000000)

struct parser {
    struct text whole, rest;
    struct expression *expression;
    ARRAY(struct operation) operations;
    int depth;
    struct error *error;
};

static bool fail_to_find(const struct parser *parser, const char *wanted)
{
    if (parser->rest.size == 0)
        return fail(parser->error, "wanted %s at its end", wanted);
    size_t place = 1;
    for (const char *c = parser->whole.bytes; c < parser->rest.bytes; c++)
        if (!is_continuation_byte(*c))
            place++;
    return fail(parser->error, "wanted %s at character %zu", wanted, place);
}

/* Takes the next sign and returns it, if it is one of those. Otherwise it returns 0. */
static char take_sign(struct parser *parser, const char *signs)
{
    parser->rest = text_trim_start(parser->rest);
    if (parser->rest.size == 0 || !text_has(text_of(signs), *parser->rest.bytes))
        return 0;
    const char sign = *parser->rest.bytes;
    parser->rest = text_from(parser->rest, 1);
    return sign;
}

static bool emit(struct parser *parser, char code, uint64_t operand)
{
    if (parser->operations.count == MAX_OPERATIONS)
        return fail(parser->error, "it is past the limit of 256 numbers, names and signs");
    ARRAY_PUSH(parser->operations, (struct operation){.code = code, .operand = operand});
    return true;
}

/* The sign in 1e+9 is part of its number, and that in seats.-1 is part of its path. */
static bool continues_word(struct text word, char sign)
{
    if (sign == '-' && text_ends_with(word, TEXT(".")))
        return !is_digit(*word.bytes);
    const bool ends_in_exponent = word.size >= 2 && to_lower(word.bytes[word.size - 1]) == 'e' &&
                                  is_digit(word.bytes[word.size - 2]);
    return (sign == '+' || sign == '-') && ends_in_exponent && is_digit(*word.bytes);
}

/* The size of the number or the name that the text begins with. */
static size_t measure_word(struct text text)
{
    size_t size = 0;
    while (size < text.size && (!text_has(TEXT(SIGNS), text.bytes[size]) ||
                                continues_word(text_before(text, size), text.bytes[size])))
        size++;
    return size;
}

static struct text take_word(struct parser *parser)
{
    const struct text word = text_before(parser->rest, measure_word(parser->rest));
    parser->rest = text_from(parser->rest, word.size);
    return text_trim(word);
}

static bool emit_name(struct parser *parser, struct text name)
{
    struct expression *expression = parser->expression;
    size_t index = 0;
    while (index < expression->name_count && !text_equal(expression->names[index], name))
        index++;
    if (index == MAX_EXPRESSION_NAMES)
        return fail(parser->error, "it is past the limit of 16 names");
    expression->names[index] = name;
    expression->name_count = MAX(expression->name_count, index + 1);
    return emit(parser, PUSH_NAME, index);
}

static bool read_word(struct parser *parser)
{
    const struct text before = parser->rest;
    const struct text word = take_word(parser);
    uint64_t number;
    const enum whole_status status = whole_read(word, SETTING_STYLE, &number);
    if (status == WHOLE_OK)
        return emit(parser, PUSH_NUMBER, number);
    if (status == WHOLE_MALFORMED)
        return emit_name(parser, word);
    parser->rest = before;
    return fail_to_find(parser,
                        status == WHOLE_EMPTY ? "a number or a name" : "a whole number below 2^64");
}

/* NOLINTBEGIN(misc-no-recursion): the depth has a limit */
static bool read_sum(struct parser *parser);
static bool read_signed(struct parser *parser);

static bool read_power(struct parser *parser)
{
    if (take_sign(parser, "(")) {
        if (!read_sum(parser))
            return false;
        if (!take_sign(parser, ")"))
            return fail_to_find(parser, "')'");
    } else if (!read_word(parser)) {
        return false;
    }
    if (!take_sign(parser, "^"))
        return true;
    return read_signed(parser) && emit(parser, '^', 0);
}

static bool read_signed(struct parser *parser)
{
    if (parser->depth == MAX_DEPTH)
        return fail(parser->error, "it is past the limit of 32 levels");
    parser->depth++;
    const char sign = take_sign(parser, "+-");
    bool is_read = sign ? read_signed(parser) : read_power(parser);
    if (is_read && sign == '-')
        is_read = emit(parser, NEGATE, 0);
    parser->depth--;
    return is_read;
}

/* Some parts, with any of the signs between each two. */
static bool read_chain(struct parser *parser, const char *signs, bool (*read_part)(struct parser *))
{
    if (!read_part(parser))
        return false;
    for (char sign = take_sign(parser, signs); sign; sign = take_sign(parser, signs))
        if (!read_part(parser) || !emit(parser, sign, 0))
            return false;
    return true;
}

static bool read_product(struct parser *parser)
{
    return read_chain(parser, "*/%", read_signed);
}

static bool read_sum(struct parser *parser)
{
    return read_chain(parser, "+-", read_product);
}

/* NOLINTEND(misc-no-recursion) */

bool expression_read(struct expression *expression, struct text text, struct pool *pool,
                     struct error *error)
{
    *expression = (struct expression){0};
    struct parser parser = {.whole = text, .rest = text, .expression = expression, .error = error};
    bool is_read = read_sum(&parser);
    if (is_read && parser.rest.size > 0)
        is_read = fail_to_find(&parser, "one of + - * / % ^");
    expression->operations = pool_adopt(pool, parser.operations.items);
    expression->operation_count = parser.operations.count;
    return is_read;
}

bool expression_uses(const struct expression *expression, struct text name)
{
    for (size_t i = 0; i < expression->name_count; i++)
        if (name_matches(name, expression->names[i]))
            return true;
    return false;
}

bool expression_has_operator(struct text text)
{
    return measure_word(text) < text.size;
}

bool expression_means_column(struct text typed, struct text column)
{
    if (!name_matches(typed, column))
        return false;
    return !expression_has_operator(typed) || name_is_same(typed, column);
}

bool expression_is_offset(const struct expression *expression, int64_t *offset)
{
    const struct operation *operations = expression->operations;
    *offset = 0;
    if (operations[0].code != PUSH_NAME)
        return false;
    if (expression->operation_count == 1)
        return true;
    if (expression->operation_count != 3 || operations[1].code != PUSH_NUMBER)
        return false;
    const uint64_t number = operations[1].operand;
    const char sign = operations[2].code;
    if (number >= MAX_OFFSET || (sign != '+' && sign != '-'))
        return false;
    *offset = sign == '+' ? (int64_t)number : -(int64_t)number;
    return true;
}

static int128 magnitude_of(int128 value)
{
    return value < 0 ? -value : value;
}

static const char *multiply(int128 *left, int128 right)
{
    if (right != 0 && magnitude_of(*left) > MAX_VALUE / magnitude_of(right))
        return "overflows";
    *left *= right;
    return NULL;
}

static const char *divide(char sign, int128 *left, int128 right)
{
    if (right == 0)
        return "divides by 0";
    const int128 remainder = *left % right;
    if (sign == '%') {
        *left = remainder < 0 ? remainder + magnitude_of(right) : remainder;
        return NULL;
    }
    const bool was_rounded_up = remainder != 0 && (remainder < 0) != (right < 0);
    *left = *left / right - (was_rounded_up ? 1 : 0);
    return NULL;
}

static const char *raise_to(int128 *left, int128 exponent)
{
    if (exponent < 0)
        return "has an exponent below 0";
    const int128 base = *left;
    /* Any other base overflows before this. For 0, 1 and -1, only the parity counts. */
    const int128 most_needed = 128 + exponent % 2;
    *left = 1;
    for (int128 i = 0; i < MIN(exponent, most_needed); i++) {
        const char *fault = multiply(left, base);
        if (fault)
            return fault;
    }
    return NULL;
}

const char *expression_apply(char sign, int128 *left, int128 right)
{
    switch (sign) {
    case '+':
    case '-':
        *left += sign == '+' ? right : -right;
        return magnitude_of(*left) > MAX_VALUE ? "overflows" : NULL;
    case '*':
        return multiply(left, right);
    case '^':
        return raise_to(left, right);
    default:
        return divide(sign, left, right);
    }
}

const char *expression_evaluate(const struct expression *expression, const uint64_t *values,
                                int128 *result)
{
    /* Each level holds a sum, a product and a base at most. */
    int128 stack[3 * MAX_DEPTH + 1] = {0};
    int128 *top = stack;
    for (size_t i = 0; i < expression->operation_count; i++) {
        const struct operation operation = expression->operations[i];
        if (operation.code == PUSH_NUMBER || operation.code == PUSH_NAME) {
            top++;
            *top = operation.code == PUSH_NAME ? values[operation.operand] : operation.operand;
        } else if (operation.code == NEGATE) {
            *top = -*top;
        } else {
            top--;
            const char *fault = expression_apply(operation.code, top, top[1]);
            if (fault)
                return fault;
        }
    }
    *result = *top;
    return NULL;
}

void expression_explain(struct buffer *out, int128 result, uint64_t least, uint64_t most)
{
    buffer_add_string(out, " is ");
    buffer_add_signed(out, result);
    buffer_format(out, ", which is out of range, %" PRIu64 " to %" PRIu64, least, most);
}
