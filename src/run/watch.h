/* The daemon's loop. It decides which file to make next, and when; never how. */
#pragma once

#include "run/pass.h"

/* Holds SIGHUP back for watch_run(). Call it before any thread starts. */
void watch_prepare(void);

/*
 * Makes files as they change, and lists them all at least every `poll` seconds. It returns at a
 * SIGHUP, and then is true; or after one `poll`, if `only_once`. Call watch_forget() when the job
 * changes.
 */
bool watch_run(struct pass *pass, double poll, bool only_once);
void watch_forget(struct pass *pass);
