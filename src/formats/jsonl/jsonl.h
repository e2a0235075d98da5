/* JSON Lines: one object to a line. */
#pragma once

#include "formats/format.h"

enum { MAX_JSON_DEPTH = 256 };

extern const struct writer_methods jsonl_writer;

struct member {
    struct text name, value;
    enum cell_type type;
};

enum object_status { OBJECT_WHOLE, OBJECT_NONE, OBJECT_CUT_OFF, OBJECT_TOO_DEEP, OBJECT_TOO_WIDE };

/* Parses lines, one after another, with yajl. Begin with {paths, copies}. */
struct object_parser {
    struct cells paths; /* such as meta.n, whose values are wanted too */
    char *copies;       /* for text that has escapes: room for as much as all the lines */

    /* What the last line has: its members, and then the values at the paths. */
    ARRAY(struct member) members, deep_members;

    struct yajl_handle_t *handle;
    struct text line;
    enum object_status status;
    bool is_whole;
    size_t depth;
    struct buffer path;
    struct level {
        size_t start, path_size;
        int64_t index; /* in an array; -1 in an object */
    } levels[MAX_JSON_DEPTH + 1];
};

/* The line has no space at either end, and lies in a buffer. */
enum object_status object_parse(struct object_parser *parser, struct text line);
void object_parser_clear(struct object_parser *parser);
