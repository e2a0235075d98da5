/* What one input gives to a table of scores that is about many. */
#pragma once

#include "job/task.h"
#include "store/cached_scores.h"

/* All zeros is none. */
struct partial_scores {
    bool is_known; /* from this pass. Otherwise only the last result's cached scores can tell. */
    bool is_repeatable; /* so that its recipe counts */
    struct cached_scores cached;
};

static inline void partial_scores_clear(struct partial_scores *partial)
{
    buffer_clear(&partial->cached.scores);
    *partial = (struct partial_scores){0};
}

/* Stands for all that shapes an input's results, beside its contents. */
static inline uint64_t settings_of_input(const struct task *task, uint64_t of_questions,
                                         struct text stem, struct text dir)
{
    uint64_t settings = task->fingerprint;
    if (has_questions(&task->settings))
        settings = hash_combine(settings, of_questions);
    if (task->groups_by_path) {
        settings = hash_combine(settings, text_hash(stem));
        settings = hash_combine(settings, text_hash(dir));
    }
    return settings;
}
