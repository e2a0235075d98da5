#include "marking/marker.h"

#include "io/jsonl/batch_result.h"
#include "marking/prose/prose.h"

enum { MAX_REASON_SIZE = 300 };

void marker_init(struct marker *marker, const struct settings *settings)
{
    *marker = (struct marker){
        .settings = &settings->marking,
        .extracts = settings->marking.extract,
        .keeps_claims = writes_answer(&settings->queries, ANSWER_EXTRACTED),
    };
    grader_init(&marker->grader, &settings->marking);
}

void marker_clear(struct marker *marker)
{
    grader_clear(&marker->grader);
    buffer_clear(&marker->extracted);
}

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
    if (shape == SHAPE_LIST || cell.size == 0)
        return false;
    text_take_digits(&cell);
    if (text_take(&cell, TEXT(".")) && text_take_digits(&cell).size == 0)
        return false;
    return cell.size == 0;
}

/* As where expect names a reply's blocks, and not their text. */
static bool holds_objects(struct text cell, enum cell_type type)
{
    return type == CELL_JSON && text_has(cell, '{');
}

struct text marker_find_fault(const struct marker *marker, const struct claim *claim,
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
    const struct text fault = marker_find_fault(marker, claim, row);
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
    const struct text fault = marker_find_fault(marker, claim, row);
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

void marker_mark_row(struct marker *marker, const struct columns *columns,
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
