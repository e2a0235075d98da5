/* Prose as a row of tokens, with its markup and spaces left out. */
#pragma once

#include "marking/prose/literal.h"
#include "marking/prose/symbols.h"

struct token {
    enum token_kind kind;
    struct text text;
    bool is_glued;          /* a number or a bracket to what is beside it, as in 3n, 3! or f( */
    struct literal literal; /* of a number */
};

/* Set all but the last two. */
struct lexer {
    const char *start;
    struct text rest;
    bool reads_items;     /* a number is only its digits, as in a list */
    bool is_in_box;       /* where a dash is never punctuation */
    enum token_kind last; /* TOKEN_END before the first */
    const char *last_end;
};

struct token lexer_next(struct lexer *lexer);
