/* How long ago a file was changed. */
#pragma once

#include <sys/stat.h>

#include "base/memory.h"

/* The files of a share are dated by its server, whose clock may be far from ours. */
struct file_clock {
    dev_t device;
    double lead;    /* over ours, in seconds */
    double read_at; /* by the steady clock */
};

/* All zeros is none. */
struct file_clocks {
    ARRAY(struct file_clock) list;
};

void file_clocks_clear(struct file_clocks *clocks);

/*
 * In seconds. To read the clock, it makes an empty file for a moment: beside `path`, or else on the
 * way to `result`.
 */
double age_of(struct file_clocks *clocks, const char *path, const struct stat *status,
              const char *result);

/* Waits until any later write must give the file another version. */
void outlast_clock_tick(const struct stat *status);
