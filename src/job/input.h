/* One input of a task: all that differs from one to the next, apart from the job. */
#pragma once

#include "job/task.h"

struct bank;
struct roster;

struct task_input {
    const struct settings *settings;
    struct file_settings files; /* in place of those in the settings */
    struct text stem, dir;
    bool has_members; /* each of its rows names its own columns */

    const struct bank *bank;     /* once the task's questions have been read */
    const struct roster *roster; /* with those, if it has one */
    /* Its scores go to one of these: the second is for a table of many inputs. */
    struct sink *scores;
    struct buffer *packed_scores;
};

/* One with no name. */
struct task_input task_input_of(const struct task *task);

/*
 * Picks the formats by the names of its outputs, which may end in its extension. `scores` may be
 * NULL.
 */
bool task_input_pick_formats(struct task_input *input, const struct task *task, const char *result,
                             const char *scores, struct error *error);
