/* Making the results of one input, which may be unsettled, or change while it is read. */
#pragma once

#include "engine/engine.h"
#include "io/grid/reader.h"
#include "io/grid/walk.h"
#include "job/task.h"
#include "run/partial_scores.h"
#include "run/questions.h"
#include "store/parts.h"

struct result_options {
    bool update, dry_run, no_state;
    bool only_recalls; /* with the first two: it reads what was kept, and no input */
    bool is_solve;     /* whose -o, with one plain path, replaces a stranger's file as > does */
    bool is_daemon; /* which would wait for ever on a pipe, and gives up on an input that changes */
    double settle;  /* seconds */
};

/* What is to be made. The outcome names its input and its result. */
struct request {
    const struct task *task;
    struct overwrite_policy policy; /* without its input and audience */
    struct questions *questions;    /* or NULL */
    struct file_clocks *clocks;
    const char *scores;             /* or NULL */
    struct partial_scores *partial; /* in place of those, to be filled; or NULL */
    struct text dir;                /* of the input, as DIR_NAME has it */
    const struct family *family;    /* if the result is split */
    struct grid_slice rows;         /* if there is no input. With a family, they are one part. */
    bool was_regular;               /* the input, so that a pipe in its place is not waited for */
};

/* An attempt goes through these in order, but may end at any of them, or be due again. */
enum attempt_stage {
    ATTEMPT_DUE,     /* it may have to wait for a lock or a pipe, or write to a stream */
    ATTEMPT_LOCKED,  /* and to be written */
    ATTEMPT_WRITTEN, /* and to be committed */
    ATTEMPT_ENDED,
};

struct attempt;

/* Takes it as far as its locks, if that needs no wait. It borrows what the request points to. */
struct attempt *attempt_begin(struct runtime *runtime, struct request request,
                              struct result_options options, struct outcome *outcome);

enum attempt_stage attempt_stage(const struct attempt *attempt);

/* Answers the input of a locked one. It touches no plan, so others may be committed meanwhile. */
void attempt_write(struct attempt *attempt);

/* The files that a written one holds open. */
size_t attempt_count_open(const struct attempt *attempt);

/* They are all written, and hold no lock afterwards. */
void attempts_commit(struct attempt *const *attempts, size_t count);

/*
 * Goes through whatever is left, sets the outcome's status and frees the attempt. Returns in how
 * many seconds a result that was skipped is worth another look, or infinity.
 */
double attempt_finish(struct attempt *attempt);
