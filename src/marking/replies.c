#include "marking/replies.h"

#include "marking/form.h"
#include "marking/join.h"
#include "marking/sender.h"
#include "marking/service_replies.h"

/* Begins the reason of a reply that is bad through no fault of its own. */
#define IN_ITS_QUESTION TEXT("in its question, ")

struct reply_state {
    struct question questions[BATCH_SIZE];
    struct unfolded unfolded[BATCH_SIZE]; /* of a form */
    const struct roster_row *senders[BATCH_SIZE];
    struct buffer sender_key;
};

const struct question *questions_of_batch(const struct query_batch *batch)
{
    const struct reply_state *state = batch->source_state;
    return state->questions;
}

const struct roster_row *const *senders_of_batch(const struct query_batch *batch)
{
    const struct reply_state *state = batch->source_state;
    return state->senders;
}

static void clear(void *source_state)
{
    struct reply_state *state = source_state;
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        question_clear(&state->questions[i]);
        unfolded_clear(&state->unfolded[i]);
    }
    buffer_clear(&state->sender_key);
}

/* A reply need not say its set, if the roster does. */
static bool must_name_set(const struct task_input *input, const struct columns *columns)
{
    if (!input->bank->has_sets)
        return false;
    if (!input->roster || input->roster->set_column == NOT_FOUND ||
        input->settings->marking.set_column.count > 0)
        return true;
    return columns_have(columns, keys_name_set(input->settings, columns));
}

static void reserve(const struct task_input *input, struct matcher *matcher)
{
    const bool names_set = must_name_set(input, matcher->columns);
    keys_attach(matcher->columns);
    if (reads_form(input->settings))
        form_match(input->settings, names_set, matcher);
    keys_match_of_replies(input->settings, names_set, matcher);
    /* A line that has no replies is no form's header, whoever it names. */
    if (!reads_form(input->settings) || form_of(matcher->columns))
        sender_match(input, matcher);
    service_replies_match(matcher->columns);
}

static void bind(const struct task_input *input, struct matcher *matcher)
{
    join_match(input, matcher);
}

/* With no sets, any row of a form would have a question, so none counts. */
static bool has_question(const struct columns *columns, struct cells cells)
{
    const struct bank *bank = join_of(columns)->bank;
    const struct form *form = form_of(columns);
    if (form && !bank->has_sets)
        return false;
    struct result_row row = {.cells = cells};
    struct unfolded unfolded = {0};
    if (form)
        form_unfold(form, 0, &unfolded, &row);
    const struct question_key key = question_key_of(*keys_of(columns), &row);
    const uint32_t index = bank_find(bank, &key);
    unfolded_clear(&unfolded);
    return index != NO_QUESTION;
}

/* `column` is that of the `what` that no question has. */
static void explain_key(struct buffer *reason, const struct columns *columns, int column,
                        struct text key, const char *what)
{
    if (column == NOT_FOUND) {
        buffer_format(reason, "there is no column for the question's %s", what);
        return;
    }
    columns_blame(columns, column, reason);
    if (key.size == 0) {
        buffer_format(reason, "is empty; wanted the question's %s", what);
        return;
    }
    buffer_format(reason, "no question has the %s ", what);
    buffer_add_quoted(reason, key);
}

static void explain_no_question(struct buffer *reason, const struct columns *columns,
                                struct question_key key)
{
    const struct bank *bank = join_of(columns)->bank;
    const struct key_columns *keys = keys_of(columns);
    if (bank->has_sets && !map_find(&bank->sets, key.set)) {
        explain_key(reason, columns, keys->set, key.set, "set");
        return;
    }
    explain_key(reason, columns, keys->id, key.id, "id");
    if (bank->has_sets && key.id.size > 0) {
        buffer_add_string(reason, " in the set ");
        buffer_add_quoted(reason, key.set);
    }
}

/* Starts the query with what the question asks. Returns the parameters that it need not read. */
static unsigned take_asks(struct question *question, const struct result_row *row,
                          const struct puzzle_settings *asked, struct query *query)
{
    struct asks *asks = &question->asks;
    const struct text cell = row_cell(row, question->header->keys.asks);
    struct error error;
    (void)asks_read(asks, asked->puzzle, cell, &error); /* the loader has checked it */
    query_begin(query, asked->puzzle, asked->wanted);
    FOR_EACH_BIT(parameter, asks->stated)
        query_set(query, parameter, asks->arguments[parameter]);
    unsigned skipped = asks->stated;
    for (int i = 0; i < asked->puzzle->parameter_count; i++)
        if (!parameter_is_used(asked, i))
            skipped |= BIT(i);
    return skipped;
}

static bool read_arguments(struct question *question, struct result_row *row,
                           const struct query_settings *settings, struct slot *slot)
{
    const struct columns *columns = &question->header->columns;
    const struct binding *binding = arguments_choose(columns, row);
    if (!binding)
        return false;
    if (slot->binding != binding)
        slot_bind(slot, binding);
    unsigned skipped = 0;
    if (question_has_asks(question))
        skipped = take_asks(question, row, settings->puzzles, &slot->query);
    return arguments_read(columns, binding, skipped, row, &slot->query);
}

