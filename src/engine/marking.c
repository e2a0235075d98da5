#include "engine/marking.h"

#include <float.h>

#include "marking/prose/prose.h"
#include "solver/solver.h"

enum { MAX_REASON_SIZE = 300 };

static bool refine(void *context, int digits, const struct value **refined)
{
    struct marker *marker = context;
    struct query query = *marker->query;
    struct query_options options = query.options;
    options.precision = (struct precision){.places = digits};
    options.max_steps = UINT64_MAX; /* the row was allowed, so its claim must get a verdict */
    query_change(&query, BIT(marker->answer), options);
    *refined = &marker->refined[marker->answer];
    struct refusal refusal;
    return query_answer(&query, marker->refined, &refusal);
}

void marker_init(struct marker *marker, const struct settings *settings)
{
    marker->settings = settings;
    marker->keeps_claims = writes_answer(settings, ANSWER_EXTRACTED);
    marker->grader = (struct grader){
        .correct_digits = settings->correct_digits, .refine = refine, .context = marker};
    grader_init(&marker->grader, settings->tolerance);
}

void marker_clear(struct marker *marker)
{
    grader_clear(&marker->grader);
    buffer_clear(&marker->extracted);
}

static const struct claim_kind *kind_of_claim(const struct value *truth)
{
    if (value_is_whole(truth))
        return &whole_claim;
    if (truth->kind->shape == SHAPE_LIST)
        return &list_claim;
    return truth->kind->shape == SHAPE_FRACTION ? &fraction_claim : &real_claim;
}

enum verdict marker_grade(struct marker *marker, const struct query *query, int answer,
                          const struct value *truth, struct text claim, struct number_style style)
{
    marker->query = query;
    marker->answer = answer;
    marker->grader.style = style;
    return kind_of_claim(truth)->grade(&marker->grader, claim, truth);
}

/* Sets `*text` to what was graded last. */
static enum verdict grade_cell(struct marker *marker, const struct columns *columns,
                               const struct query *query, const struct claim *claim,
                               const struct result_row *row, struct text *text)
{
    const struct value *truth = &row->values[claim->answer];
    const enum cell_type type = row_cell_type(row, claim->column);
    *text = row_cell(row, claim->column);
    if (type == CELL_FORMULA || type == CELL_COVERED)
        return VERDICT_UNREADABLE;

    struct number_style style = columns_style(columns, type);
    if (marker->settings->extract) {
        *text = prose_extract(*text, truth->kind->shape, &marker->extracted);
        if (text->size == 0)
            return VERDICT_WRONG;
        style.comma_groups = true;
    }
    const enum verdict verdict = marker_grade(marker, query, claim->answer, truth, *text, style);
    if (verdict == VERDICT_OK || type != CELL_DOUBLE)
        return verdict;

    /* A number that a spreadsheet computed is also right if the digits that it shows are. */
    *text = cell_show_double(&marker->shown, *text);
    return marker_grade(marker, query, claim->answer, truth, *text, style);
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
}

static void add_reason(struct marker *marker, const struct claim *claim, const char *answer_name,
                       struct text text, struct result_row *row)
{
    const struct value *truth = &row->values[claim->answer];
    if (row->reason.size > 0)
        buffer_add(&row->reason, TEXT(". "));
    buffer_add_excerpt(&row->reason, claim->name);
    buffer_add(&row->reason, TEXT(": "));
    const enum cell_type type = row_cell_type(row, claim->column);
    if (type == CELL_FORMULA || type == CELL_COVERED)
        arguments_explain_no_value(&row->reason, text, type);
    else if (marker->settings->extract && text.size == 0)
        explain_no_claim(&row->reason, row_cell(row, claim->column));
    else
        kind_of_claim(truth)->explain(&marker->grader, text, truth, answer_name, &row->reason);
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
                               const struct query *query, const struct claim *claim,
                               struct result_row *row)
{
    struct text text;
    enum verdict verdict = grade_cell(marker, columns, query, claim, row, &text);
    if (marker->keeps_claims)
        keep_claim(&row->values[ANSWER_EXTRACTED], claim == columns->claims.items, text);
    if (verdict == VERDICT_OK)
        return verdict;
    const struct answer *answer = puzzle_answer(query->puzzle, claim->answer);
    verdict = simplify(verdict, answer);
    const bool wants_reason = !marker->terse && row->reason.size < MAX_REASON_SIZE;
    if (verdict == VERDICT_UNREADABLE || wants_reason)
        add_reason(marker, claim, answer->name, text, row);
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

void marker_mark(struct marker *marker, const struct columns *columns, const struct query *query,
                 struct result_row *row)
{
    for (size_t i = 0; i < columns->claims.count; i++) {
        const enum verdict verdict =
            mark_claim(marker, columns, query, &columns->claims.items[i], row);
        row->verdicts[i] = (uint8_t)verdict;
        row->verdict = combine(row->verdict, verdict);
    }
    row->is_bad = row->verdict == VERDICT_UNREADABLE;
}
