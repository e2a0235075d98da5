#include "batch/answerer.h"

#include <stdlib.h>

#include "table/arguments.h"

enum { LARGE_OUTPUT = 1 << 20, COMPLAINT_SIZE = 300 };

void answerer_init(struct answerer *answerer, const struct task *task, const struct layout *layout,
                   struct memo *memo)
{
    *answerer = (struct answerer){.task = task, .layout = layout, .memo = {.memo = memo}};
    for (size_t i = 0; i < SLOT_COUNT; i++)
        answerer->slots[i].query = (struct query){
            .precision = task->precision,
            .max_steps = task->max_steps,
            .memo = &answerer->memo,
        };
    grader_init(&answerer->grader, task->tolerance, layout->style);
}

void answerer_clear(struct answerer *answerer)
{
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        solution_clear(&answerer->slots[i].solution);
        buffer_clear(&answerer->slots[i].reason);
    }
    grader_clear(&answerer->grader);
    memo_view_clear(&answerer->memo);
}

void answers_reset(struct answers *answers)
{
    for (size_t i = 0; i < answers->complaint_count; i++)
        free(answers->complaints[i].text);
    free(answers->fatal.text);
    answers->output.size = 0;
    *answers = (struct answers){.output = answers->output};
}

/* The result keeps the whole reason. A message has less room, and cannot hold NUL. */
static struct complaint complaint_of(const struct slot *slot)
{
    struct buffer text = {0};
    const struct text clipped = text_clip(buffer_text(&slot->reason), COMPLAINT_SIZE);
    for (const char *c = clipped.bytes; c < clipped.bytes + clipped.size; c++)
        buffer_add(&text, *c ? (struct text){c, 1} : TEXT("\\x00"));
    if (clipped.size < slot->reason.size)
        buffer_add(&text, TEXT("..."));
    return (struct complaint){slot->row->place, buffer_string(&text)};
}

static void read_rows(const struct layout *restrict layout, const struct rows *restrict rows,
                      size_t first, size_t count, struct slot *restrict slot)
{
    const struct row *row = rows->list.items + first;
    for (const struct row *end = row + count; row < end; row++, slot++) {
        const struct cells cells = rows_cells(rows, row);
        slot->row = row;
        slot->cells = cells;
        slot->reason.size = 0;
        slot->binding = arguments_read(layout, cells, row->kind, &slot->query, &slot->reason);
    }
}

/* False if the claim makes the row bad. */
static bool grade_row(struct answerer *answerer, struct slot *slot)
{
    const int column = answerer->layout->claim_column;
    arguments_add_column(&slot->reason, answerer->layout, column);
    slot->verdict =
        grade(&answerer->grader, cell_at(slot->cells, (size_t)column), slot->binding->puzzle,
              answerer->task->answers[0], &slot->query, &slot->solution, &slot->reason);
    return slot->verdict != VERDICT_UNREADABLE;
}

/* Returns how many of the rows come before one that stops the file. */
static size_t solve_rows(struct answerer *answerer, size_t count)
{
    const bool graded = answerer->layout->claim_column != NOT_FOUND;
    for (struct slot *slot = answerer->slots; slot < answerer->slots + count; slot++) {
        const struct binding *binding = slot->binding;
        if (binding && binding->puzzle->solve(&slot->query, &slot->solution)) {
            if (!graded || grade_row(answerer, slot))
                continue;
        } else if (binding) {
            arguments_add_refusal(&slot->reason, answerer->layout, binding, &slot->query,
                                  &slot->solution.refusal);
        }
        slot->binding = NULL;
        if (answerer->task->stop_on_error)
            return (size_t)(slot - answerer->slots);
    }
    return count;
}

static void count_fault(const struct slot *slot, struct answers *answers)
{
    if (answers->complaint_count < MAX_SHOWN_ROWS)
        answers->complaints[answers->complaint_count++] = complaint_of(slot);
    if (!slot->binding) {
        answers->tally.bad++;
        return;
    }
    answers->tally.wrong++;
    answers->tally.one_above += slot->verdict == VERDICT_ONE_ABOVE;
    answers->tally.one_below += slot->verdict == VERDICT_ONE_BELOW;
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

static void write_judge_rows(const struct answerer *answerer, size_t count, struct buffer *output)
{
    for (const struct slot *slot = answerer->slots; slot < answerer->slots + count; slot++) {
        char *out = buffer_reserve(output, answers_room(answerer->task, slot));
        out = put_answers(out, answerer->task, slot, ' ');
        out[-1] = '\n';
        buffer_end_at(output, out);
    }
}

static __attribute__((noinline)) void
write_any_row(const struct answerer *answerer, const struct slot *slot, struct answers *answers)
{
    const struct task *task = answerer->task;
    const struct writer *writer = &task->writer;
    const size_t width = answerer->layout->names.count;
    const bool graded = answerer->layout->claim_column != NOT_FOUND;
    const struct cells cells = slot->row->kind == RECORD_WHOLE ? slot->cells : (struct cells){0};
    if (!slot->binding || slot->verdict != VERDICT_OK)
        count_fault(slot, answers);

    char *out =
        buffer_reserve(&answers->output, cells_room(cells, width) + answers_room(task, slot) +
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
    buffer_end_at(&answers->output, put_line_end(out, writer));
}

static void write_table_rows(const struct answerer *answerer, const struct rows *rows, size_t count,
                             struct answers *answers)
{
    const struct task *task = answerer->task;
    const char delimiter = task->writer.dialect.delimiter;
    const size_t width = answerer->layout->names.count;
    const bool echoes =
        rows->verbatim_delimiter == delimiter && answerer->layout->claim_column == NOT_FOUND;
    for (const struct slot *slot = answerer->slots; slot < answerer->slots + count; slot++) {
        if (!echoes || !slot->binding || slot->cells.count != width) {
            write_any_row(answerer, slot, answers);
            continue;
        }
        /* The common case: the line as it came, and its answers. */
        char *out = buffer_reserve(&answers->output,
                                   cells_span(slot->cells).size + answers_room(task, slot));
        out = put_verbatim_cells(out, delimiter, slot->cells);
        out = put_answers(out, task, slot, delimiter);
        buffer_end_at(&answers->output, put_line_end(out, &task->writer));
    }
}

static void write_rows(const struct answerer *answerer, const struct rows *rows, size_t count,
                       struct answers *answers)
{
    if (answerer->task->source == FROM_JUDGE)
        write_judge_rows(answerer, count, &answers->output);
    else
        write_table_rows(answerer, rows, count, answers);
    answers->tally.rows += count;
}

/*
 * A few rows go through each step together. Their work then overlaps in the processor, where one
 * row at a time would be a single chain from its digits in to its digits out.
 */
size_t answer_rows(struct answerer *answerer, const struct rows *rows, size_t next,
                   struct answers *answers)
{
    while (next < rows->list.count && answers->output.size < LARGE_OUTPUT) {
        const size_t count = LESSER(rows->list.count - next, SLOT_COUNT);
        read_rows(answerer->layout, rows, next, count, answerer->slots);
        const size_t solved = solve_rows(answerer, count);
        write_rows(answerer, rows, solved, answers);
        if (solved < count) {
            answers->tally.rows++;
            answers->tally.bad++;
            answers->fatal = complaint_of(&answerer->slots[solved]);
            return rows->list.count;
        }
        next += count;
    }
    return next;
}
