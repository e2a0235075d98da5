/* A line into members. yajl hands numbers over as text, which 19 digits need. */
#include <stdlib.h>
#include <yajl/yajl_parse.h>

#include "base/name.h"
#include "formats/jsonl/jsonl.h"

/* yajl points into the line, unless it had escapes to undo. */
static struct text keep(struct object_parser *parser, const unsigned char *bytes, size_t size)
{
    if ((uintptr_t)bytes - (uintptr_t)parser->line.bytes <= parser->line.size)
        return (struct text){(const char *)bytes, size};
    parser->copies += size;
    return (struct text){memcpy(parser->copies - size, bytes, size), size};
}

static void extend_path(struct object_parser *parser, struct text name)
{
    parser->path.size = parser->levels[parser->depth].path_size;
    buffer_add_repeated(&parser->path, '.', parser->depth > 1);
    buffer_add(&parser->path, name);
}

static void begin_value(struct object_parser *parser)
{
    struct level *level = &parser->levels[parser->depth];
    char digits[MAX_DIGITS];
    if (parser->paths.count > 0 && level->index >= 0)
        extend_path(parser,
                    (struct text){
                        digits, (size_t)(write_digits(digits, (uint64_t)level->index++) - digits)});
}

static int end_value(struct object_parser *parser, struct text value, enum cell_type type)
{
    if (parser->depth == 0)
        return parser->is_whole = type == CELL_JSON && value.size == parser->line.size;
    if (parser->depth == 1) {
        struct member *member = &parser->members.items[parser->members.count - 1];
        *member = (struct member){member->name, value, type};
    }
    for (size_t i = 0; parser->depth > 1 && i < parser->paths.count; i++)
        if (name_matches(buffer_text(&parser->path), parser->paths.at[i]))
            parser->deep_members.items[i] = (struct member){parser->paths.at[i], value, type};
    return true;
}

static int add_value(struct object_parser *parser, struct text value, enum cell_type type)
{
    begin_value(parser);
    return end_value(parser, value, type);
}

/* What yajl has just passed. Unlike a literal, it has room after it for a whole word. */
static struct text last_passed(const struct object_parser *parser, size_t size)
{
    return (struct text){parser->line.bytes + yajl_get_bytes_consumed(parser->handle) - size, size};
}

static int on_null(void *parser)
{
    return add_value(parser, last_passed(parser, 0), CELL_TEXT);
}

static int on_boolean(void *parser, int value)
{
    return add_value(parser, last_passed(parser, value ? TEXT("true").size : TEXT("false").size),
                     CELL_BOOLEAN);
}

static int on_number(void *parser, const char *bytes, size_t size)
{
    return add_value(parser, keep(parser, (const unsigned char *)bytes, size), CELL_NUMBER);
}

static int on_string(void *parser, const unsigned char *bytes, size_t size)
{
    return add_value(parser, keep(parser, bytes, size), CELL_TEXT);
}

static int on_name(void *context, const unsigned char *bytes, size_t size)
{
    struct object_parser *parser = context;
    if (parser->depth == 1)
        ARRAY_PUSH(parser->members, (struct member){keep(parser, bytes, size)});
    if (parser->paths.count > 0)
        extend_path(parser, (struct text){(const char *)bytes, size});
    if (parser->members.count + parser->paths.count > MAX_COLUMNS)
        parser->status = OBJECT_TOO_WIDE;
    return parser->status != OBJECT_TOO_WIDE;
}

static int open_level(struct object_parser *parser, int64_t index)
{
    if (parser->depth == MAX_JSON_DEPTH) {
        parser->status = OBJECT_TOO_DEEP;
        return false;
    }
    begin_value(parser);
    parser->levels[++parser->depth] =
        (struct level){yajl_get_bytes_consumed(parser->handle) - 1, parser->path.size, index};
    return true;
}

static int on_object(void *parser)
{
    return open_level(parser, -1);
}

static int on_array(void *context)
{
    struct object_parser *parser = context;
    return parser->depth > 0 && open_level(parser, 0);
}

static int on_end(void *context)
{
    struct object_parser *parser = context;
    const struct level *level = &parser->levels[parser->depth--];
    parser->path.size = level->path_size;
    return end_value(parser,
                     last_passed(parser, yajl_get_bytes_consumed(parser->handle) - level->start),
                     CELL_JSON);
}

enum object_status object_parse(struct object_parser *parser, struct text line)
{
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_string,  on_object, on_name,
                                             on_end,    on_array,   on_end};
    if (!parser->handle) {
        parser->handle = memory_require(yajl_alloc(&callbacks, NULL, parser));
        yajl_config(parser->handle, yajl_allow_multiple_values, 1);
    }
    parser->line = line;
    parser->status = OBJECT_NONE;
    parser->members.count = parser->deep_members.count = parser->depth = parser->path.size = 0;
    parser->is_whole = false;
    parser->levels[0].index = -1;
    for (size_t i = 0; i < parser->paths.count; i++)
        ARRAY_PUSH(parser->deep_members,
                   (struct member){parser->paths.at[i], text_before(line, 0), CELL_TEXT});

    const bool parsed =
        yajl_parse(parser->handle, (const unsigned char *)line.bytes, line.size) == yajl_status_ok;
    if (parsed && parser->is_whole)
        return OBJECT_WHOLE;
    yajl_free(parser->handle);
    parser->handle = NULL;
    return parsed && parser->depth > 0 ? OBJECT_CUT_OFF : parser->status;
}

void object_parser_clear(struct object_parser *parser)
{
    if (parser->handle)
        yajl_free(parser->handle);
    free(parser->members.items);
    free(parser->deep_members.items);
    buffer_clear(&parser->path);
}
