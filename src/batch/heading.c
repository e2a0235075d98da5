#include "batch/heading.h"

#include "base/name.h"

static bool is_taken(struct cells names, struct text name)
{
    for (size_t i = 0; i < names.count; i++)
        if (name_matches(names.at[i], name))
            return true;
    return false;
}

static void write_new_name(struct buffer *out, struct cells names, const char *name, char after)
{
    const size_t start = out->size;
    buffer_add_string(out, name);
    for (int number = 2; is_taken(names, text_from(buffer_text(out), start)); number++) {
        out->size = start;
        buffer_format(out, "%s_%d", name, number);
    }
    buffer_add_repeated(out, after, after != '\0');
}

void write_result_header(struct buffer *out, const struct task *task, const struct layout *layout)
{
    if (task->source == FROM_JUDGE)
        return;
    const struct writer *writer = &task->writer;
    const char delimiter = writer->dialect.delimiter;
    write_file_start(out, writer);
    for (size_t i = 0; i < layout->names.count; i++) {
        write_cell(out, writer, layout->names.at[i]);
        buffer_add_byte(out, delimiter);
    }
    for (size_t i = 0; i < task->answer_count; i++)
        write_new_name(out, layout->names,
                       task->puzzle ? task->puzzle->answers[task->answers[i]].name : "answer",
                       delimiter);
    if (layout->claim_column != NOT_FOUND)
        write_new_name(out, layout->names, "verdict", delimiter);
    write_new_name(out, layout->names, "error", '\0');
    write_line_end(out, writer);
}
