#include "job/node.h"

#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "base/name.h"
#include "base/whole.h"
#include "io/real.h"

enum { MAX_SECONDS = 1000000000 };

bool node_is_null(const struct node *node)
{
    if (node->kind != NODE_TEXT)
        return false;
    const bool is_null_word = strcmp(node->text, "~") == 0 || strcasecmp(node->text, "null") == 0;
    return !*node->text || (node->is_bare && is_null_word);
}

bool node_text(const struct node *node, const char *key, const char **text, struct error *error)
{
    if (node->kind != NODE_TEXT)
        return fail_at(error, node->position,
                       "%s takes one value, not a %s; if this is text, put it in quotes", key,
                       node->kind == NODE_LIST ? "list" : "mapping");
    *text = node->text;
    if (**text)
        return true;
    const bool is_yaml = node->position.line > 0;
    return fail_at(error, node->position, "%s has no value%s", key,
                   is_yaml ? "; a sign such as | or # needs quotes, as in '|'" : "");
}

bool node_prose(const struct node *node, const char *key, const char **text, struct error *error)
{
    if (!node_text(node, key, text, error))
        return false;
    if (node->may_be_cut)
        return fail_at(error, node->position,
                       "a # began a comment, and cut the %s after '%.60s'; put single quotes "
                       "around all that is its text",
                       key, *text);
    return true;
}

static bool fail_on_choice(const struct node *node, const char *key, struct text choices,
                           struct error *error)
{
    struct buffer all = {0};
    struct text nearest = TEXT("");
    while (choices.size > 0) {
        const struct text choice = text_take_until(&choices, '|');
        buffer_format(&all, "%s'%.*s'", all.size > 0 ? ", " : "", TEXT_FORMAT(choice));
        if (choice.size > 1 && name_resembles(text_of(node->text), choice))
            nearest = choice;
    }
    if (nearest.size > 0)
        buffer_format(&all, "; did you mean %.*s?", TEXT_FORMAT(nearest));
    error_set(error, node->position, "%s: '%.60s' is not one of %s", key, node->text,
              buffer_string(&all));
    buffer_clear(&all);
    return false;
}

bool node_choice(const struct node *node, const char *key, const char *choices, int *index,
                 struct error *error)
{
    const char *typed;
    if (!node_text(node, key, &typed, error))
        return false;
    struct text rest = text_of(choices);
    for (int i = 0; rest.size > 0; i++) {
        const struct text choice = text_take_until(&rest, '|');
        if (strlen(typed) == choice.size && strncasecmp(typed, choice.bytes, choice.size) == 0) {
            *index = i;
            return true;
        }
    }
    return fail_on_choice(node, key, text_of(choices), error);
}

bool node_boolean(const struct node *node, const char *key, bool *value, struct error *error)
{
    int choice = 0;
    if (!node_choice(node, key, "false|true|no|yes|off|on", &choice, error))
        return false;
    *value = choice % 2 == 1;
    return true;
}

bool node_whole(const struct node *node, const char *key, uint64_t least, uint64_t most,
                uint64_t *value, struct error *error)
{
    const char *text;
    if (!node_text(node, key, &text, error))
        return false;
    const enum whole_status status = whole_read(
        text_of(text), (struct number_style){.comma_groups = true, .is_setting = true}, value);
    if (status == WHOLE_OK && *value >= least && *value <= most)
        return true;
    /* decimal_mark is about the rows, so it cannot cure this. */
    if (status == WHOLE_AMBIGUOUS)
        return fail_at(error, node->position, "%s: %s is ambiguous; write plain digits", key, text);
    struct buffer reason = {0};
    whole_explain(&reason, text_of(text), status, least, most);
    error_set(error, node->position, "%s: %s", key, buffer_string(&reason));
    buffer_clear(&reason);
    return false;
}

bool node_argument(const struct node *node, const char *key, const struct argument_kind *kind,
                   struct text *text, struct error *error)
{
    const char *typed;
    if (!node_text(node, key, &typed, error))
        return false;
    *text = text_of(typed);
    struct error cause;
    if (!kind->check(*text, &cause))
        return fail_at(error, node->position, "%s: %.900s", key, cause.message);
    return true;
}

bool node_seconds(const struct node *node, const char *key, bool may_be_zero, double *seconds,
                  struct error *error)
{
    const char *text;
    if (!node_text(node, key, &text, error))
        return false;
    mpq_t exact;
    mpq_init(exact);
    const bool is_number = real_read(text_of(text), 0, exact) && mpq_sgn(exact) >= 0 &&
                           mpq_cmp_ui(exact, MAX_SECONDS, 1) <= 0;
    *seconds = is_number ? mpq_get_d(exact) : 0;
    mpq_clear(exact);
    if (is_number && (may_be_zero || *seconds > 0))
        return true;
    return fail_at(error, node->position, "%s: '%.60s' is not a number of seconds%s", key, text,
                   may_be_zero ? "" : " above 0");
}

