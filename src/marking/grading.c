/* The stage that grades the claims in each row. */
#include <assert.h>
#include <stdatomic.h>

#include "io/jsonl/batch_result.h"
#include "io/real.h"
#include "marking/claims.h"
#include "marking/grader.h"
#include "marking/prose/prose.h"
#include "marking/replies.h"
#include "marking/service_replies.h"
#include "pipeline/stage.h"

enum { MAX_REASON_SIZE = 300 };

/* What is counted among the wrong ones. */
enum { ONE_ABOVE, ONE_BELOW, CUT_OFF, REFUSED, UNCLAIMED, FAULT_KINDS };

struct fault_counts {
    _Atomic uint64_t of_kind[FAULT_KINDS];
};
/* One thread's working memory. */
struct marker {
    struct grader grader;
    const struct marking_settings *settings;
    const struct asks *asks; /* of the row's question, or NULL */
    struct asks own_asks;
    bool extracts;     /* each claim from prose */
    bool keeps_claims; /* in the answer `extracted` */
    bool wants_reasons;
    struct buffer extracted, verdicts;
    struct shown_number shown;
    const struct service_columns *service; /* of the batch, or NULL */
    uint64_t faults[FAULT_KINDS];
};

/* Unless the task states a rule, a claim must be as precise as its question says. */
static void choose_rule(struct marker *marker, const struct claim *claim)
{
    const struct asks *asks = marker->asks;
    grader_take_rule(&marker->grader, marker->settings);
    if (!asks || marker->settings->states_rule)
        return;
    if (asks->has_precision) {
        marker->grader.rule = BY_DIGITS;
        marker->grader.digits = asks->precision;
    } else if (asks->answer == claim->answer && asks->is_exact) {
        marker->grader.rule = EXACTLY;
    }
}

/* Most cells are just a number, which needs no search. */
static bool is_bare_number(struct text cell, enum shape shape)
{
    double value;
    return shape != SHAPE_LIST && real_read_roughly(cell, 0, &value);
}

/* As where expect names a reply's blocks, and not their text. */
static bool holds_objects(struct text cell, enum cell_type type)
{
    return type == CELL_JSON && text_has(cell, '{');
}

static struct text find_fault(const struct marker *marker, const struct claim *claim,
                              const struct result_row *row)
{
    return marker->service ? service_reply_find_fault(marker->service, row, claim->choice)
                           : TEXT("");
}

/* Sets `*text` to what was graded last. */
static enum verdict grade_cell(struct marker *marker, const struct columns *columns,
                               const struct query *query, const struct claim *claim,
                               const struct result_row *row, struct text *text)
{
    const struct value *truth = &row->values[claim->answer];
    const enum cell_type type = row_cell_type(row, claim->column);
    *text = row_cell(row, claim->column);
    const struct text fault = find_fault(marker, claim, row);
    if (fault.size > 0) {
        marker->faults[text_starts_with(fault, TEXT(FAULT_CUT_OFF)) ? CUT_OFF : REFUSED]++;
        *text = TEXT("");
        return VERDICT_WRONG;
    }
    if (type == CELL_FORMULA || type == CELL_COVERED || holds_objects(*text, type))
        return VERDICT_UNREADABLE;

    struct number_style style = columns_style(columns, type);
    if (marker->extracts && !is_bare_number(*text, truth->kind->shape)) {
        *text = prose_extract(*text, truth->kind->shape, &marker->extracted);
        if (text->size == 0) {
            if (!text_is_blank(row_cell(row, claim->column)))
                marker->faults[UNCLAIMED]++;
            return VERDICT_WRONG;
        }
        style.comma_groups = true;
    }
    choose_rule(marker, claim);
    const enum verdict verdict =
        grader_grade(&marker->grader, query, claim->answer, truth, *text, style);
    if (verdict == VERDICT_OK || type != CELL_DOUBLE)
        return verdict;

    /* A number that a spreadsheet computed is also right if the digits that it shows are. */
    *text = cell_show_double(&marker->shown, *text);
    return grader_grade(&marker->grader, query, claim->answer, truth, *text, style);
}

/* Being off by one matters only if there is a hint. */
static enum verdict simplify(enum verdict verdict, const struct answer *answer)
{
    return verdict == VERDICT_UNREADABLE || answer->off_by_one_hint ? verdict : VERDICT_WRONG;
}

static void explain_no_claim(struct buffer *reason, struct text prose)
{
    buffer_add_string(reason, "no claim was found in ");
    buffer_add_quoted(reason, prose);
    claim_explain_lookalike(reason, prose);
}

