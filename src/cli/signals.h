/*
 * To stop, exit. A slow row or a GMP call cannot be interrupted, so a signal removes the temporary
 * file and ends the process, and no stop flag has to reach the solvers.
 */
#pragma once

#include <stdbool.h>

/* A daemon exits with 0 on SIGTERM and SIGINT. Anything else dies of the signal. */
void signals_install(bool daemon);

/* Ends the process in the same tidy way. */
void signals_out_of_memory(void);
