/* A line into members. yajl hands numbers over as text, which 19 digits need. */
#pragma once

#include "io/jsonl/batch_result.h"
#include "io/jsonl/member.h"
#include "io/jsonl/trails.h"

enum object_status { OBJECT_WHOLE, OBJECT_NONE, OBJECT_CUT_OFF, OBJECT_TOO_DEEP, OBJECT_TOO_WIDE };

/* Parses lines, one after another. */
struct object_parser {
    char *copies; /* for text that has escapes: the caller gives room for all the lines */

    /* What the last line has. The values at the paths are in `trails.found`. */
    ARRAY(struct member) members;
    struct trails trails;
    struct batch_result *batch_result; /* if the caller gives one to be filled */

    struct yajl_handle_t *handle;
    struct text line;
    const char *parsed; /* what yajl sees: the line, or the masked copy */
    struct buffer masked;
    enum object_status status;
    bool has_paths, is_whole;
    size_t hidden_count; /* the most members that the caller may add */
    size_t depth;
    size_t starts[MAX_JSON_DEPTH]; /* the offsets of the containers that are open */
};

/* `paths` are such as meta.n, whose values are wanted too. */
void object_parser_init(struct object_parser *parser, struct cells paths);
void object_parser_clear(struct object_parser *parser);

/* The line has no space at either end, is not empty, and lies in a buffer. */
enum object_status object_parse(struct object_parser *parser, struct text line);
