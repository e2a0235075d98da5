#include "engine/marking.h"

#include "value/prose.h"

enum { MAX_REASON_SIZE = 300 };

static const struct value *refine(void *context, int digits)
{
    struct marker *marker = context;
    struct query query = *marker->query;
    query.wanted = ANSWER_BIT(marker->answer);
    query.precision = (struct precision){digits};
    query.max_steps = UINT64_MAX; /* the row was allowed, so its claim must get a verdict */
    marker->puzzle->solve(&query, marker->refined, &(struct refusal){0});
    return &marker->refined[marker->answer];
}

void marker_init(struct marker *marker, const struct settings *settings)
{
    marker->settings = settings;
    marker->grader =
        (struct grader){.correct_digits = settings->correct_digits, .refine = refine, marker};
    grader_init(&marker->grader, settings->tolerance);
}

void marker_clear(struct marker *marker)
{
    grader_clear(&marker->grader);
    buffer_clear(&marker->extracted);
}

static enum verdict mark_claim(struct marker *marker, const struct columns *columns,
                               const struct claim *claim, struct result_row *row)
{
    const struct answer *answer = &marker->puzzle->answers[marker->answer = claim->answer];
    const struct value *truth = &row->values[claim->answer];
    struct grader *grader = &marker->grader;
    struct text text = cell_at(row->cells, (size_t)claim->column);
    grader->style = columns_style(columns, row, (size_t)claim->column);
    grader->may_lack_zeros =
        columns->drops_zeros && cell_type_at(row, (size_t)claim->column) == CELL_NUMBER;
    if (marker->settings->extract) {
        const struct text found = prose_extract(text, truth->kind->shape, &marker->extracted);
        text = found.size > 0 ? found : text;
        grader->style.comma_groups = true;
    }
    enum verdict verdict = truth->kind->grade(grader, text, truth);
    if (verdict == VERDICT_OK)
        return verdict;
    if (verdict == VERDICT_UNREADABLE ? columns->claims_stand_alone : !answer->off_by_one_hint)
        verdict = VERDICT_WRONG;
    if (verdict == VERDICT_UNREADABLE || (!marker->terse && row->reason.size < MAX_REASON_SIZE)) {
        buffer_add_string(&row->reason, row->reason.size > 0 ? ". " : "");
        buffer_add_excerpt(&row->reason, claim->name);
        buffer_add(&row->reason, TEXT(": "));
        truth->kind->explain(grader, text, truth, answer->name, &row->reason);
    }
    return verdict;
}

void marker_mark(struct marker *marker, const struct columns *columns, const struct puzzle *puzzle,
                 const struct query *query, struct result_row *row)
{
    marker->puzzle = puzzle;
    marker->query = query;
    for (size_t i = 0; i < columns->claims.count; i++) {
        const enum verdict verdict = row->verdicts[i] =
            (uint8_t)mark_claim(marker, columns, &columns->claims.items[i], row);
        if (verdict != VERDICT_OK)
            row->verdict =
                row->verdict == VERDICT_OK || row->verdict == verdict ? verdict : VERDICT_WRONG;
    }
    if (row->verdict == VERDICT_UNREADABLE)
        row->values = NULL;
}
