#include "io/jsonl/object.h"

#include <stdlib.h>
#include <yajl/yajl_parse.h>

#include "io/jsonl/mask.h"

/* yajl points into what it parses, unless it had escapes to undo. */
static struct text keep(struct object_parser *parser, const void *bytes, size_t size)
{
    const uintptr_t offset = (uintptr_t)bytes - (uintptr_t)parser->parsed;
    if (offset <= parser->line.size)
        return text_before(text_from(parser->line, offset), size);
    const char *copy = memcpy(parser->copies, bytes, size);
    parser->copies += size;
    return (struct text){.bytes = copy, .size = size};
}

static int end_value(struct object_parser *parser, struct text value, enum cell_type type)
{
    if (parser->depth == 0) {
        parser->is_whole = type == CELL_JSON && value.size == parser->line.size;
        return parser->is_whole;
    }
    if (parser->depth == 1) {
        struct member *member = &parser->members.items[parser->members.count - 1];
        member->value = value;
        member->type = type;
    }
    if (parser->has_paths)
        trails_end_value(&parser->trails, value, type);
    if (parser->batch_result)
        batch_result_end_value(parser->batch_result, value, type);
    return true;
}

static int add_value(struct object_parser *parser, struct text value, enum cell_type type)
{
    if (parser->has_paths)
        trails_begin_value(&parser->trails);
    return end_value(parser, value, type);
}

/* What yajl has just passed. Unlike a literal, it has room after it for a whole word. */
static struct text last_passed(const struct object_parser *parser, size_t size)
{
    const char *end = parser->line.bytes + yajl_get_bytes_consumed(parser->handle);
    return text_between(end - size, end);
}

static int on_null(void *parser)
{
    return add_value(parser, last_passed(parser, 0), CELL_TEXT);
}

static int on_boolean(void *parser, int value)
{
    const size_t size = strlen(value ? "true" : "false");
    return add_value(parser, last_passed(parser, size), CELL_BOOLEAN);
}

static int on_number(void *parser, const char *bytes, size_t size)
{
    return add_value(parser, keep(parser, bytes, size), CELL_NUMBER);
}

static int on_string(void *parser, const unsigned char *bytes, size_t size)
{
    return add_value(parser, keep(parser, bytes, size), CELL_TEXT);
}

static int on_name(void *context, const unsigned char *bytes, size_t size)
{
    struct object_parser *parser = context;
    if (parser->depth == 1)
        ARRAY_PUSH(parser->members, (struct member){.name = keep(parser, bytes, size)});
    if (parser->has_paths)
        trails_meet_name(&parser->trails,
                         (struct text){.bytes = (const char *)bytes, .size = size});
    if (parser->batch_result)
        batch_result_meet_name(parser->batch_result, text_at((const char *)bytes, size));
    if (parser->members.count + parser->hidden_count > MAX_COLUMNS) {
        parser->status = OBJECT_TOO_WIDE;
        return false;
    }
    return true;
}

static int open_container(struct object_parser *parser, bool is_array)
{
    if (parser->depth == MAX_JSON_DEPTH) {
        parser->status = OBJECT_TOO_DEEP;
        return false;
    }
    if (parser->has_paths) {
        trails_begin_value(&parser->trails);
        trails_open(&parser->trails, is_array);
    }
    if (parser->batch_result)
        batch_result_open(parser->batch_result, is_array);
    parser->starts[parser->depth++] = yajl_get_bytes_consumed(parser->handle) - 1;
    return true;
}

static int on_object(void *parser)
{
    return open_container(parser, false);
}

static int on_array(void *context)
{
    struct object_parser *parser = context;
    if (parser->depth == 0)
        return false;
    return open_container(parser, true);
}

static int on_end(void *context)
{
    struct object_parser *parser = context;
    parser->depth--;
    if (parser->has_paths)
        trails_close(&parser->trails);
    if (parser->batch_result)
        batch_result_close(parser->batch_result);
    const size_t size = yajl_get_bytes_consumed(parser->handle) - parser->starts[parser->depth];
    return end_value(parser, last_passed(parser, size), CELL_JSON);
}

static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object,
    .yajl_map_key = on_name,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array,
    .yajl_end_array = on_end,
};

static enum object_status parse(struct object_parser *parser, char *copies, bool is_second_parse)
{
    if (!parser->handle) {
        parser->handle = memory_require(yajl_alloc(&callbacks, NULL, parser));
        yajl_config(parser->handle, yajl_allow_multiple_values, 1);
    }
    parser->copies = copies;
    parser->status = OBJECT_NONE;
    parser->members.count = 0;
    parser->depth = 0;
    parser->is_whole = false;
    if (parser->has_paths)
        trails_restart(&parser->trails, parser->line, is_second_parse);
    parser->hidden_count = parser->trails.paths.count;
    if (parser->batch_result) {
        batch_result_restart(parser->batch_result);
        parser->hidden_count += BATCH_MEMBERS;
    }

    const yajl_status status =
        yajl_parse(parser->handle, (const unsigned char *)parser->parsed, parser->line.size);
    if (status == yajl_status_ok && parser->is_whole)
        return OBJECT_WHOLE;
    yajl_free(parser->handle);
    parser->handle = NULL;
    if (status == yajl_status_ok && parser->depth > 0)
        return OBJECT_CUT_OFF;
    return parser->status;
}

enum object_status object_parse(struct object_parser *parser, struct text line)
{
    char *copies = parser->copies;
    parser->line = line;
    parser->parsed = line.bytes;
    enum object_status status = parse(parser, copies, false);
    const bool is_suspect = status == OBJECT_NONE || mask_may_be_needed(line);
    if (is_suspect && mask_line(&parser->masked, line)) {
        parser->parsed = parser->masked.bytes;
        status = parse(parser, copies, false);
    }
    if (status == OBJECT_WHOLE && parser->trails.counts_from_end)
        status = parse(parser, copies, true);
    return status;
}

void object_parser_init(struct object_parser *parser, struct cells paths)
{
    *parser = (struct object_parser){.has_paths = paths.count > 0};
    trails_init(&parser->trails, paths);
}

void object_parser_clear(struct object_parser *parser)
{
    if (parser->handle)
        yajl_free(parser->handle);
    free(parser->members.items);
    trails_clear(&parser->trails);
    buffer_clear(&parser->masked);
}
