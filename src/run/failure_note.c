#include "run/failure_note.h"

#include "base/path.h"
#include "store/note.h"

bool failure_note_write(const struct plan *plan, const struct planned_file *file,
                        struct overwrite_policy policy, struct outcome *outcome)
{
    struct buffer text = {0};
    outcome_add_place(&text, file->input ? path_name(file->input) : outcome->output, outcome,
                      outcome->error.position);
    buffer_add_printable(&text, text_of(outcome->error.message));
    buffer_add_byte(&text, '\n');

    /* What the system refused tells nothing of the input, and its sender may need to know it. */
    policy.audience.is_binding = true;
    if (file->was_regular && outcome->error.system_code == 0)
        audience_narrow_to_path(&policy.audience, file->input);
    if (outcome->error.system_code == 0)
        audience_narrow_if_limited(&policy.audience, &plan->tasks[file->task].questions.audience);

    struct error error;
    bool is_new;
    const bool is_written = note_write(policy, file->outputs[OUTPUT_FAILURE_NOTE],
                                       buffer_text(&text), file->input_version, &is_new, &error);
    if (!is_written)
        outcome_say(outcome, MESSAGE_WARNING, 0, "%s", error.message);
    audience_clear(&policy.audience);
    buffer_clear(&text);
    return is_written && !is_new;
}

bool failure_note_recall(const struct planned_file *file, const struct overwrite_policy *policy,
                         struct error *error)
{
    const char *path = file->outputs[OUTPUT_FAILURE_NOTE];
    struct buffer note = {0};
    const bool has_failed = path && note_read_of_1_3(policy, path, file->input_version, &note);
    if (has_failed)
        error_set(error, NOWHERE, "%.*s", TEXT_FORMAT(text_trim(buffer_text(&note))));
    buffer_clear(&note);
    return has_failed;
}
