#include "batch/answerer.h"

#include <stdlib.h>

#include "base/name.h"
#include "table/arguments.h"

enum { LARGE_OUTPUT = 1 << 20, COMPLAINT_SIZE = 300 };

void answerer_init(struct answerer *answerer, const struct task *task, const struct layout *layout,
                   struct memo *memo)
{
    *answerer = (struct answerer){
        .task = task,
        .layout = layout,
        .query = {.precision = task->precision,
                  .max_steps = task->max_steps,
                  .memo = &answerer->memo},
        .memo = {.memo = memo},
    };
    grader_init(&answerer->grader, task->tolerance, layout->style);
}

void answerer_clear(struct answerer *answerer)
{
    solution_clear(&answerer->solution);
    grader_clear(&answerer->grader);
    buffer_clear(&answerer->reason);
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
static struct complaint complaint_of(const struct row *row, struct text reason)
{
    struct buffer text = {0};
    const struct text clipped = text_clip(reason, COMPLAINT_SIZE);
    for (const char *c = clipped.bytes; c < clipped.bytes + clipped.size; c++)
        buffer_add(&text, *c ? (struct text){c, 1} : TEXT("\\x00"));
    if (clipped.size < reason.size)
        buffer_add(&text, TEXT("..."));
    return (struct complaint){row->place, buffer_string(&text)};
}

static void complain(struct answers *answers, const struct row *row, const struct buffer *reason)
{
    if (answers->complaint_count < MAX_SHOWN_ROWS)
        answers->complaints[answers->complaint_count++] = complaint_of(row, buffer_text(reason));
}

static void note_wrong_claim(struct answerer *answerer, const struct puzzle *puzzle,
                             struct text claim, const struct row *row, struct answers *answers)
{
    const int answer = answerer->task->answers[0];
    struct buffer *reason = &answerer->reason;
    buffer_add(reason, TEXT("wrong: claimed '"));
    buffer_add_excerpt(reason, claim);
    buffer_add(reason, TEXT("', but "));
    buffer_add_string(reason, puzzle->answers[answer].name);
    buffer_add(reason, TEXT(" is "));
    solution_write(reason, &answerer->solution, puzzle, answer, answerer->query.precision, '.');
    complain(answers, row, reason);
}

/* The verdict, or NULL if the claim makes the row bad. */
static const char *grade_row(struct answerer *answerer, const struct puzzle *puzzle,
                             struct cells cells, const struct row *row, struct answers *answers)
{
    const int column = answerer->layout->claim_column, answer = answerer->task->answers[0];
    const struct text claim = cell_at(cells, (size_t)column);
    arguments_add_column(&answerer->reason, answerer->layout, column);
    const enum verdict verdict = grade(&answerer->grader, claim, puzzle, answer, &answerer->query,
                                       &answerer->solution, &answerer->reason);
    if (verdict == VERDICT_UNREADABLE)
        return NULL;
    if (verdict == VERDICT_OK)
        return "ok";
    answers->tally.wrong++;
    if (puzzle->off_by_one_answers & ANSWER_BIT(answer)) {
        answers->tally.one_above += verdict == VERDICT_ONE_ABOVE;
        answers->tally.one_below += verdict == VERDICT_ONE_BELOW;
    }
    note_wrong_claim(answerer, puzzle, claim, row, answers);
    return "wrong";
}

/* The puzzle whose answers are now in the solution, or NULL and a reason. */
static const struct puzzle *solve_row(struct answerer *answerer, struct cells cells,
                                      enum record_kind kind)
{
    answerer->reason.size = 0;
    const struct binding *binding =
        arguments_read(answerer->layout, cells, kind, &answerer->query, &answerer->reason);
    if (!binding)
        return NULL;
    if (binding->puzzle->solve(&answerer->query, &answerer->solution))
        return binding->puzzle;
    arguments_add_refusal(&answerer->reason, answerer->layout, binding, &answerer->query,
                          &answerer->solution.refusal);
    return NULL;
}

/* Each is followed by `separator`. Answers never need quotes, in any dialect. */
static inline void write_answers(const struct answerer *answerer, const struct puzzle *puzzle,
                                 char separator, struct buffer *out)
{
    const struct task *task = answerer->task;
    for (size_t i = 0; i < task->answer_count; i++) {
        solution_write(out, &answerer->solution, puzzle, task->answers[i], task->precision,
                       task->writer.dialect.decimal_mark);
        buffer_add_byte(out, separator);
    }
}

static void write_bad_row(const struct answerer *answerer, struct cells cells,
                          const struct row *row, struct buffer *out)
{
    const struct writer *writer = &answerer->task->writer;
    const bool graded = answerer->layout->claim_column != NOT_FOUND;
    cells.count = row->kind == RECORD_WHOLE ? cells.count : 0;
    write_cells(out, writer, cells, answerer->layout->names.count);
    buffer_add_repeated(out, writer->dialect.delimiter, answerer->task->answer_count + graded);
    write_cell(out, writer, buffer_text(&answerer->reason));
    write_line_end(out, writer);
}

/* False if the row stops the file. */
static bool answer_row(struct answerer *answerer, struct cells cells, const struct row *row,
                       struct answers *answers)
{
    const struct task *task = answerer->task;
    struct buffer *out = &answers->output;
    const struct puzzle *puzzle = solve_row(answerer, cells, row->kind);
    const char *verdict = NULL;
    if (puzzle && answerer->layout->claim_column != NOT_FOUND &&
        !(verdict = grade_row(answerer, puzzle, cells, row, answers)))
        puzzle = NULL;
    answers->tally.rows++;

    if (!puzzle) {
        answers->tally.bad++;
        if (task->stop_on_error) {
            answers->fatal = complaint_of(row, buffer_text(&answerer->reason));
            return false;
        }
        complain(answers, row, &answerer->reason);
        write_bad_row(answerer, cells, row, out);
    } else if (task->source == FROM_JUDGE) {
        write_answers(answerer, puzzle, ' ', out);
        out->bytes[out->size - 1] = '\n';
    } else {
        write_cells(out, &task->writer, cells, answerer->layout->names.count);
        write_answers(answerer, puzzle, task->writer.dialect.delimiter, out);
        if (verdict) {
            buffer_add_string(out, verdict);
            buffer_add_byte(out, task->writer.dialect.delimiter);
        }
        write_line_end(out, &task->writer);
    }
    return true;
}

size_t answer_rows(struct answerer *answerer, const struct rows *rows, size_t next,
                   struct answers *answers)
{
    for (; next < rows->list.count && answers->output.size < LARGE_OUTPUT; next++) {
        const struct row *row = &rows->list.items[next];
        if (!answer_row(answerer, rows_cells(rows, row), row, answers))
            return rows->list.count;
    }
    return next;
}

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
