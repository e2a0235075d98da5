/* The stage that grades the claims in each row. */
#include <assert.h>
#include <stdatomic.h>

#include "marking/marker.h"
#include "marking/replies.h"
#include "pipeline/stage.h"

struct fault_counts {
    _Atomic uint64_t of_kind[FAULT_KINDS];
};

struct grading {
    struct marker marker;
    struct asks own_asks;
    struct buffer verdicts;
};

/* Where each row names its own columns, a misspelled name cannot fail the file at a header. */
static void warn_of_lacking_members(const struct marker *marker, struct query_batch *batch,
                                    const struct claims *claims)
{
    for (size_t i = 0; i < batch->count; i++) {
        const struct result_row *row = &batch->rows[i];
        if (row->source->flaw || request_has_failed(marker->service, row))
            continue;
        FOR_EACH(claim, claims->list)
            if (row_lacks_member(row, batch->columns, claim->column) &&
                marker_find_fault(marker, claim, row).size == 0)
                batch_warn(batch, row, "this row lacks a member that expect names");
    }
}

static bool agrees_with_query(const struct asks *asks, const struct query *query)
{
    struct query asked = *query;
    FOR_EACH_BIT(i, asks->stated) {
        query_set(&asked, i, asks->arguments[i]);
        if (query_has(&asked, i) != query_has(query, i) ||
            query_whole(&asked, i) != query_whole(query, i) ||
            !text_equal(text_trim(query_text(&asked, i)), text_trim(query_text(query, i))))
            return false;
    }
    return true;
}

static bool has_claim_of(const struct claims *claims, int answer)
{
    FOR_EACH(claim, claims->list)
        if (claim->answer == answer)
            return true;
    return false;
}

/* For a question that is marked by itself, and so has been solved as the task says. */
static void take_own_asks(struct grading *grading, struct query_batch *batch, size_t index)
{
    const struct claims *claims = claims_of(batch->columns);
    const struct query *query = &batch->slots[index].query;
    struct result_row *row = &batch->rows[index];
    const struct text cell = row_cell(row, claims->asks);
    struct asks *asks = &grading->own_asks;
    struct error error;
    if (!asks_read(asks, query->puzzle, cell, &error))
        return; /* the column is not ours */
    grading->marker.asks = asks;
    if (has_claim_of(claims, asks->answer) && agrees_with_query(asks, query))
        return;
    batch_refuse(batch, row);
    buffer_add_string(&row->reason, "asks: ");
    buffer_add_quoted(&row->reason, cell);
    buffer_add_string(&row->reason,
                      " is not what this task grades; name the file in questions too");
}

static void process(struct stage_context context, struct query_batch *batch)
{
    struct grading *grading = context.thread;
    struct marker *marker = &grading->marker;
    const struct claims *claims = claims_of(batch->columns);
    uint8_t *verdicts =
        (uint8_t *)buffer_reserve(&grading->verdicts, BATCH_SIZE * claims->list.count);
    const struct question *questions = context.input->bank ? questions_of_batch(batch) : NULL;
    marker->wants_reasons = batch->wants_reasons;
    marker->service = service_columns_of(batch->columns);
    for (size_t i = 0; i < batch->count; i++) {
        struct result_row *row = &batch->rows[i];
        row->verdicts = verdicts + i * claims->list.count;
        if (row->is_bad)
            continue;
        marker->asks = questions && question_has_asks(&questions[i]) ? &questions[i].asks : NULL;
        if (claims->asks != NOT_FOUND)
            take_own_asks(grading, batch, i);
        if (!row->is_bad)
            marker_mark_row(marker, batch->columns, claims, &batch->slots[i].query, row);
    }
    batch->has_faults = true;
    if (batch_has_types(batch))
        warn_of_lacking_members(marker, batch, claims);
}

static bool applies(const struct task_input *input)
{
    return is_graded(input->settings);
}

static void reserve(const struct task_input *input, struct matcher *matcher)
{
    claims_match(input->settings, matcher);
}

static void start(struct stage_context context)
{
    struct grading *grading = context.thread;
    marker_init(&grading->marker, context.input->settings);
}

static void stop(struct stage_context context)
{
    struct grading *grading = context.thread;
    struct marker *marker = &grading->marker;
    struct fault_counts *counts = context.shared;
    for (size_t i = 0; i < FAULT_KINDS; i++)
        counts->of_kind[i] += marker->faults[i];
    marker_clear(marker);
    asks_clear(&grading->own_asks);
    buffer_clear(&grading->verdicts);
}

/* That of the first wanted answer that has one, or NULL. */
static const char *find_off_by_one_hint(const struct settings *settings)
{
    for (size_t i = 0; i < settings->queries.puzzle_count; i++) {
        const struct puzzle_settings *asked = &settings->queries.puzzles[i];
        FOR_EACH_BIT(answer, asked->wanted) {
            const char *hint = puzzle_answer(asked->puzzle, answer)->off_by_one_hint;
            if (hint)
                return hint;
        }
    }
    return NULL;
}

static bool finish(struct stage_context context, const struct columns *columns,
                   struct outcome *outcome)
{
    (void)columns;
    const struct fault_counts *counts = context.shared;
    outcome->tally.cut_off = counts->of_kind[CUT_OFF];
    outcome->tally.refused = counts->of_kind[REFUSED];
    outcome->tally.unclaimed = counts->of_kind[UNCLAIMED];
    const uint64_t wrong = outcome->tally.wrong;
    const bool are_all_above = counts->of_kind[ONE_ABOVE] == wrong;
    if (wrong == 0 || (!are_all_above && counts->of_kind[ONE_BELOW] != wrong))
        return true;
    const char *hint = find_off_by_one_hint(context.input->settings);
    assert(hint); /* a claim counts as off by one only for an answer that has one */
    outcome_say(outcome, MESSAGE_WARNING, 0, "every wrong claim is 1 too %s, so %s",
                are_all_above ? "high" : "low", hint);
    return true;
}

const struct stage grading_stage = {
    .applies = applies,
    .shared_size = sizeof(struct fault_counts),
    .thread_size = sizeof(struct grading),
    .reserve = reserve,
    .start = start,
    .process = process,
    .stop = stop,
    .finish = finish,
};
