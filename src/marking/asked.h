/* Whether the questions ask for what their replies are marked by. */
#pragma once

#include "job/settings.h"
#include "marking/bank.h"

struct mismatch {
    const char *text; /* NULL if there is none */
    bool is_stated;   /* by the task, so that no default has caused it */
};

/* It goes by the first question, and only if that is in our own words. */
struct mismatch asked_find_mismatch(const struct bank *bank, const struct settings *settings);