static void add_reason(struct marker *marker, const struct claim *claim, struct text text,
                       struct result_row *row)
{
    const struct value *truth = &row->values[claim->answer];
    if (row->reason.size > 0)
        buffer_add(&row->reason, TEXT(". "));
    buffer_add_excerpt(&row->reason, claim->name);
    buffer_add(&row->reason, TEXT(": "));
    const enum cell_type type = row_cell_type(row, claim->column);
    const struct text fault = find_fault(marker, claim, row);
    if (fault.size > 0)
        buffer_format(&row->reason, "the reply was %.*s, and so claims nothing",
                      TEXT_FORMAT(fault));
    else if (holds_objects(text, type))
        buffer_add_string(&row->reason,
                          "is an object or a list of them; in expect, name the text within it");
    else if (type == CELL_FORMULA || type == CELL_COVERED)
        arguments_explain_no_value(&row->reason, text, type);
    else if (marker->extracts && text.size == 0)
        explain_no_claim(&row->reason, row_cell(row, claim->column));
    else
        grader_give_reason(&marker->grader, truth, text, &row->reason);
}

static void keep_claim(struct value *extracted, bool is_first, struct text claim)
{
    if (is_first)
        value_make_text(extracted);
    else
        buffer_add(&extracted->text, TEXT("; "));
    buffer_add(&extracted->text, claim);
}

static enum verdict mark_claim(struct marker *marker, const struct columns *columns,
                               const struct query *query, const struct claim *claim, bool is_first,
                               struct result_row *row)
{
    struct text text;
    enum verdict verdict = grade_cell(marker, columns, query, claim, row, &text);
    if (marker->keeps_claims)
        keep_claim(&row->values[ANSWER_EXTRACTED], is_first, text);
    if (verdict == VERDICT_OK)
        return verdict;
    const struct answer *answer = puzzle_answer(query->puzzle, claim->answer);
    verdict = simplify(verdict, answer);
    const bool wants_reason = marker->wants_reasons && row->reason.size < MAX_REASON_SIZE;
    if (verdict == VERDICT_UNREADABLE || wants_reason)
        add_reason(marker, claim, text, row);
    return verdict;
}

/*
 * Claims that are wrong in one and the same way give their row that verdict. So does any unread
 * one.
 */
static enum verdict combine(enum verdict so_far, enum verdict next)
{
    if (so_far == VERDICT_OK || next == VERDICT_UNREADABLE)
        return next;
    if (next == VERDICT_OK || next == so_far || so_far == VERDICT_UNREADABLE)
        return so_far;
    return VERDICT_WRONG;
}

static void mark_row(struct marker *marker, const struct columns *columns,
                     const struct claims *claims, const struct query *query, struct result_row *row)
{
    for (size_t i = 0; i < claims->list.count; i++) {
        const enum verdict verdict =
            mark_claim(marker, columns, query, &claims->list.items[i], i == 0, row);
        row->verdicts[i] = (uint8_t)verdict;
        row->verdict = combine(row->verdict, verdict);
    }
    row->is_bad = row->verdict == VERDICT_UNREADABLE;
    if (row->verdict == VERDICT_ONE_ABOVE)
        marker->faults[ONE_ABOVE]++;
    else if (row->verdict == VERDICT_ONE_BELOW)
        marker->faults[ONE_BELOW]++;
}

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
                find_fault(marker, claim, row).size == 0)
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
static void take_own_asks(struct marker *marker, struct query_batch *batch, size_t index)
{
    const struct claims *claims = claims_of(batch->columns);
    const struct query *query = &batch->slots[index].query;
    struct result_row *row = &batch->rows[index];
    const struct text cell = row_cell(row, claims->asks);
    struct asks *asks = &marker->own_asks;
    struct error error;
    if (!asks_read(asks, query->puzzle, cell, &error))
        return; /* the column is not ours */
    marker->asks = asks;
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
    struct marker *marker = context.thread;
    const struct claims *claims = claims_of(batch->columns);
    uint8_t *verdicts =
        (uint8_t *)buffer_reserve(&marker->verdicts, BATCH_SIZE * claims->list.count);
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
            take_own_asks(marker, batch, i);
        if (!row->is_bad)
            mark_row(marker, batch->columns, claims, &batch->slots[i].query, row);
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
    const struct settings *settings = context.input->settings;
    struct marker *marker = context.thread;
    marker->settings = &settings->marking;
    marker->extracts = settings->marking.extract;
    marker->keeps_claims = writes_answer(&settings->queries, ANSWER_EXTRACTED);
    grader_init(&marker->grader, &settings->marking);
}

static void stop(struct stage_context context)
{
    struct marker *marker = context.thread;
    struct fault_counts *counts = context.shared;
    for (size_t i = 0; i < FAULT_KINDS; i++)
        counts->of_kind[i] += marker->faults[i];
    grader_clear(&marker->grader);
    asks_clear(&marker->own_asks);
    buffer_clear(&marker->extracted);
    buffer_clear(&marker->verdicts);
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
    .thread_size = sizeof(struct marker),
    .reserve = reserve,
    .start = start,
    .process = process,
    .stop = stop,
    .finish = finish,
};
