#include "engine/answerer.h"

#include "engine/arguments.h"

static void announce_slow_row(void *context)
{
    struct answerer *answerer = context;
    answerer->batch_size = (size_t)(answerer->current - answerer->queries) + 1;
    if (answerer->give_back && answerer->next + answerer->batch_size < answerer->end)
        answerer->give_back(answerer, answerer->next + answerer->batch_size);
}

static const struct value *refine(void *context, int digits)
{
    struct answerer *answerer = context;
    const int answer = answerer->settings->answers[0];
    struct query query = answerer->current->query;
    query.wanted = ANSWER_BIT(answer);
    query.precision = (struct precision){digits};
    query.max_steps = UINT64_MAX; /* the row was allowed, so its claim must get a verdict */
    answerer->current->binding->puzzle->solve(&query, answerer->refined, &answerer->refusal);
    return &answerer->refined[answer];
}

void answerer_init(struct answerer *answerer, const struct settings *settings,
                   const struct columns *columns, struct memo *memo)
{
    answerer->settings = settings;
    answerer->columns = columns;
    answerer->memo.memo = memo;
    for (size_t i = 0; i < BATCH_SIZE; i++)
        answerer->queries[i].query = (struct query){.precision = settings->precision,
                                                    settings->max_steps,
                                                    &answerer->memo,
                                                    announce_slow_row,
                                                    answerer};
    answerer->grader = (struct grader){columns->style, .refine = refine, answerer};
    grader_init(&answerer->grader, settings->tolerance);
}

void answerer_clear(struct answerer *answerer)
{
    for (size_t i = 0; i < BATCH_SIZE; i++)
        buffer_clear(&answerer->rows[i].reason);
    for (size_t i = 0; i < (size_t)BATCH_SIZE * MAX_ANSWERS; i++)
        value_clear(&answerer->queries[i / MAX_ANSWERS].values[i % MAX_ANSWERS]);
    grader_clear(&answerer->grader);
    memo_view_clear(&answerer->memo);
}

static __attribute__((cold)) void explain_flaw(struct result_row *row, const struct rows *rows)
{
    buffer_add_string(&row->reason, rows->flaws[row->source->flaw]);
    buffer_add(&row->reason, TEXT(": "));
    buffer_add(&row->reason, *row->cells.at);
    row->cells.count = 0;
}

static void read_rows(struct answerer *restrict answerer, const struct rows *restrict rows)
{
    const struct columns *restrict columns = answerer->columns;
    const struct row *source = rows->list.items + answerer->next,
                     *end = source + answerer->batch_size;
    struct pending_query *pending = answerer->queries;
    for (struct result_row *row = answerer->rows; source < end; source++, row++, pending++) {
        const struct cells cells = rows_cells(rows, source);
        row->source = source;
        row->cells = cells;
        row->values = NULL;
        row->verdict = VERDICT_OK;
        row->may_be_rounded = false;
        row->reason.size = 0;
        if (source->flaw)
            explain_flaw(row, rows);
        pending->binding = source->flaw ? NULL
                           : rows->wholes
                               ? arguments_read(columns, cells, rows->wholes + source->first_cell,
                                                &pending->query, row)
                               : arguments_read(columns, cells, NULL, &pending->query, row);
    }
}

static void grade_row(struct answerer *answerer, struct result_row *row,
                      const struct puzzle *puzzle)
{
    const int column = answerer->columns->claim_column, answer = answerer->settings->answers[0];
    const struct value *truth = &row->values[answer];
    const struct text claim = cell_at(row->cells, (size_t)column);
    row->verdict = truth->kind->grade(&answerer->grader, claim, truth);
    if (row->verdict == VERDICT_UNREADABLE || (row->verdict != VERDICT_OK && !answerer->terse)) {
        arguments_add_column(&row->reason, answerer->columns, column);
        truth->kind->explain(&answerer->grader, claim, truth, puzzle->answers[answer].name,
                             &row->reason);
    }
    if (row->verdict == VERDICT_UNREADABLE)
        row->values = NULL;
    else if (row->verdict != VERDICT_OK && !puzzle->answers[answer].off_by_one_hint)
        row->verdict = VERDICT_WRONG;
}

static inline void solve_row(struct answerer *answerer, struct pending_query *pending,
                             struct result_row *row)
{
    const struct binding *binding = pending->binding;
    answerer->current = pending;
    if (binding->puzzle->solve(&pending->query, pending->values, &answerer->refusal)) {
        row->values = pending->values;
        if (answerer->columns->claim_column != NOT_FOUND)
            grade_row(answerer, row, binding->puzzle);
    } else {
        arguments_add_refusal(&row->reason, answerer->columns, binding, &answerer->refusal);
    }
    if (answerer->memo.loose.count > 0)
        memo_view_next(&answerer->memo);
}

/*
 * A few rows go through each step together. Their work then overlaps in the processor, where one
 * row at a time would be a single chain from its digits in to its digits out.
 */
struct batch answerer_answer(struct answerer *answerer, const struct rows *rows)
{
    answerer->batch_size = LESSER(answerer->end - answerer->next, BATCH_SIZE);
    read_rows(answerer, rows);
    size_t count = 0;
    struct result_row *row = answerer->rows;
    for (struct pending_query *pending = answerer->queries; count < answerer->batch_size;
         pending++) {
        if (pending->binding)
            solve_row(answerer, pending, row);
        count++;
        if (!row++->values && answerer->settings->stop_on_error)
            break;
    }
    answerer->next += count;
    return (struct batch){&answerer->columns->result, rows, answerer->rows, count};
}
