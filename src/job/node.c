#include "job/node.h"

#include <strings.h>

#include "base/name.h"
#include "table/number.h"

bool node_text(const struct node *node, const char *key, const char **text, struct error *error)
{
    if (node->kind != NODE_TEXT)
        return fail_at(error, node->position,
                       "%s takes one value, not a %s; if this is text, put it in quotes", key,
                       node->kind == NODE_LIST ? "list" : "mapping");
    *text = node->text;
    return **text ||
           fail_at(error, node->position, "%s has no value%s", key,
                   node->position.line ? "; a sign such as | or # needs quotes, as in '|'" : "");
}

bool node_choice(const struct node *node, const char *key, const char *const *choices, int *choice,
                 struct error *error)
{
    struct suggestion suggestion = {0};
    if (!node_text(node, key, &suggestion.typed, error))
        return false;
    struct buffer all = {0};
    for (*choice = 0; choices[*choice] && strcasecmp(node->text, choices[*choice]) != 0;
         ++*choice) {
        buffer_format(&all, "%s'%s'", *choice > 0 ? ", " : "", choices[*choice]);
        if (name_resembles(text_of(node->text), text_of(choices[*choice])) && choices[*choice][1])
            suggestion_offer(&suggestion, choices[*choice]);
    }
    const bool found = choices[*choice] ||
                       fail_at(error, node->position, "%s: '%.60s' is not one of %s%s", key,
                               node->text, buffer_string(&all), suggestion_phrase(&suggestion, ""));
    buffer_clear(&all);
    return found;
}

bool node_boolean(const struct node *node, const char *key, bool *value, struct error *error)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int choice;
    if (!node_choice(node, key, words, &choice, error))
        return false;
    *value = choice % 2;
    return true;
}

bool node_whole(const struct node *node, const char *key, uint64_t least, uint64_t most,
                uint64_t *value, struct error *error)
{
    const char *text;
    if (!node_text(node, key, &text, error))
        return false;
    const enum number_status status =
        number_read_whole(text_of(text), (struct number_style){.comma_groups = true}, value);
    if (status == NUMBER_OK && *value >= least && *value <= most)
        return true;
    /* decimal_mark is about the rows, so it cannot cure this. */
    if (status == NUMBER_AMBIGUOUS)
        return fail_at(error, node->position, "%s: %s is ambiguous; write plain digits", key, text);
    struct buffer complaint = {0};
    number_add_complaint(&complaint, text_of(text), status, least, most);
    error_set(error, node->position, "%s: %s", key, buffer_string(&complaint));
    buffer_clear(&complaint);
    return false;
}

bool node_size(const struct node *node, const char *key, uint64_t *bytes, struct error *error)
{
    static const char *const units[][3] = {
        {"", "B", "B"},     {"K", "KB", "KiB"}, {"M", "MB", "MiB"},
        {"G", "GB", "GiB"}, {"T", "TB", "TiB"},
    };
    const char *text;
    if (!node_text(node, key, &text, error))
        return false;
    const char *unit = text + strcspn(text, "BKMGTbkmgt");
    const struct text count = {text, (size_t)(unit - text)};
    if (number_read_whole(count, (struct number_style){0}, bytes) == NUMBER_OK)
        for (size_t power = 0; power < COUNT_OF(units); power++)
            for (size_t spelling = 0; spelling < COUNT_OF(*units); spelling++)
                if (strcasecmp(unit, units[power][spelling]) == 0 &&
                    *bytes <= UINT64_MAX >> 10 * power) {
                    *bytes <<= 10 * power;
                    return true;
                }
    return fail_at(error, node->position, "%s: '%.60s' is not a size such as 64K, 256M or 2G", key,
                   text);
}

static void split_at_commas(const struct node *node, struct pool *pool, struct node *list)
{
    ARRAY(struct node) parts = {0};
    for (const char *rest = node->text;; rest++) {
        const struct text part = {rest, strcspn(rest, ",")};
        ARRAY_PUSH(parts, (struct node){NODE_TEXT, node->position,
                                        pool_adopt(pool, text_duplicate(text_trim(part)))});
        rest += part.size;
        if (!*rest)
            break;
    }
    *list =
        (struct node){NODE_LIST, node->position, NULL, pool_adopt(pool, parts.items), parts.count};
}

bool node_list(const struct node *node, const char *key, struct pool *pool, struct node *list,
               struct error *error)
{
    *list = *node;
    if (node->kind == NODE_TEXT && *node->text)
        split_at_commas(node, pool, list);
    if (list->kind == NODE_MAP)
        return fail_at(error, node->position, "%s takes a list such as [a, b], not a mapping", key);
    return list->count > 0 || fail_at(error, node->position, "%s is empty", key);
}

bool node_map(const struct node *node, const char *key, const char *example, struct error *error)
{
    if (node->kind != NODE_MAP)
        return fail_at(error, node->position, "%s must be a mapping, such as %s", key, example);
    const char *text;
    for (size_t i = 0; i < node->count; i += 2)
        if (!node_text(&node->items[i], "a key", &text, error))
            return false;
    return true;
}

bool node_fail_as_unknown(const struct node *key, const char *what, struct suggestion *nearest,
                          struct error *error)
{
    const char *text = key->text, *advice = suggestion_phrase(nearest, "");
    if (strcmp(text, "<<") == 0)
        advice = "; nothing merges here, so write the keys out";
    else if (strchr(text, ':'))
        advice = "; a colon needs a space after it";
    else if (is_digit(*text))
        advice = "; a list needs brackets, as in [1, 5]";
    else if (strcmp(text, "threads") == 0 || strcmp(text, "memo_limit") == 0)
        advice = "; it belongs at the top of the job";
    return fail_at(error, key->position, "unknown %s '%.60s'%s", what, text, advice);
}

bool node_fields(const struct node *map, const char *const *names, const struct node **values,
                 struct error *error)
{
    for (size_t i = 0; names[i]; i++)
        values[i] = NULL;
    for (const struct node *key = map->items; key && key < map->items + map->count; key += 2) {
        size_t i = 0;
        while (names[i] && strcmp(names[i], key->text) != 0)
            i++;
        if (!names[i]) {
            struct suggestion suggestion = {.typed = key->text};
            for (size_t j = 0; names[j]; j++)
                suggestion_offer(&suggestion, names[j]);
            return node_fail_as_unknown(key, "key", &suggestion, error);
        }
        if (values[i])
            return fail_at(error, key->position, "%s is given twice", names[i]);
        values[i] = key + 1;
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): a job has at most 32 levels */
uint64_t node_hash(const struct node *node, uint64_t seed)
{
    const uint64_t parts[] = {seed, node->kind, node->count,
                              node->text ? text_hash(text_of(node->text)) : 0};
    uint64_t hash = text_hash((struct text){(const char *)parts, sizeof parts});
    for (size_t i = 0; i < node->count; i++)
        hash = node_hash(&node->items[i], hash);
    return hash;
}
