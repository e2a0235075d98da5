#include "base/deputy.h"

#include <math.h>

#include "base/clock.h"
#include "base/processors.h"

static void sleep_until_due(struct deputy *deputy)
{
    deputy->wakes_at = deputy->due;
    if (isinf(deputy->due)) {
        pthread_cond_wait(&deputy->changed, &deputy->lock);
        return;
    }
    const struct timespec due = timespec_of(deputy->due);
    pthread_cond_timedwait(&deputy->changed, &deputy->lock, &due);
}

static void *stand_by(void *context)
{
    struct deputy *deputy = context;
    pthread_mutex_lock(&deputy->lock);
    while (!deputy->is_dismissed) {
        if (clock_steady() >= deputy->due) {
            deputy->due = INFINITY;
            deputy->chore(deputy->context);
        }
        sleep_until_due(deputy);
    }
    pthread_mutex_unlock(&deputy->lock);
    return NULL;
}

static void start(struct deputy *deputy)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&deputy->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&deputy->lock, NULL);
    deputy->due = INFINITY;
    deputy->wakes_at = INFINITY;
    deputy->is_dismissed = false;
    deputy->has_thread = thread_start_without_signals(&deputy->thread, stand_by, deputy);
}

bool deputy_appoint(struct deputy *deputy, double due)
{
    if (!deputy->has_thread)
        start(deputy);
    if (!deputy->has_thread)
        return false;
    pthread_mutex_lock(&deputy->lock);
    deputy->due = due;
    if (due < deputy->wakes_at)
        pthread_cond_signal(&deputy->changed);
    pthread_mutex_unlock(&deputy->lock);
    return true;
}

void deputy_relieve(struct deputy *deputy)
{
    if (!deputy->has_thread)
        return;
    pthread_mutex_lock(&deputy->lock);
    deputy->due = INFINITY;
    pthread_mutex_unlock(&deputy->lock);
}

void deputy_dismiss(struct deputy *deputy)
{
    if (!deputy->has_thread)
        return;
    pthread_mutex_lock(&deputy->lock);
    deputy->is_dismissed = true;
    pthread_cond_signal(&deputy->changed);
    pthread_mutex_unlock(&deputy->lock);
    pthread_join(deputy->thread, NULL);
    deputy->has_thread = false;
}
