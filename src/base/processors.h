/* The processors that the process may use, and threads to run on them. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* At least 1. It heeds the affinity mask, and the quota of a container. */
size_t processors_count(void);

/* The least quota, rounded up, of the group and of those above it under `root`; or SIZE_MAX. */
size_t processors_of_cgroup(const char *root, const char *group);

/* With a stack that is large enough for GMP, whatever the C library's default is. */
bool thread_start(pthread_t *thread, void *(*work)(void *context), void *context);

/* The same for one on which no signal is handled. */
bool thread_start_without_signals(pthread_t *thread, void *(*work)(void *context), void *context);
