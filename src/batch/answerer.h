/* Rows in, the result's bytes out: what each thread does with a block. */
#pragma once

#include "batch/outcome.h"
#include "batch/slot.h"
#include "job/task.h"

struct complaint {
    size_t place;
    char *text;
};

/* What came of a block. All zeros is empty. */
struct answers {
    struct buffer output;
    struct tally tally;
    struct complaint complaints[MAX_SHOWN_ROWS]; /* about its first bad or wrong rows */
    size_t complaint_count;
    struct complaint fatal; /* has text if a row stopped the file */
};

enum { SLOT_COUNT = 32 };

/* One thread's working memory. */
struct answerer {
    const struct task *task;
    const struct layout *layout;
    struct slot slots[SLOT_COUNT];
    struct grader grader;
    struct memo_view memo;
};

void answerer_init(struct answerer *answerer, const struct task *task, const struct layout *layout,
                   struct memo *memo);
void answerer_clear(struct answerer *answerer);

/*
 * Answers the rows from `next` on, and returns where to go on. It pauses before the end only when
 * the output is large and should be written first.
 */
size_t answer_rows(struct answerer *answerer, const struct rows *rows, size_t next,
                   struct answers *answers);

/* Empties `answers` for the next block. The output keeps its memory. */
void answers_reset(struct answers *answers);
