/* Names as people type them: matching, and suggesting the one that was meant. */
#pragma once

#include "base/buffer.h"

/* True if the two differ only in letter case, spaces, `_`, `-` and what cannot be seen. */
bool name_matches(struct text a, struct text b);

/*
 * True if the two differ only in letter case, in how they are spaced, and in what cannot be seen.
 */
bool name_is_same(struct text a, struct text b);
/* The same for any two names that match. */
uint64_t name_hash(struct text name);

/* The characters that name_matches() compares, as far as 40. */
size_t name_length(struct text name);

/* True if `typed` is `name` but for a slip of the fingers or two. */
bool name_resembles(struct text typed, struct text name);

/* True if they differ only in letter case and in how they are spaced, where * is any text. */
bool name_fits_pattern(struct text name, struct text pattern);

/* Adds a name to a key of several, so that letter case and outer spaces make no difference. */
void name_add_to_key(struct buffer *key, struct text name);
/* True if it fits a pattern with one *, which then stands for a whole number and nothing else. */
bool name_numbers_pattern(struct text name, struct text pattern, uint64_t *number);

enum { MAX_LISTED_NAMES = 13 };

/* Finds the nearest of the names offered to it. Begin with {.typed = ...}. */
struct suggestion {
    const char *typed;
    struct offer {
        const char *name;
        size_t distance;
    } offers[MAX_LISTED_NAMES]; /* the nearest, in the order in which they came */
    size_t count;
    bool has_more;
    char phrase[640];
};

void suggestion_offer(struct suggestion *suggestion, const char *name);

/*
 * "; did you mean PREFIXNAME?" if a name was near, and otherwise all of them, or the nearest few.
 */
const char *suggestion_phrase(struct suggestion *suggestion, const char *prefix);
