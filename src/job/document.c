/* This reads libyaml's events: its own loader takes half a minute over deep nesting. */
#include "job/document.h"

#include <stdlib.h>

#include "base/map.h"
#include "base/unicode.h"
#include "job/advice.h"

enum { MAX_DEPTH = 32, MAX_EXPANDED_SIZE = 16 << 20 };

/* A node, and how large it would be with its aliases written out. */
struct measured {
    struct node node;
    size_t size, depth;
};

/* A list or map whose end has not come yet. */
struct open_node {
    struct measured measured;
    ARRAY(struct node) items;
    const char *anchor;
};

struct builder {
    struct text yaml;
    struct pool *pool;
    struct open_node stack[MAX_DEPTH + 1]; /* the first holds the documents */
    size_t depth;
    struct map anchors; /* to indices of `anchored` */
    ARRAY(struct measured) anchored;
    size_t counted_characters, counted_size; /* of the text, by text_at_mark() */
};

static bool fail_on_depth(struct position position, struct error *error)
{
    return fail_at(error, position, "the job is nested deeper than the limit of 32 levels");
}

static bool add(struct builder *builder, struct measured child, const char *anchor,
                struct error *error)
{
    struct open_node *parent = &builder->stack[builder->depth];
    ARRAY_PUSH(parent->items, child.node); /* NOLINT(*.NullDereference): an empty array is full */
    parent->measured.size += child.size;
    parent->measured.depth = MAX(parent->measured.depth, child.depth + 1);
    if (anchor) {
        map_put(&builder->anchors, text_of(anchor), builder->anchored.count);
        ARRAY_PUSH(builder->anchored, child);
    }
    if (builder->depth + child.depth > MAX_DEPTH)
        return fail_on_depth(child.node.position, error);
    if (parent->measured.size > MAX_EXPANDED_SIZE)
        return fail_at(error, child.node.position,
                       "aliases expand the job past the limit of 16 MiB");
    return true;
}

/* What follows a mark, which counts characters. Marks must come in their order. */
static struct text text_at_mark(struct builder *builder, yaml_mark_t mark)
{
    struct text rest = text_from(builder->yaml, builder->counted_size);
    if (builder->counted_size == 0)
        text_take(&rest, BYTE_ORDER_MARK);
    for (; builder->counted_characters < mark.index && rest.size > 0; builder->counted_characters++)
        rest = text_from(rest, character_at(rest).size);
    builder->counted_size = builder->yaml.size - rest.size;
    return rest;
}

static bool touches_comma(struct builder *builder, const yaml_event_t *event)
{
    const struct text rest = text_at_mark(builder, event->start_mark);
    return text_ends_with(text_between(builder->yaml.bytes, rest.bytes), TEXT(","));
}

/* A true comment has a space after its #, and two before it unless a sentence has ended. */
static bool may_be_cut(struct builder *builder, const yaml_event_t *event, struct text text)
{
    struct text rest = text_at_mark(builder, event->end_mark);
    size_t spaces = 0;
    while (text_take(&rest, TEXT(" ")))
        spaces++;
    if (!event->data.scalar.plain_implicit || text.size == 0 || !text_take(&rest, TEXT("#")))
        return false;
    const bool ends_sentence = text_has(TEXT(".!?}"), text.bytes[text.size - 1]);
    return !text_starts_with(rest, TEXT(" ")) || (spaces == 1 && !ends_sentence);
}

static bool add_scalar(struct builder *builder, const yaml_event_t *event, struct error *error)
{
    const struct text text = {.bytes = (const char *)event->data.scalar.value,
                              .size = event->data.scalar.length};
    const struct position position = position_of(event->start_mark);
    if (memchr(text.bytes, '\0', text.size))
        return fail_at(error, position, "a value may not hold a NUL");
    struct node node = {.kind = NODE_TEXT,
                        .position = position,
                        .text = pool_adopt(builder->pool, text_duplicate(text)),
                        .is_bare = event->data.scalar.plain_implicit};
    node.touches_comma = touches_comma(builder, event);
    node.may_be_cut = may_be_cut(builder, event, text);
    return add(builder, (struct measured){.node = node, .size = text.size + 1, .depth = 0},
               (const char *)event->data.scalar.anchor, error);
}

static bool add_alias(struct builder *builder, const yaml_event_t *event, struct error *error)
{
    /* An anchor counts only once its node has ended, so there can be no cycle. */
    const char *name = (const char *)event->data.alias.anchor;
    const uint64_t *index = map_find(&builder->anchors, text_of(name));
    if (!index || !builder->anchored.items)
        return fail_at(error, position_of(event->start_mark),
                       "*%.60s refers to no anchor; if it is a glob, put it in quotes", name);
    return add(builder, builder->anchored.items[*index], NULL, error);
}