/* The power of 1024 that a unit stands for, or NOT_FOUND. */
static int find_unit(const char *unit)
{
    static const char *const units[][3] = {
        {"", "B", "B"},     {"K", "KB", "KiB"}, {"M", "MB", "MiB"},
        {"G", "GB", "GiB"}, {"T", "TB", "TiB"},
    };
    for (int power = 0; power < (int)COUNT_OF(units); power++)
        for (size_t spelling = 0; spelling < COUNT_OF(*units); spelling++)
            if (strcasecmp(unit, units[power][spelling]) == 0)
                return power;
    return NOT_FOUND;
}

static bool parse_size(const char *text, uint64_t *bytes)
{
    const char *unit = text + strcspn(text, "BKMGTbkmgt");
    const int power = find_unit(unit);
    uint64_t count;
    if (power == NOT_FOUND ||
        whole_read(text_between(text, unit), SETTING_STYLE, &count) != WHOLE_OK)
        return false;
    const int shift = 10 * power;
    *bytes = count << shift;
    return count <= UINT64_MAX >> shift;
}

bool node_size(const struct node *node, const char *key, uint64_t *bytes, struct error *error)
{
    const char *text;
    if (!node_text(node, key, &text, error))
        return false;
    if (!parse_size(text, bytes))
        return fail_at(error, node->position, "%s: '%.60s' is not a size such as 64K, 256M or 2G",
                       key, text);
    return true;
}

/* The first comma that is not between braces, or else the end. */
static const char *find_comma(const char *text)
{
    while (*text && *text != ',') {
        const char *close = *text == '{' ? strchr(text, '}') : NULL;
        text = close ? close + 1 : text + 1;
    }
    return text;
}

static void split_at_commas(const struct node *node, struct pool *pool, struct node *list)
{
    ARRAY(struct node) parts = {0};
    const char *start = node->text;
    for (;;) {
        const char *end = find_comma(start);
        const char *part = pool_adopt(pool, text_duplicate(text_trim(text_between(start, end))));
        ARRAY_PUSH(parts, (struct node){.kind = NODE_TEXT,
                                        .position = node->position,
                                        .text = part,
                                        .touches_comma = *start != ' '});
        if (!*end)
            break;
        start = end + 1;
    }
    *list = (struct node){.kind = NODE_LIST,
                          .position = node->position,
                          .items = pool_adopt(pool, parts.items),
                          .count = parts.count};
}

bool node_list(const struct node *node, const char *key, struct pool *pool, struct node *list,
               struct error *error)
{
    *list = *node;
    if (node->kind == NODE_TEXT && *node->text)
        split_at_commas(node, pool, list);
    if (list->kind == NODE_MAP)
        return fail_at(error, node->position, "%s takes a list such as [a, b], not a mapping", key);
    if (list->count == 0)
        return fail_at(error, node->position, "%s is empty", key);
    return true;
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
    const char *text = key->text;
    const char *advice = suggestion_phrase(nearest, "");
    if (strchr(text, ':'))
        advice = "; a colon needs a space after it";
    else if (is_digit(*text))
        advice = "; a list needs brackets, as in [1, 5]";
    else if (strcmp(text, "threads") == 0 || strcmp(text, "memo_limit") == 0)
        advice = "; it belongs at the top of the job";
    return fail_at(error, key->position, "unknown %s '%.60s'%s", what, text, advice);
}

static bool check_key(const struct node *key, const char *(*name_at)(size_t), struct error *error)
{
    for (size_t i = 0; name_at(i); i++)
        if (strcmp(name_at(i), key->text) == 0)
            return true;
    struct suggestion suggestion = {.typed = key->text};
    for (size_t i = 0; name_at(i); i++)
        suggestion_offer(&suggestion, name_at(i));
    return node_fail_as_unknown(key, "key", &suggestion, error);
}

bool node_check_keys(const struct node *map, const char *(*name_at)(size_t), struct error *error)
{
    for (size_t i = 0; i < map->count; i += 2) {
        const struct node *key = &map->items[i];
        if (!check_key(key, name_at, error))
            return false;
        const bool is_first = node_find(map, key->text) == key + 1;
        if (!is_first)
            return fail_at(error, key->position, "%s is given twice", key->text);
    }
    return true;
}

struct node *node_find(const struct node *map, const char *key)
{
    for (size_t i = 0; i < map->count; i += 2)
        if (strcmp(map->items[i].text, key) == 0)
            return &map->items[i + 1];
    return NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): a job has at most 32 levels */
uint64_t node_hash(const struct node *node, uint64_t seed)
{
    const uint64_t parts[] = {seed, node->kind, node->count,
                              node->text ? text_hash(text_of(node->text)) : 0};
    uint64_t hash = text_hash(BYTES_OF(parts));
    for (size_t i = 0; i < node->count; i++)
        hash = node_hash(&node->items[i], hash);
    return hash;
}
