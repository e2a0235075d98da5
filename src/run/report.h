/* The log that --report keeps: a CSV row per result. */
#pragma once

#include "io/outcome.h"

/* Begin with {.path = ...}. */
struct report {
    const char *path;
    bool begun;
};

/* Fails if the path has a file that is no report, to which rows must not be added. */
bool report_check(const char *path, struct error *error);

/* Opens the file for each row, so that it may be rotated, and shared between processes. */
bool report_append(struct report *report, const struct outcome *outcome, struct error *error);

/* A cell that stays text in a spreadsheet and on a terminal. It is empty for NULL. */
void report_add_text(struct buffer *row, const char *text);
