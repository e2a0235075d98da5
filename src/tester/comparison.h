/* Comparing a solution's output with the answer key, word by word. */
#pragma once

#include "tester/answer_key.h"
#include "tester/harness.h"

/* The first byte that differs within a wrong word, in each text. */
struct difference {
    size_t wanted, found;
};

/* Reals need only be within the tolerance. The error tells of the first word that differs. */
bool compare_with_key(const struct answer_key *key, struct text found,
                      const struct harness *harness, struct difference *difference,
                      struct error *error);
