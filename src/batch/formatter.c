#include "batch/formatter.h"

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

/* Each is followed by `separator`. Answers never need quotes, in any dialect. */
static inline __attribute__((always_inline)) char *
put_answers(char *out, const struct task *task, const struct slot *slot, char separator)
{
    for (size_t i = 0; i < task->answer_count; i++) {
        out = solution_put(out, &slot->solution, slot->binding->puzzle, task->answers[i],
                           task->precision, task->writer.dialect.decimal_mark);
        *out++ = separator;
    }
    return out;
}

/* The most that the columns after the input's can take, the reason aside. */
static size_t answers_room(const struct task *task, const struct slot *slot)
{
    return task->answer_count * (solution_room(&slot->solution) + 1) + sizeof "wrong," +
           LINE_END_ROOM;
}

static void write_judge_rows(struct buffer *output, const struct task *task,
                             const struct slot *slots, size_t count)
{
    for (const struct slot *slot = slots; slot < slots + count; slot++) {
        char *out = buffer_reserve(output, answers_room(task, slot));
        out = put_answers(out, task, slot, ' ');
        out[-1] = '\n';
        buffer_end_at(output, out);
    }
}

static __attribute__((noinline)) void write_any_row(struct buffer *output, const struct task *task,
                                                    const struct layout *layout,
                                                    const struct slot *slot)
{
    const struct writer *writer = &task->writer;
    const size_t width = layout->names.count;
    const bool graded = layout->claim_column != NOT_FOUND;
    const struct cells cells = slot->row->kind == RECORD_WHOLE ? slot->cells : (struct cells){0};

    char *out = buffer_reserve(output, cells_room(cells, width) + answers_room(task, slot) +
                                           cell_room(slot->reason.size));
    out = put_cells(out, writer, cells, width);
    if (slot->binding) {
        out = put_answers(out, task, slot, writer->dialect.delimiter);
        if (graded) {
            out = stpcpy(out, slot->verdict == VERDICT_OK ? "ok" : "wrong");
            *out++ = writer->dialect.delimiter;
        }
    } else {
        out = put_cells(out, writer, (struct cells){0}, task->answer_count + graded);
        out = put_cell(out, writer, buffer_text(&slot->reason));
    }
    buffer_end_at(output, put_line_end(out, writer));
}

void write_result_rows(struct buffer *output, const struct task *task, const struct layout *layout,
                       const struct slot *slots, size_t count, char verbatim_delimiter)
{
    if (task->source == FROM_JUDGE) {
        write_judge_rows(output, task, slots, count);
        return;
    }
    const char delimiter = task->writer.dialect.delimiter;
    const size_t width = layout->names.count;
    const bool echoes = verbatim_delimiter == delimiter && layout->claim_column == NOT_FOUND;
    for (const struct slot *slot = slots; slot < slots + count; slot++) {
        if (!echoes || !slot->binding || slot->cells.count != width) {
            write_any_row(output, task, layout, slot);
            continue;
        }
        /* The common case: the line as it came, and its answers. */
        char *out = buffer_reserve(output, cells_span(slot->cells).size + answers_room(task, slot));
        out = put_verbatim_cells(out, delimiter, slot->cells);
        out = put_answers(out, task, slot, delimiter);
        buffer_end_at(output, put_line_end(out, &task->writer));
    }
}
