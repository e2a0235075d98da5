/* A walk through the tokens of a passage, which knows its brackets and the words that lead here. */
#pragma once

#include "marking/prose/lexer.h"

enum { LEADING_WORDS = 4 };

struct cursor {
    struct lexer lexer;
    enum token_kind before;
    struct token here, next;

    size_t depth;       /* of the brackets that are open on this line */
    const char *opened; /* the outermost of them */
    bool is_in_formula; /* that one holds the arguments of a function or an operator */
    bool follows_number, holds_math, holds_remark; /* and these are of it too */

    /* The last words, if only a formula has come since. The n-th is at n modulo their number. */
    struct text words[LEADING_WORDS];
    size_t word_count;
};

void cursor_begin(struct cursor *cursor, struct text passage, bool is_list, bool is_box);
void cursor_advance(struct cursor *cursor);

/* As if that word had just been passed. */
void cursor_add_word(struct cursor *cursor, struct text word);

/* What the words before a number make of it. */
enum lead { LEAD_NONE, LEAD_POINTS, LEAD_DENIES };

enum lead cursor_find_lead(const struct cursor *cursor);

/* In any letter case. The words are in lower case, and end with NULL. */
bool word_is_any(struct text word, const char *const *words);

static inline bool token_is_any(const struct token *token, const char *const *words)
{
    return token->kind == TOKEN_WORD && word_is_any(token->text, words);
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
