/* Expressions in whole numbers and names, with + - * / % ^ and round brackets. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/wide.h"

enum { MAX_OPERATIONS = 256, MAX_EXPRESSION_NAMES = 16 };

/* Beside the signs themselves, which stand for the operations on two values. */
enum { PUSH_NUMBER = 'n', PUSH_NAME = 'v', NEGATE = '~' };

struct operation {
    char code;
    uint64_t operand; /* a number, or an index of the names */
};

/* Its operations come in postfix order. */
struct expression {
    const struct operation *operations;
    size_t operation_count;
    struct text names[MAX_EXPRESSION_NAMES]; /* each once; they are parts of its text */
    size_t name_count;
};

/* A name is whatever stands between signs and is no number. An error tells where the fault is. */
bool expression_read(struct expression *expression, struct text text, struct pool *pool,
                     struct error *error);

bool expression_uses(const struct expression *expression, struct text name);

/* False if the text could only be one number or one name, which may be a path such as seats.-1. */
bool expression_has_operator(struct text text);

/* True if what was typed means the column. With an operator, it must be the column's very text. */
bool expression_means_column(struct text typed, struct text column);

/* True if it is one name, or one plus or minus a number below 10^18, which sets `*offset`. */
bool expression_is_offset(const struct expression *expression, int64_t *offset);
/* Both return NULL, or what is wrong, as in "divides by 0". `values` has one for each name. */
const char *expression_evaluate(const struct expression *expression, const uint64_t *values,
                                int128 *result);

/* `*left` becomes the result. / rounds down, and % is never negative. */
const char *expression_apply(char sign, int128 *left, int128 right);

/* Goes on from an expression's text, to say that its result is out of range. */
void expression_explain(struct buffer *out, int128 result, uint64_t least, uint64_t most);
