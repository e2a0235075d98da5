#include "batch/answerer.h"

#include <stdlib.h>

#include "batch/formatter.h"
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

/* True if the claim is right. */
static bool grade_row(struct answerer *answerer, struct slot *slot)
{
    const int column = answerer->layout->claim_column;
    arguments_add_column(&slot->reason, answerer->layout, column);
    slot->verdict =
        grade(&answerer->grader, cell_at(slot->cells, (size_t)column), slot->binding->puzzle,
              answerer->task->answers[0], &slot->query, &slot->solution, &slot->reason);
    if (slot->verdict == VERDICT_UNREADABLE)
        slot->binding = NULL;
    return slot->verdict == VERDICT_OK;
}

/* True if the row is answered, and right if it is graded. */
static inline bool solve_row(struct answerer *answerer, struct slot *slot)
{
    const struct binding *binding = slot->binding;
    if (!binding)
        return false;
    if (binding->puzzle->solve(&slot->query, &slot->solution))
        return answerer->layout->claim_column == NOT_FOUND || grade_row(answerer, slot);
    arguments_add_refusal(&slot->reason, answerer->layout, binding, &slot->query,
                          &slot->solution.refusal);
    slot->binding = NULL;
    return false;
}

/* False if the row stops the file. */
static bool note_fault(const struct task *task, const struct slot *slot, struct answers *answers)
{
    if (slot->binding) {
        answers->tally.wrong++;
        answers->tally.one_above += slot->verdict == VERDICT_ONE_ABOVE;
        answers->tally.one_below += slot->verdict == VERDICT_ONE_BELOW;
    } else {
        answers->tally.bad++;
    }
    if (!slot->binding && task->stop_on_error)
        answers->fatal = complaint_of(slot);
    else if (answers->complaint_count < MAX_SHOWN_ROWS)
        answers->complaints[answers->complaint_count++] = complaint_of(slot);
    return !answers->fatal.text;
}

/*
 * A few rows go through each step together. Their work then overlaps in the processor, where one
 * row at a time would be a single chain from its digits in to its digits out.
 */
size_t answer_rows(struct answerer *answerer, const struct rows *rows, size_t next,
                   struct answers *answers)
{
    const struct task *task = answerer->task;
    struct slot *slots = answerer->slots;
    while (next < rows->list.count && answers->output.size < LARGE_OUTPUT) {
        const size_t count = LESSER(rows->list.count - next, SLOT_COUNT);
        read_rows(answerer->layout, rows, next, count, slots);
        size_t kept = 0;
        while (kept < count &&
               (solve_row(answerer, &slots[kept]) || note_fault(task, &slots[kept], answers)))
            kept++;
        write_result_rows(&answers->output, task, answerer->layout, slots, kept,
                          rows->verbatim_delimiter);
        answers->tally.rows += LESSER(kept + 1, count);
        next = kept < count ? rows->list.count : next + count;
    }
    return next;
}
