/* What the signs, characters and TeX commands in prose mean to someone who looks for a value. */
#pragma once

#include "base/unicode.h"

enum token_kind {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_WORD,
    TOKEN_MATH, /* an operator or a variable, which makes a number beside it part of a formula */
    TOKEN_EQUALS,
    TOKEN_COLON,
    TOKEN_OPEN, /* a round bracket */
    TOKEN_CLOSE,
    TOKEN_PAUSE, /* a comma, an arrow or the like */
    TOKEN_STOP,  /* of a sentence */
    TOKEN_LINE_END,
    TOKEN_MARKUP, /* or a space */
};

/* True for what words are made of, in any script. */
bool character_is_in_words(struct character character);

/* Takes a sign, a TeX command or an HTML tag. One that is not known counts as mathematics. */
enum token_kind symbol_take(struct text *text);
