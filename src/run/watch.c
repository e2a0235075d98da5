#include "run/watch.h"

#include <math.h>
#include <poll.h>
#include <signal.h>

#include "base/clock.h"
#include "base/memory.h"
#include "run/notifier.h"

/* A file that is being written sends a stream of hints, and one pass should serve many. */
#define GATHER_SECONDS 0.025

static volatile sig_atomic_t hung_up;

static void note_hangup(int signal_number)
{
    (void)signal_number;
    hung_up = true;
}

void watch_prepare(void)
{
    struct sigaction action = {.sa_handler = note_hangup};
    sigaddset(&action.sa_mask, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &action.sa_mask, NULL);
    sigaction(SIGHUP, &action, NULL);
}

/* SIGHUP is let in only here, so it can neither be missed nor interrupt a pass. */
static bool wait_for_hint(int descriptor, double seconds)
{
    if (hung_up)
        return false;
    sigset_t none;
    sigemptyset(&none);
    struct pollfd hints = {descriptor, POLLIN};
    const struct timespec timeout = timespec_of(fmax(seconds, 0));
    return ppoll(&hints, 1, &timeout, &none) > 0;
}

void watch_run(struct engine *engine, const struct job *job, const struct pass_options *options,
               const struct pass_observer *observer, double poll)
{
    struct notifier notifier;
    notifier_open(&notifier);
    for (hung_up = false; !hung_up;) {
        /* Watch first: a file that the pass is too early for must leave a hint. */
        notifier_follow(&notifier, job);
        const double wait = fmin(pass_run(engine, job, options, observer), poll);
        const double due = clock_steady() + wait;
        memory_give_back(); /* the list of a large folder, until the next pass */
        if (wait_for_hint(notifier.descriptor, wait))
            wait_for_hint(-1, fmin(GATHER_SECONDS, due - clock_steady()));
    }
    notifier_close(&notifier);
}
