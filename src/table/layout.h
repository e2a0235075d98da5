/* Which column holds which argument: what the user asked for, matched against a header. */
#pragma once

#include "puzzles/puzzle.h"
#include "table/numeral.h"
#include "table/rows.h"

/* What the user said about one parameter. */
struct override {
    const char *column; /* NULL to match by name */
    bool has_fallback;
    uint64_t fallback;
};

/* One puzzle that the rows may ask about. */
struct topic {
    const struct puzzle *puzzle;
    unsigned wanted;
    struct override overrides[MAX_PARAMETERS];
};

struct request {
    struct topic *topics;
    size_t topic_count;
    const char *puzzle_column; /* for mixed rows, else NULL */
    const char *claim_column;  /* for graded rows, else NULL */
    char decimal_mark;         /* 0 if not given */
};

/* A parameter whose argument each row has to supply, or may. */
struct reading {
    size_t column; /* past every row's end if there is no such column */
    uint64_t least, most;
    int parameter;
    bool has_fallback;
};

struct binding {
    const struct puzzle *puzzle;
    unsigned wanted;
    int columns[MAX_PARAMETERS];        /* or NOT_FOUND */
    uint64_t fallbacks[MAX_PARAMETERS]; /* or NO_ARGUMENT */
    struct reading readings[MAX_PARAMETERS];
    size_t reading_count;
};

struct layout {
    struct cells names; /* borrowed */
    struct binding bindings[MAX_PUZZLES];
    size_t binding_count;
    int puzzle_column, claim_column; /* or NOT_FOUND */
    struct number_style style;

    /* How well the names fit. */
    int found_count;   /* parameters that have a column */
    int alias_count;   /* those of them that have it under another name */
    int missing_count; /* columns without which no row can be answered */
};

/* The parameter's default: the user's, the puzzle's, or NO_ARGUMENT. */
uint64_t topic_fallback(const struct topic *topic, int parameter);

/* True if no row can do without a column for the parameter. */
bool topic_needs(const struct topic *topic, int parameter);

/*
 * Fills all of `layout` in any case. Fails if the names cannot serve: a column is missing, or two
 * have an equal claim.
 */
bool layout_match(struct layout *layout, const struct request *request, struct cells names,
                  char delimiter, struct error *error);

/* True if the names are a header, though perhaps one that cannot serve. */
static inline bool layout_is_header(const struct layout *layout)
{
    return layout->missing_count == 0 && layout->found_count > 0;
}

/* Lists the columns that a header must have. */
void request_list_columns(const struct request *request, struct buffer *list);

/* An unused column that has nearly the parameter's name, or NOT_FOUND. */
int layout_find_misspelling(const struct layout *layout, const struct parameter *parameter);
