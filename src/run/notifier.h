/*
 * Hints that an input folder has changed. They can be lost, and never come over NFS, so they only
 * make the next pass sooner. Where there is no inotify, there are none.
 */
#pragma once

#include "job/job.h"

struct notifier {
    int descriptor; /* readable when there are hints; negative if there is no inotify */
    ARRAY(int) watches;
};

void notifier_open(struct notifier *notifier);
void notifier_close(struct notifier *notifier);

/* Forgets the hints so far, and watches the job's input folders as they are now. */
void notifier_follow(struct notifier *notifier, const struct job *job);