static bool open_collection(struct builder *builder, enum node_kind kind, yaml_mark_t mark,
                            const yaml_char_t *anchor, struct error *error)
{
    if (builder->depth == MAX_DEPTH)
        return fail_on_depth(position_of(mark), error);
    builder->depth++;
    struct open_node *open = &builder->stack[builder->depth];
    const struct node node = {.kind = kind, .position = position_of(mark)};
    *open = (struct open_node){.measured = {.node = node, .size = 1, .depth = 1}};
    if (anchor)
        open->anchor = pool_adopt(builder->pool, string_duplicate((const char *)anchor));
    return true;
}

static bool is_merge_key(const struct node *key)
{
    return key->is_bare && strcmp(key->text, "<<") == 0;
}

struct merged_map {
    ARRAY(struct node) items;
    struct map borrowed; /* for each key: its place if it is a merged one, or else OWN_KEY */
};

#define OWN_KEY UINT64_MAX

/* A map's own key takes the place of a merged one. Among merged ones, the first stays. */
static void merge_entry(struct merged_map *map, const struct node *entry, bool is_own)
{
    const struct text key = text_of(entry->text ? entry->text : "");
    const uint64_t *known = map_find(&map->borrowed, key);
    if (known && !is_own)
        return;
    if (known && *known != OWN_KEY) {
        memcpy(&map->items.items[*known], entry, 2 * sizeof *entry);
    } else {
        ARRAY_PUSH(map->items, entry[0]);
        ARRAY_PUSH(map->items, entry[1]);
    }
    map_put(&map->borrowed, key, is_own ? OWN_KEY : map->items.count - 2);
}

/* `key` is <<, and its value is a map or a list of them. */
static bool merge_sources(struct merged_map *merged, const struct node *key, struct error *error)
{
    const struct nodes sources = node_items(key + 1);
    for (size_t i = 0; i < sources.count; i++) {
        const struct node *source = &sources.at[i];
        if (source->kind != NODE_MAP)
            return fail_at(error, key->position,
                           "<< merges a mapping, or a list of them, as in <<: *common");
        for (size_t j = 0; j < source->count; j += 2)
            merge_entry(merged, &source->items[j], false);
    }
    return true;
}

/* Replaces each << by the entries that it stands for. */
static bool merge(struct node *map, struct pool *pool, struct error *error)
{
    struct merged_map merged = {0};
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < map->count; i += 2) {
        const struct node *key = &map->items[i];
        if (is_merge_key(key))
            is_valid = merge_sources(&merged, key, error);
        else
            merge_entry(&merged, key, true);
    }
    map_clear(&merged.borrowed);
    map->items = pool_adopt(pool, merged.items.items);
    map->count = merged.items.count;
    return is_valid;
}

static bool close_collection(struct builder *builder, struct error *error)
{
    struct open_node *open = &builder->stack[builder->depth];
    builder->depth--;
    struct node *node = &open->measured.node;
    node->items = pool_adopt(builder->pool, open->items.items);
    node->count = open->items.count;
    if (node->kind == NODE_MAP && !merge(node, builder->pool, error))
        return false;
    return add(builder, open->measured, open->anchor, error);
}

static bool handle(struct builder *builder, const yaml_event_t *event, struct error *error)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_scalar(builder, event, error);
    case YAML_ALIAS_EVENT:
        return add_alias(builder, event, error);
    case YAML_SEQUENCE_START_EVENT:
        return open_collection(builder, NODE_LIST, event->start_mark,
                               event->data.sequence_start.anchor, error);
    case YAML_MAPPING_START_EVENT:
        return open_collection(builder, NODE_MAP, event->start_mark,
                               event->data.mapping_start.anchor, error);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_collection(builder, error);
    case YAML_DOCUMENT_START_EVENT:
        if (builder->stack[0].items.count != 0)
            return fail_at(error, position_of(event->start_mark),
                           "a second document begins here, and a job is one; remove the ---");
        return true;
    default:
        return true;
    }
}

static bool build(struct builder *builder, yaml_parser_t *parser, struct error *error)
{
    bool ended = false;
    while (!ended) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return fail_on_syntax(builder->yaml, parser, error);
        const bool handled = handle(builder, &event, error);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        if (!handled)
            return false;
    }
    return true;
}

bool document_parse(struct text yaml, struct pool *pool, struct node *root, struct error *error)
{
    const struct position start = {.line = 1, .column = 1};
    if (yaml.size > MAX_DOCUMENT_SIZE)
        return fail_at(error, start, "the job is larger than the limit of 1 MiB");
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        memory_give_up();
    yaml_parser_set_input_string(&parser, (const unsigned char *)yaml.bytes, yaml.size);

    struct builder builder = {.yaml = yaml, .pool = pool};
    const bool built = build(&builder, &parser, error);
    const struct node *document = builder.stack[0].items.items;
    *root = document ? *document : (struct node){.kind = NODE_MAP, .position = start};

    for (size_t i = 0; i <= builder.depth; i++)
        free(builder.stack[i].items.items);
    free(builder.anchored.items);
    map_clear(&builder.anchors);
    yaml_parser_delete(&parser);
    return built;
}
