/*
 * Each run has a supervisor: a process between us and the solution, which inherits whatever the
 * solution orphans. It ends them all once the solution ends or meets a limit, we tell it to, or
 * we are gone.
 *
 * A process with threads cannot safely fork, so the supervisors come from a launcher that has none.
 */
#pragma once

#include "base/error.h"

/* The descriptors of one run. The first three are the solution's standard streams. */
enum channel {
    CHANNEL_INPUT,
    CHANNEL_OUTPUT,
    CHANNEL_MESSAGES,
    CHANNEL_NEWS, /* a socket: the supervisor answers on it, and stops the run when it is shut down
                   */
    CHANNEL_COUNT,
};

/* A run may wait for this many times its limit of processor time. */
enum { WAITING_FACTOR = 3 };

struct run_limits {
    double seconds;  /* of processor time */
    uint64_t memory; /* resident bytes */
};

/* What a supervisor tells us once nothing of the run is left. */
struct run_report {
    int start_error; /* errno, or 0 */
    int status;      /* as from wait() */
    double worked;   /* seconds of processor time, over all its processes */
    double waited;   /* seconds in which none of them had or wanted a processor */
    uint64_t memory; /* the most resident bytes that they were seen to have together */
};

/* Starts the launcher. Call it once, before there is a second thread. */
bool supervisors_open(char *const *command, struct error *error);

/* Has a supervisor run the command. False, with errno set, on failure. */
bool supervisors_request(const int channels[CHANNEL_COUNT], struct run_limits limits);

/* Ends all runs and the launcher, and waits for that. Safe in a signal handler. */
void supervisors_close(void);
bool supervisors_are_closed(void);
