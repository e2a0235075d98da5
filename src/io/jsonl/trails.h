/*
 * Follows paths such as meta.n and messages.-1.content through a line while it is parsed. Each name
 * is looked at once, so the time is linear in the line.
 */
#pragma once

#include "io/jsonl/member.h"

/* A path that fits all the way down to where the parser is. */
struct trail {
    size_t path;
    size_t next; /* the offset of its next step, which is past its end if there is none */
};

/* An object or an array that is open. */
struct container {
    size_t first_trail, trails_end; /* those that lead into it */
    bool is_array;
    size_t number; /* among the line's arrays */
    uint64_t items_seen;
};

/* Begin with trails_init(). */
struct trails {
    struct cells paths;
    ARRAY(struct member) found; /* for each path */

    /* A step such as -1 needs the length of its array, so the line is then parsed twice. */
    bool counts_from_end;
    ARRAY(uint64_t) array_lengths;
    size_t arrays_seen;

    ARRAY(struct trail) live;
    struct container containers[MAX_JSON_DEPTH];
    size_t depth;
};

void trails_init(struct trails *trails, struct cells paths);
void trails_clear(struct trails *trails);

/* Begins a parse of `line`. A second parse of it knows the lengths that the first found. */
void trails_restart(struct trails *trails, struct text line, bool is_second_parse);

/* What the parser meets. A container is a value too: it begins, opens, closes and ends. */
void trails_meet_name(struct trails *trails, struct text name);
void trails_begin_value(struct trails *trails);
void trails_open(struct trails *trails, bool is_array);
void trails_close(struct trails *trails);
void trails_end_value(struct trails *trails, struct text value, enum cell_type type);
