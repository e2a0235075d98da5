#include "engine/answerer.h"

#include <assert.h>

#include "engine/match.h"

/* Begins the reason of a reply that is bad through no fault of its own. */
#define IN_ITS_QUESTION TEXT("in its question, ")

/* Ends the batch with the slot's row. */
static void on_slow_work(void *context)
{
    const struct slot *slot = context;
    struct answerer *answerer = slot->answerer;
    answerer->batch_size = (size_t)(slot - answerer->slots) + 1;
    const size_t batch_end = answerer->next + answerer->batch_size;
    if (answerer->give_back && batch_end < answerer->end)
        answerer->give_back(answerer->context, batch_end);
}

static void bind_slot(struct slot *slot, const struct binding *binding)
{
    slot->binding = binding;
    arguments_start(&slot->query, binding);
}

/* Every slot begins with their first binding, if any, which for most tasks is the only one. */
static void take_columns(struct answerer *answerer, const struct columns *columns)
{
    answerer->columns = columns;
    for (size_t i = 0; i < BATCH_SIZE && columns->binding_count > 0; i++)
        bind_slot(&answerer->slots[i], &columns->bindings[0]);
    for (int i = 0; i < MAX_PARAMETERS && columns->binding_count > 0; i++)
        if (columns->bindings->columns[i] == NOT_FOUND)
            answerer->defaults_used |= BIT(i);
}

void answerer_init(struct answerer *answerer, const struct settings *settings,
                   const struct columns *columns, struct memo *memo)
{
    answerer->settings = settings;
    answerer->memo.memo = memo;
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        struct slot *slot = &answerer->slots[i];
        slot->answerer = answerer;
        struct query_options options = settings_options(settings, &answerer->memo);
        options.on_slow_work = on_slow_work;
        options.context = slot;
        query_init(&slot->query, options);
        answerer->rows[i].values = slot->values;
    }
    take_columns(answerer, columns);
    marker_init(&answerer->marker, settings);
}

void answerer_clear(struct answerer *answerer)
{
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        buffer_clear(&answerer->rows[i].reason);
        question_clear(&answerer->questions[i]);
        unfolded_clear(&answerer->unfolded[i]);
        for (int answer = 0; answer < MAX_ANSWERS; answer++)
            value_clear(&answerer->slots[i].values[answer]);
    }
    buffer_clear(&answerer->verdicts);
    columns_clear(&answerer->own_columns);
    marker_clear(&answerer->marker);
    handout_clear(&answerer->handout);
    joined_clear(&answerer->joined);
    memo_view_clear(&answerer->memo);
}

static bool has_names(const struct columns *columns, struct heading heading)
{
    return columns->bindings && cells_equal(columns->names, heading.names) &&
           columns->hidden_count == heading.hidden_count;
}

static void match_own_names(struct answerer *answerer, struct heading heading)
{
    columns_clear(&answerer->own_columns);
    answerer->is_mismatched =
        !columns_match(&answerer->own_columns, answerer->settings, heading, &answerer->mismatch);
    take_columns(answerer, &answerer->own_columns);
}

/* Ends the batch where the rows' names change, and matches them if they are new. */
static void follow_own_names(struct answerer *answerer, const struct rows *rows)
{
    const struct own_names *names = rows->own_names.items + answerer->next;
    size_t count = 1;
    while (count < answerer->batch_size && own_names_are_shared(names, names + count))
        count++;
    answerer->batch_size = count;

    const struct heading heading = heading_of_row(rows, names);
    if (!has_names(&answerer->own_columns, heading))
        match_own_names(answerer, heading);
}

static __attribute__((cold)) void explain_flaw(struct result_row *row, const struct rows *rows)
{
    buffer_add_string(&row->reason, rows_explain_flaw(rows, row->source));
    if (!row_is_unsplit(row->source))
        return;
    buffer_add(&row->reason, TEXT(": "));
    buffer_add(&row->reason, row->cells.at[0]);
    row->cells.count = 0;
}

/* For a row that is flawed or too wide, or that names its own puzzle. */
static NEVER_INLINE void choose_binding(struct answerer *answerer, const struct rows *rows,
                                        struct result_row *row, struct slot *slot)
{
    /* In a sheet no cell can have been shifted, so those past the header are only notes. */
    const bool has_notes = has_questions(answerer->settings) && rows->types.size > 0 &&
                           !row->source->flaw && !answerer->is_mismatched;
    if (has_notes)
        return;

