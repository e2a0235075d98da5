/* The daemon's loop. It decides when to make a pass, and never how. */
#pragma once

#include "run/pass.h"

/* Holds SIGHUP back for watch_run(). Call it before any thread starts. */
void watch_prepare(void);

/* Makes a pass whenever there may be work, and at least every `poll` seconds, until a SIGHUP. */
void watch_run(struct engine *engine, const struct job *job, const struct pass_options *options,
               const struct pass_observer *observer, double poll);
