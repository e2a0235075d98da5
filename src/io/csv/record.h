/*
 * Where lines and records end. A record runs to the first CR or LF outside a quoted cell, as libcsv
 * has it, so CRLF ends a record and then an empty one. Nothing here looks for cells.
 */
#pragma once

#include "base/error.h"
#include "io/rows.h"

enum { MAX_QUOTED_SIZE = 1 << 20 };

enum record_kind {
    RECORD_WHOLE,
    RECORD_BROKEN_QUOTE, /* a quoted cell goes on after its closing quote */
    RECORD_OPEN_QUOTE,   /* a quoted cell has no closing quote */
    RECORD_STRAY_QUOTES, /* it seems to be several; record_scan() cannot tell that */
    RECORD_UNFINISHED,   /* more text is needed to tell */
};

struct syntax {
    char delimiter;
    bool has_quotes; /* otherwise a quote is text */
};

struct record {
    enum record_kind kind;
    size_t size; /* with its line end; a flawed one ends with the line where its bad cell began */
};

/* Measures the first record of `text`. `ended` says that nothing follows the text. */
struct record record_scan(struct text text, struct syntax syntax, bool ended);

/* Checks a record, or the start of one, against the limits. Error lines count from its first. */
bool record_check_size(struct text record, struct error *error);