static bool read_question(struct question *question, struct result_row *reply,
                          const struct query_settings *settings, struct slot *slot)
{
    struct result_row row = question_as_row(question);
    if (read_arguments(question, &row, settings, slot))
        return true;
    buffer_add(&reply->reason, IN_ITS_QUESTION);
    buffer_add(&reply->reason, buffer_text(&row.reason));
    buffer_clear(&row.reason);
    return false;
}

/* The set that the roster gives someone is theirs, whichever sheet they have handed in. */
static void take_sender(struct query_batch *batch, size_t index, struct question_key *key)
{
    struct reply_state *state = batch->source_state;
    struct result_row *row = &batch->rows[index];
    const struct join *join = join_of(batch->columns);
    const size_t reason_size = row->reason.size;
    state->senders[index] = sender_find(batch->columns, row, &state->sender_key);
    if (row->is_bad) {
        row->reason.size = reason_size;
        return;
    }
    if (!state->senders[index]) {
        batch_refuse(batch, row);
        return;
    }
    const struct text set = roster_find_set(join->roster, state->senders[index]);
    if (!join->bank->has_sets || set.size == 0)
        return;
    *key = question_key(set, key->id);
    if (map_find(&join->bank->sets, set))
        return;
    batch_refuse(batch, row);
    buffer_add_string(&row->reason, "no question has the set that the roster gives, ");
    buffer_add_quoted(&row->reason, set);
}

static void read_questions(struct query_batch *batch)
{
    struct reply_state *state = batch->source_state;
    const struct join *join = join_of(batch->columns);
    const struct bank *bank = join->bank;
    const struct key_columns key_columns = *keys_of(batch->columns);
    struct question_key keys[BATCH_SIZE];
    for (size_t i = 0; i < batch->count; i++)
        keys[i] = question_key_of(key_columns, &batch->rows[i]);
    for (size_t i = 0; join->roster && i < batch->count; i++)
        take_sender(batch, i, &keys[i]);
    bank_prefetch(bank, keys, batch->count);

    for (size_t i = 0; i < batch->count; i++) {
        struct result_row *row = &batch->rows[i];
        struct question *question = &state->questions[i];
        question->index = NO_QUESTION;
        if (row->is_bad)
            continue;
        const uint32_t index = bank_find(bank, &keys[i]);
        if (index == NO_QUESTION)
            explain_no_question(&row->reason, batch->columns, keys[i]);
        else
            question_unpack(question, bank, index);
        if (index == NO_QUESTION || !read_question(question, row, join->settings, &batch->slots[i]))
            batch_refuse(batch, row);
    }
}

/* In a sheet no cell can have been shifted, so those past the header are only notes. */
static void check_row(struct query_batch *batch, struct result_row *row, size_t width)
{
    if (row->source->flaw || batch->mismatch) {
        batch_check_row(batch, row);
    } else if (row->cells.count > width && batch->input->types.size == 0) {
        arguments_explain_extra_cells(&row->reason, width, row->cells);
        batch_refuse(batch, row);
    }
}

static void read_replies(struct query_batch *batch)
{
    const struct rows *input = batch->input;
    for (size_t i = 0; i < batch->count; i++) {
        row_start(&batch->rows[i], input, &input->list.items[batch->first + i]);
        check_row(batch, &batch->rows[i], batch->columns->names.count);
    }
    batch_take_types(batch);
    read_questions(batch);
    service_replies_refuse_failures(batch);
}

static void read_form(struct query_batch *batch)
{
    struct reply_state *state = batch->source_state;
    const struct rows *input = batch->input;
    const struct form *form = form_of(batch->columns);
    for (size_t i = 0; i < batch->count; i++) {
        const size_t number = batch->first + i;
        const struct row *source = &input->list.items[number / form->replies.count];
        struct result_row *row = &batch->rows[i];
        row_start(row, input, source);
        row->types = input->types.size > 0 ? input->types.bytes + source->first_cell : NULL;
        check_row(batch, row, form->width);
        form_unfold(form, number % form->replies.count, &state->unfolded[i], row);
    }
    read_questions(batch);
}

static void explain_refusal(struct query_batch *batch, size_t index, const struct refusal *refusal)
{
    struct buffer *reason = &batch->rows[index].reason;
    const struct columns *columns = &questions_of_batch(batch)[index].header->columns;
    buffer_add(reason, IN_ITS_QUESTION);
    arguments_add_refusal(reason, columns, batch->slots[index].binding, refusal);
}

static bool has_replies(const struct task_input *input)
{
    return has_questions(input->settings);
}

static bool is_form(const struct task_input *input)
{
    return reads_form(input->settings);
}

const struct source reply_source = {
    .applies = has_replies,
    .reserve = reserve,
    .bind = bind,
    .is_query = has_question,
    .test_of_query = "is a reply",
    .read = read_replies,
    .explain_refusal = explain_refusal,
    .state_size = sizeof(struct reply_state),
    .clear = clear,
};

const struct source form_source = {
    .applies = is_form,
    .reserve = reserve,
    .bind = bind,
    .is_query = has_question,
    .test_of_query = "is a reply",
    .read = read_form,
    .explain_refusal = explain_refusal,
    .state_size = sizeof(struct reply_state),
    .clear = clear,
};
