/* The progress bar. Its own thread draws it, so it moves even during a slow row. */
#pragma once

#include <pthread.h>

#include "engine/pipeline.h"

struct progress {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct meter *meter;
    bool unicode, closing;
    const char *name; /* NULL between files */
    int stream;       /* that the result goes to, or negative */
    double started;
};

/* False if there can be no bar. */
bool progress_open(struct progress *progress, struct meter *meter, bool unicode);
void progress_close(struct progress *progress);

/* Nothing else may write to the terminal between these two. The second erases the bar. */
void progress_begin(struct progress *progress, const char *name, int stream);
void progress_end(struct progress *progress);

/* Takes the bar off the screen, if it is there. Safe in a signal handler. */
void progress_erase(void);
