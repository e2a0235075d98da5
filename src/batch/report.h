/* The log that --report keeps: a CSV row per result. */
#pragma once

#include "batch/outcome.h"

/* Opens the file for each row, so that it may be rotated, and shared between processes. */
bool report_append(const char *path, const struct outcome *outcome, struct error *error);
