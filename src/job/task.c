#include "job/task.h"

#include "base/path.h"
#include "io/formats.h"

const char *find_input_placeholder(const char *path)
{
    static const char *const placeholders[] = {STEM, EXTENSION, DIR_NAME};
    for (size_t i = 0; i < COUNT_OF(placeholders); i++)
        if (strstr(path, placeholders[i]))
            return placeholders[i];
    return NULL;
}

void settings_take_format(struct settings *settings, const struct format *format)
{
    settings->write.format = format;
    if (!(format->traits & WRITES_BAD_ROWS))
        settings->stop_on_error = true;
    /* Rows may differ in their columns if the result can hold that, or copies none of them. */
    const bool writes_answers_alone =
        format->traits & WRITES_LINES && settings->answer_count > 0 && !settings->write.line;
    const bool writes_own_columns = format->traits & WRITES_ANY_COLUMNS && !settings->is_handout;
    settings->read.rows_may_differ =
        (writes_own_columns || writes_answers_alone) && !reads_form(settings);
}

static bool ends_in_input_s_extension(const struct node *output)
{
    return path_has_extension(output->text, EXTENSION);
}

int task_dialect_of(const struct task *task, const char *path)
{
    if (task->has_dialect)
        return task->settings.write.dialect;
    const bool promises_tabs = path_has_extension(path, ".tsv") || path_has_extension(path, ".tab");
    return promises_tabs ? DIALECT_TSV : DIALECT_CSV;
}

bool task_pick_formats(const struct task *task, const char *result, const char *scores,
                       struct settings *settings, struct error *error)
{
    settings->write.dialect = task_dialect_of(task, result);
    if (scores)
        settings->scores_dialect = task_dialect_of(task, scores);
    if (task->extension_picks_format && ends_in_input_s_extension(task->outputs[OUTPUT_RESULT])) {
        const struct format *format = format_of_result(result, error);
        if (!format)
            return false;
        settings_take_format(settings, format);
    }
    if (scores && ends_in_input_s_extension(task->outputs[OUTPUT_SCORES])) {
        settings->scores_format = format_of_result(scores, error);
        return settings->scores_format != NULL;
    }
    return true;
}
