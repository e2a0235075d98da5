/* What became of one input. batch/ fills it, and cli/ words it. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

enum { MAX_SHOWN_ROWS = 10 };

struct tally {
    uint64_t rows, bad, wrong;
    uint64_t one_above, one_below; /* the wrong claims that are so near */
    uint64_t memo_hits, memo_misses;
};

enum remark_kind {
    REMARK_ROW, /* one of the first bad or wrong rows */
    REMARK_WARNING,
    REMARK_DETAIL, /* for those who ask */
};

struct remark {
    enum remark_kind kind;
    uint64_t line; /* 0 if it is about the whole file */
    char *text;
};

enum outcome_status {
    OUTCOME_DONE,
    OUTCOME_FAILED,
    OUTCOME_SKIPPED,
    OUTCOME_PLANNED, /* in a dry run */
};

struct outcome {
    const char *input; /* NULL for a grid */
    const char *output;
    enum outcome_status status;
    struct error error;      /* if it failed */
    const char *skip_reason; /* if it was skipped */
    bool graded;
    struct tally tally;
    double seconds;
    ARRAY(struct remark) remarks;
};

void tally_add(struct tally *total, const struct tally *part);

/* Takes `text`. */
void outcome_remark(struct outcome *outcome, enum remark_kind kind, uint64_t line, char *text);

/* Forgets the remarks and the tally. */
void outcome_clear(struct outcome *outcome);
