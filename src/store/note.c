#include "store/note.h"

#include "base/file.h"
#include "store/commit.h"

bool note_write(struct overwrite_policy policy, const char *path, struct text text,
                uint64_t input_version, bool *is_new, struct error *error)
{
    policy.is_note = true;
    const struct recipe recipe = {.settings = overwrite_note_settings(&policy, text),
                                  .input_version = input_version};
    struct results note = {.policy = &policy};
    bool written = results_add(&note, path, 0, true, error);
    *is_new = true;
    if (written && results_are_current(&note, recipe))
        *is_new = false;
    else if (written)
        written = results_write_text(&note, text, error) && results_stamp(&note, recipe, error);
    results_clear(&note);
    return written;
}

bool note_read_of_1_3(const struct overwrite_policy *policy, const char *path,
                      uint64_t input_version, struct buffer *text)
{
    struct state state;
    state_init(&state, path);
    const struct finding found = state_find(&state);
    state_clear(&state);
    if (!found.is_stamped || found.counts_rows || found.input_version != input_version ||
        !file_read_small(path, MAX_NOTE_SIZE, text))
        return false;
    return found.settings == overwrite_note_settings(policy, buffer_text(text));
}

bool note_remove(struct overwrite_policy policy, const char *path, struct error *error)
{
    policy.is_note = true;
    return overwrite_remove(&policy, path, 0, error);
}
