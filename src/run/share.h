/* What one input gives to a table of scores that is about many. */
#pragma once

#include "job/task.h"
#include "store/annex.h"

/* All zeros is none. */
struct share {
    bool is_known;      /* from this pass. Otherwise only the last result's annex can tell. */
    bool is_repeatable; /* so that its recipe counts */
    struct annex annex;
};

static inline void share_clear(struct share *share)
{
    buffer_clear(&share->annex.scores);
    *share = (struct share){0};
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
