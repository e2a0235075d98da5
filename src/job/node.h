/* Settings as the user wrote them, in YAML or as flags, before they have a meaning. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/name.h"
#include "solver/solver.h"

enum node_kind { NODE_TEXT, NODE_LIST, NODE_MAP };

struct node {
    enum node_kind kind;
    struct position position;
    const char *text;
    struct node *items; /* in a map, each key is followed by its value */
    size_t count;
    bool is_bare;       /* YAML text with no quotes, so that null and << have their meanings */
    bool touches_comma; /* in a list, with no space after the one before it */
    bool may_be_cut;    /* a # that seems to be part of its text began a comment */
    bool is_operand;    /* it was typed as NAME=VALUE, with no flag */
};

/* True for what YAML has for no value, and for a flag's NAME= with nothing after it. */
bool node_is_null(const struct node *node);

/* `key` names the setting in the messages of all these. */
bool node_text(const struct node *node, const char *key, const char **text, struct error *error);

/* The same for text in which a # may well be meant. */
bool node_prose(const struct node *node, const char *key, const char **text, struct error *error);

/* `choices` is as "keep|stop". Sets the index of the one that is made. */
bool node_choice(const struct node *node, const char *key, const char *choices, int *index,
                 struct error *error);
bool node_boolean(const struct node *node, const char *key, bool *value, struct error *error);
bool node_whole(const struct node *node, const char *key, uint64_t least, uint64_t most,
                uint64_t *value, struct error *error);

/* The text of an argument of that kind. */
bool node_argument(const struct node *node, const char *key, const struct argument_kind *kind,
                   struct text *text, struct error *error);

bool node_seconds(const struct node *node, const char *key, bool may_be_zero, double *seconds,
                  struct error *error);

/* Bytes, or a number with K, M, G or T after it. */
bool node_size(const struct node *node, const char *key, uint64_t *bytes, struct error *error);

/* A list that is not empty. A text is taken as the list that its commas outside braces make. */
bool node_list(const struct node *node, const char *key, struct pool *pool, struct node *list,
               struct error *error);

/* Checks that `node` is a map whose keys are texts. `example` shows one. */
bool node_map(const struct node *node, const char *key, const char *example, struct error *error);

/* Fails if a map has a key twice, or one that name_at() does not give before it gives NULL. */
bool node_check_keys(const struct node *map, const char *(*name_at)(size_t), struct error *error);

/* The items of a list, or else the node itself as the only one. */
struct nodes {
    const struct node *at;
    size_t count;
};

static inline struct nodes node_items(const struct node *node)
{
    if (node->kind == NODE_LIST)
        return (struct nodes){.at = node->items, .count = node->count};
    return (struct nodes){.at = node, .count = 1};
}

/* What a map has under `key`, or NULL. */
struct node *node_find(const struct node *map, const char *key);

/* Fails with the likeliest cure for a key that is no known `what`. */
bool node_fail_as_unknown(const struct node *key, const char *what, struct suggestion *nearest,
                          struct error *error);

/* Follows from the contents alone, and not from their layout or position. */
uint64_t node_hash(const struct node *node, uint64_t seed);
