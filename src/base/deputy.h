/* A thread that does a chore which falls due while its owner is busy with something else. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* Begin with the first two. */
struct deputy {
    void (*chore)(void *context);
    void *context;

    bool has_thread;
    pthread_t thread;
    pthread_mutex_t lock; /* guards the rest, and is held during the chore */
    pthread_cond_t changed;
    double due, wakes_at;
    bool is_dismissed;
};

/*
 * Until deputy_relieve(), the chore may be done once, when the steady clock reaches `due`. False if
 * there can be no thread for that.
 */
bool deputy_appoint(struct deputy *deputy, double due);

/* Waits for the chore, if that has begun. */
void deputy_relieve(struct deputy *deputy);

/* Ends the thread, if there is one. */
void deputy_dismiss(struct deputy *deputy);