    const struct binding *binding = NULL;
    if (row->source->flaw)
        explain_flaw(row, rows);
    else if (answerer->is_mismatched)
        buffer_add_string(&row->reason, answerer->mismatch.message);
    else
        binding = arguments_choose(answerer->columns, row);

    row->is_bad = !binding;
    if (row->is_bad)
        answerer->has_remarks = true;
    else if (slot->binding != binding)
        bind_slot(slot, binding);
}

static ALWAYS_INLINE void start_row(struct result_row *row, const struct rows *rows,
                                    const struct row *source)
{
    row->source = source;
    row->cells = rows_cells(rows, source);
    row->verdict = VERDICT_OK;
    row->is_bad = false;
    row->reason.size = 0;
}

static NEVER_INLINE void start_rows_of_form(struct answerer *answerer, const struct rows *rows)
{
    const struct form *form = &answerer->columns->form;
    for (size_t i = 0; i < answerer->batch_size; i++) {
        const size_t number = answerer->next + i;
        const struct row *source = &rows->list.items[number / form->replies.count];
        struct result_row *row = &answerer->rows[i];
        start_row(row, rows, source);
        row->types = rows->types.size > 0 ? rows->types.bytes + source->first_cell : NULL;
        if (source->flaw)
            explain_flaw(row, rows);
        else if (row->cells.count > form->width && !row->types)
            arguments_explain_extra_cells(&row->reason, form->width, row->cells);
        row->is_bad = row->reason.size > 0;
        form_unfold(form, number % form->replies.count, &answerer->unfolded[i], row);
    }
}

/* Gives each row of the batch its cells, and its slot a binding. */
static void start_rows(struct answerer *restrict answerer, const struct rows *restrict rows)
{
    const struct columns *columns = answerer->columns;
    const bool must_choose = columns->binding_count > 1 || answerer->is_mismatched;
    const size_t width = columns->names.count;
    const struct row *source = rows->list.items + answerer->next;
    struct result_row *end = answerer->rows + answerer->batch_size;
    for (struct result_row *row = answerer->rows; row < end; row++, source++) {
        start_row(row, rows, source);
        if (must_choose || source->flaw || row->cells.count > width)
            choose_binding(answerer, rows, row, &answerer->slots[row - answerer->rows]);
    }
    for (struct result_row *row = answerer->rows; rows->types.size > 0 && row < end; row++)
        row->types = rows->types.bytes + row->source->first_cell;
}

static NEVER_INLINE void read_carefully(struct answerer *answerer,
                                        const struct argument_column *source,
                                        struct result_row *row, struct slot *slot)
{
    row->is_bad =
        !arguments_read_carefully(answerer->columns, slot->binding, source, row, &slot->query);
    if (row->is_bad)
        answerer->has_remarks = true;
    if (text_is_blank(row_cell(row, slot->binding->columns[source->parameter])))
        answerer->defaults_used |= BIT(source->parameter);
}

/* Reads one argument of each row from `first` to `end`. `wholes` is that of `struct rows`. */
static ALWAYS_INLINE void read_column(struct answerer *answerer,
                                      const struct argument_column *source, const uint64_t *wholes,
                                      size_t first, size_t end)
{
    const struct argument_column own = *source; /* which can stay in registers */
    struct slot *slot = &answerer->slots[first];
    for (struct result_row *row = &answerer->rows[first]; row < &answerer->rows[end];
         row++, slot++) {
        if (row->is_bad)
            continue;
        const uint64_t *row_wholes = wholes ? wholes + row->source->first_cell : NULL;
        if (!arguments_read_plainly(&own, row->cells, row_wholes, &slot->query))
            read_carefully(answerer, source, row, slot);
    }
}

/* For rows that share a binding. */
static void read_arguments(struct answerer *answerer, const struct rows *rows, size_t first,
                           size_t end)
{
    const struct binding *binding = answerer->slots[first].binding;
    for (size_t i = 0; i < binding->argument_count; i++) {
        /* Each call becomes a loop of its own, with no test for what it lacks. */
        if (rows->wholes)
            read_column(answerer, &binding->arguments[i], rows->wholes, first, end);
        else
            read_column(answerer, &binding->arguments[i], NULL, first, end);
    }
}

static bool read_question(const struct question *question, struct result_row *reply,
                          struct slot *slot)
{
    const struct columns *columns = &question->header->columns;
    struct result_row row = question_as_row(question);
    const struct binding *binding = arguments_choose(columns, &row);
    if (binding && slot->binding != binding)
        bind_slot(slot, binding);
    if (binding && arguments_read(columns, binding, &row, &slot->query))
        return true;
    buffer_add(&reply->reason, IN_ITS_QUESTION);
    buffer_add(&reply->reason, buffer_text(&row.reason));
    buffer_clear(&row.reason);
    return false;
}

