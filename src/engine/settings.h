/* All that a task says about how its rows are read, answered and written. */
#pragma once

#include "formats/format.h"
#include "puzzles/puzzle.h"

/* One puzzle that the rows may ask about. */
struct puzzle_settings {
    const struct puzzle *puzzle;
    unsigned wanted; /* ANSWER_BITs */
    struct parameter_settings {
        const char *column;               /* NULL to match by name */
        const char *column_before_offset; /* if `column` may mean one with an offset, as k+1 does */
        int64_t offset;
        bool has_field; /* in a file with no header, so that it is read in any case */
        bool has_default;
        uint64_t default_value;
        const char *default_text;
    } parameters[MAX_PARAMETERS];
};

struct settings {
    struct puzzle_settings *puzzles;
    size_t puzzle_count;
    const char *puzzle_column; /* for mixed rows, else NULL */
    int answers[MAX_ANSWERS];  /* to append, in order */
    size_t answer_count;
    struct precision precision;
    uint64_t max_steps;
    bool stop_on_error;
    char decimal_mark; /* 0 if not given */

    const char *claim_column; /* for graded rows, else NULL */
    const char *tolerance;

    struct read_settings read;
    struct write_settings write;
};

static inline bool parameter_is_read(const struct puzzle_settings *settings, int parameter)
{
    return settings->wanted & ~settings->puzzle->parameters[parameter].unused_by ||
           settings->parameters[parameter].has_field;
}

/* True if no row can do without a column for the parameter. */
static inline bool parameter_is_needed(const struct puzzle_settings *settings, int parameter)
{
    return parameter_is_read(settings, parameter) &&
           !settings->puzzle->parameters[parameter].optional &&
           !settings->parameters[parameter].has_default;
}
