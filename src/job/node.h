/* Settings as the user wrote them, in YAML or as flags, before they have a meaning. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/name.h"

enum node_kind { NODE_TEXT, NODE_LIST, NODE_MAP };

struct node {
    enum node_kind kind;
    struct position position;
    const char *text;
    struct node *items; /* in a map, each key is followed by its value */
    size_t count;
};

/* `key` names the setting in the messages of all these. */
bool node_text(const struct node *node, const char *key, const char **text, struct error *error);

/* `choices` ends with NULL. */
bool node_choice(const struct node *node, const char *key, const char *const *choices, int *choice,
                 struct error *error);
bool node_boolean(const struct node *node, const char *key, bool *value, struct error *error);
bool node_whole(const struct node *node, const char *key, uint64_t least, uint64_t most,
                uint64_t *value, struct error *error);

/* Bytes, or a number with K, M, G or T after it. */
bool node_size(const struct node *node, const char *key, uint64_t *bytes, struct error *error);

/* A list that is not empty. A text is taken as the list that its commas make. */
bool node_list(const struct node *node, const char *key, struct pool *pool, struct node *list,
               struct error *error);

/* Checks that `node` is a map whose keys are texts. `example` shows one. */
bool node_map(const struct node *node, const char *key, const char *example, struct error *error);

/*
 * Sets values[i] to what a map has under names[i], or to NULL. `names` ends with NULL. Fails on an
 * unknown or repeated key.
 */
bool node_fields(const struct node *map, const char *const *names, const struct node **values,
                 struct error *error);

/* Fails with the likeliest cure for a key that is no known `what`. */
bool node_fail_as_unknown(const struct node *key, const char *what, struct suggestion *nearest,
                          struct error *error);

/* Follows from the contents alone, and not from their layout or position. */
uint64_t node_hash(const struct node *node, uint64_t seed);
