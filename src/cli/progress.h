/* Signs of progress. A thread of their own gives them, so they come even during a slow row. */
#pragma once

#include <pthread.h>

#include "engine/engine.h"
#include "pipeline/context.h"

enum progress_kind {
    PROGRESS_OF_ROWS, /* a bar */
    PROGRESS_OF_RUNS,
    PROGRESS_IN_LOG, /* one line for a file that is slow */
};

struct progress {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct meter *meter;
    enum progress_kind kind;
    bool unicode, closing;
    const char *name; /* NULL between files */
    int stream;       /* that the result goes to, or negative */
    double started;
};

/* True if standard error is a terminal that can show a bar. */
bool progress_can_draw(void);

/* False if there can be no thread for it. */
bool progress_open(struct progress *progress, struct meter *meter, enum progress_kind kind,
                   bool unicode);
void progress_close(struct progress *progress);

/* The bar may be drawn between these two. The second erases it. */
void progress_begin(struct progress *progress, const char *name, int stream);
void progress_end(struct progress *progress);

/* It stays off the screen between these two, so that a message can be written. */
void progress_hide(struct progress *progress);
void progress_show(struct progress *progress);

/* Takes the bar off the screen, if it is there. Safe in a signal handler. */
void progress_erase(void);
