#include "job/task.h"

#include "base/path.h"

const char *find_input_placeholder(const char *path)
{
    static const char *const placeholders[] = {STEM, EXTENSION, DIR_NAME};
    for (size_t i = 0; i < COUNT_OF(placeholders); i++)
        if (strstr(path, placeholders[i]))
            return placeholders[i];
    return NULL;
}

void files_take_format(struct file_settings *files, const struct settings *settings,
                       const struct format *format)
{
    files->write.format = format;
    if (!(format->traits & WRITES_BAD_ROWS) || writes_asks(settings, files))
        files->stop_on_error = true;
    /* Rows may differ in their columns if the result can hold that, or copies none of them. */
    const bool writes_answers_alone =
        format->traits & WRITES_LINES && settings->queries.answer_count > 0 && !files->write.line;
    const bool writes_own_columns =
        format->traits & WRITES_ANY_COLUMNS && !settings->marking.is_handout;
    files->read.rows_may_differ =
        (writes_own_columns || writes_answers_alone) && !reads_form(settings);
}

int task_dialect_of(const struct task *task, const char *path)
{
    if (task->has_dialect)
        return task->settings.files.write.dialect;
    const bool promises_tabs = path_has_extension(path, ".tsv") || path_has_extension(path, ".tab");
    return promises_tabs ? DIALECT_TSV : DIALECT_CSV;
}