static NEVER_INLINE void read_replies(struct answerer *answerer)
{
    struct question_key keys[BATCH_SIZE];
    for (size_t i = 0; i < answerer->batch_size; i++)
        keys[i] = question_key_of(answerer->columns, &answerer->rows[i]);
    bank_prefetch(answerer->settings->bank, keys, answerer->batch_size);

    for (size_t i = 0; i < answerer->batch_size; i++) {
        struct result_row *row = &answerer->rows[i];
        struct question *question = &answerer->questions[i];
        question->index = NO_QUESTION;
        if (!row->is_bad)
            row->is_bad = !join_find_question(answerer->columns, row, keys[i], question);
        if (!row->is_bad)
            row->is_bad = !read_question(question, row, &answerer->slots[i]);
    }
}

static NEVER_INLINE void check_types(struct answerer *answerer)
{
    for (size_t i = 0; i < answerer->batch_size; i++) {
        struct result_row *row = &answerer->rows[i];
        if (row->is_bad ||
            arguments_check_types(answerer->columns, answerer->slots[i].binding, row))
            continue;
        row->is_bad = true;
        answerer->has_remarks = true;
    }
}

static void read_rows(struct answerer *answerer, const struct rows *rows)
{
    if (columns_are_of_form(answerer->columns))
        start_rows_of_form(answerer, rows);
    else
        start_rows(answerer, rows);
    if (has_questions(answerer->settings)) {
        read_replies(answerer);
        return;
    }
    if (rows->types.size > 0)
        check_types(answerer);
    if (answerer->columns->binding_count == 1) {
        read_arguments(answerer, rows, 0, answerer->batch_size);
        return;
    }
    for (size_t i = 0; i < answerer->batch_size; i++)
        read_arguments(answerer, rows, i, i + 1);
}

static void make_room_for_verdicts(struct answerer *answerer)
{
    const size_t count = answerer->columns->claims.count;
    uint8_t *verdicts = (uint8_t *)buffer_reserve(&answerer->verdicts, BATCH_SIZE * count);
    for (size_t i = 0; i < answerer->batch_size; i++)
        answerer->rows[i].verdicts = verdicts + i * count;
}

static NEVER_INLINE void refuse_row(struct answerer *answerer, const struct slot *slot,
                                    struct result_row *row, const struct refusal *refusal)
{
    row->is_bad = true;
    answerer->has_remarks = true;
    const struct columns *columns = answerer->columns;
    if (has_questions(answerer->settings)) {
        columns = &answerer->questions[row - answerer->rows].header->columns;
        buffer_add(&row->reason, IN_ITS_QUESTION);
    }
    arguments_add_refusal(&row->reason, columns, slot->binding, refusal);
}

/* A slow row, or a bad one that stops the file, ends the batch. */
static void answer_rows(struct answerer *answerer, bool has_claims)
{
    struct slot *slot = answerer->slots;
    struct result_row *row = answerer->rows;
    for (size_t count = 1; count <= answerer->batch_size; count++, row++, slot++) {
        struct refusal refusal;
        if (!row->is_bad) {
            if (!query_answer(&slot->query, slot->values, &refusal))
                refuse_row(answerer, slot, row, &refusal);
            else if (has_claims)
                marker_mark(&answerer->marker, answerer->columns, &slot->query, row);
        }
        if (row->is_bad && answerer->settings->stop_on_error)
            answerer->batch_size = count;
    }
}

/*
 * A few rows go through each step together. Their work then overlaps in the processor, where one
 * row at a time would be a single chain from its digits in to its digits out.
 */
struct batch answerer_answer(struct answerer *answerer, const struct rows *rows, uint64_t most)
{
    assert(answerer->next < answerer->end && most > 0);
    answerer->batch_size = MIN(answerer->end - answerer->next, MIN(most, BATCH_SIZE));
    if (rows->own_names.count > 0)
        follow_own_names(answerer, rows);
    const bool has_claims = answerer->columns->claims.count > 0;
    answerer->has_remarks = has_claims;
    if (has_claims)
        make_room_for_verdicts(answerer);
    read_rows(answerer, rows);

    answer_rows(answerer, has_claims);
    answerer->next += answerer->batch_size;
    return (struct batch){.table = &answerer->columns->result,
                          .source = rows,
                          .rows = answerer->rows,
                          .count = answerer->batch_size};
}
