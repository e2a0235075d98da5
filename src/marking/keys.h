/* The columns that tell which question a row is, or replies to. */
#pragma once

#include "binding/matcher.h"

/* Any may be NOT_FOUND. */
struct key_columns {
    int id, set;
    int asks; /* of a question */
};

/* Gives the columns keys that are not found yet. */
struct key_columns *keys_attach(struct columns *columns);
struct key_columns *keys_of(const struct columns *columns);

/* This attaches them. */
void keys_match_of_questions(const struct settings *settings, struct matcher *matcher);

/* For those that are attached, and that a form has not found already. */
void keys_match_of_replies(const struct settings *settings, bool names_set,
                           struct matcher *matcher);

/* What the task calls the set's column in this header. */
struct text keys_name_set(const struct settings *settings, const struct columns *columns);
