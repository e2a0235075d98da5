/* The right output for an input. */
#pragma once

#include "tester/harness.h"

/* A real in the text, which a solution need only come near. */
struct keyed_real {
    size_t start, end;
    int answer;
    struct argument arguments[MAX_PARAMETERS]; /* of the query that it answers */
};

/* All zeros is empty. */
struct answer_key {
    struct buffer text;
    ARRAY(struct keyed_real) reals; /* in their order */
    struct pool pool;
};

/* Answers the input's queries, in place of what the key had. */
bool answer_key_make(struct answer_key *key, const struct harness *harness, struct text input,
                     struct error *error);
void answer_key_clear(struct answer_key *key);
