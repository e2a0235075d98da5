/* What became of one input. The pipeline and the pass fill it, and cli/ tells of it. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/memory.h"

enum { MAX_SHOWN_ROWS = 10 };

struct tally {
    uint64_t rows, bad, wrong;
    uint64_t cut_off, refused, unclaimed; /* among the wrong claims */
    uint64_t missing;                     /* in a table of scores */
    uint64_t memo_hits, memo_misses;
};

enum message_kind {
    MESSAGE_BAD_ROW, /* one of the first few */
    MESSAGE_WRONG_ROW,
    MESSAGE_WARNING,
    MESSAGE_DETAIL, /* for those who ask */
};

struct message {
    enum message_kind kind;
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
    char table_name[128];    /* the sheet that its lines are on, or empty */
    bool graded;
    bool is_current;           /* and so it was skipped */
    bool is_needless;          /* there is nothing to make it from */
    bool has_uncounted_faults; /* it is current, but its tally could not be read back */
    bool is_old_news;          /* it failed just so before, and a note says so */
    bool was_given_up;         /* it was skipped after work on it had begun */
    struct tally tally;
    double seconds;
    ARRAY(struct message) messages;
};

static inline const char *outcome_input_name(const struct outcome *outcome)
{
    return outcome->input ? outcome->input : "(grid)";
}

/* A row's reason, fit for a message. The caller frees it. */
char *message_of_reason(struct text reason);

void tally_add(struct tally *total, const struct tally *part);

void outcome_say(struct outcome *outcome, enum message_kind kind, uint64_t line, const char *format,
                 ...) PRINTF_LIKE(4);

/* `name` is NULL for a file that has only one table. */
void outcome_name_table(struct outcome *outcome, const char *name);

/* Adds "FILE[SHEET]:LINE:COLUMN: ", as far as they apply. The outcome may be NULL. */
void outcome_add_place(struct buffer *out, const char *file, const struct outcome *outcome,
                       struct position position);

/* Forgets the messages and the tally. */
void outcome_clear(struct outcome *outcome);
