#include "job/input.h"

#include "base/path.h"
#include "io/formats.h"

struct task_input task_input_of(const struct task *task)
{
    return (struct task_input){.settings = &task->settings,
                               .files = task->settings.files,
                               .stem = TEXT(""),
                               .dir = TEXT("")};
}

static bool ends_in_extension(const struct task *task, enum output_role role)
{
    return path_has_extension(task->outputs[role]->text, EXTENSION);
}

bool task_input_pick_formats(struct task_input *input, const struct task *task, const char *result,
                             const char *scores, struct error *error)
{
    struct file_settings *files = &input->files;
    files->write.dialect = task_dialect_of(task, result);
    if (scores)
        files->scores_dialect = task_dialect_of(task, scores);
    if (task->extension_picks_format && ends_in_extension(task, OUTPUT_RESULT)) {
        const struct format *format = format_of_result(result, error);
        if (!format)
            return false;
        files_take_format(files, input->settings, format);
    }
    if (scores && ends_in_extension(task, OUTPUT_SCORES)) {
        files->scores_format = format_of_result(scores, error);
        return files->scores_format != NULL;
    }
    return true;
}
