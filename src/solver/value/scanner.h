/* Taking the words and numbers of a die or a hand, with any spaces between them. */
#pragma once

#include "base/error.h"

struct scanner {
    struct text rest;
    struct error *error;
};

/* These all pass over spaces first. */
bool scanner_is_at_end(struct scanner *scanner);
bool scanner_sees_digit(struct scanner *scanner);

/* Takes `word`, in either letter case, if it is next. */
bool scanner_take(struct scanner *scanner, const char *word);

/* What a number stands for, and its limit. */
struct quantity {
    const char *name;
    int64_t most;
    const char *most_in_words;
};

bool scanner_take_number(struct scanner *scanner, struct quantity quantity, int64_t *number);

/* A quantity that goes up to MAX_FACE. */
struct quantity quantity_of_faces(const char *name);

/* Says what was wanted, and where. It is always false. */
bool scanner_fail_to_find(struct scanner *scanner, const char *wanted);

/* Puts the text that an error is about before its message. */
void error_add_subject(struct error *error, struct text text);
