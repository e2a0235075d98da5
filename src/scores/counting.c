/* The stage that counts right and wrong claims by group, and writes the input's scores. */
#include "marking/replies.h"
#include "marking/service_replies.h"
#include "pipeline/stage.h"
#include "scores/ledger.h"
#include "scores/table.h"

static bool applies(const struct task_input *input)
{
    return input->files.scores_format != NULL;
}

/* Moodle writes a dash where there is no reply. */
static bool is_blank(struct text cell)
{
    cell = text_trim(cell);
    return cell.size == 0 || text_equal(cell, TEXT("-"));
}

static enum mark_kind find_kind(const struct grouped_row *grouped, size_t first, size_t end)
{
    const struct result_row *row = grouped->row;
    if (request_has_failed(grouped->service, row))
        return MARK_OF_FAILURE;
    if (grouped->service)
        return MARK_OF_REPLY; /* a model that says nothing has had its try */
    for (size_t i = first; i < end; i++)
        if (!is_blank(row_cell(row, grouped->claims->list.items[i].column)))
            return MARK_OF_REPLY;
    return MARK_OF_BLANK;
}

/* Counts the row in the group that it has for the claims from `first` to `end`. */
static void add_claims(struct stage_context context, const struct grouped_row *grouped,
                       size_t first, size_t end)
{
    const struct result_row *row = grouped->row;
    struct ledger *ledger = context.piece;
    struct buffer *cells = context.thread;
    cells->size = 0;
    const uint64_t from_question = grouping_pack_cells(cells, grouped);
    struct counts *counts = ledger_enter(ledger, buffer_text(cells));

    /* A claim that cannot be read makes its row bad, but here it is only wrong. */
    const bool is_marked = !row->is_bad || row->verdict == VERDICT_UNREADABLE;
    struct mark mark = {0};
    for (size_t i = first; i < end && is_marked; i++) {
        mark.claims++;
        if (row->verdicts[i] == VERDICT_OK)
            mark.ok++;
    }
    counts->rows++;
    counts->ok += mark.ok;
    counts->wrong += mark.claims - mark.ok;
    if (!is_marked)
        counts->bad++;
    if (grouped->question) {
        mark.question = grouped->question->index;
        mark.kind = mark.claims > 0 && row->verdict == VERDICT_OK ? MARK_OF_REPLY
                                                                  : find_kind(grouped, first, end);
        ledger_add_mark(ledger, mark, from_question);
    }
}

static bool groups_by_claim(const struct grouping *grouping)
{
    FOR_EACH(by, grouping->by)
        if (by->source == BY_CLAIM_NAME)
            return true;
    return false;
}

static bool lacks_member(const struct grouped_row *grouped)
{
    FOR_EACH(by, grouped->grouping->by) {
        const bool is_own = by->source == BY_CELL && by->label.bank_column == NOT_FOUND;
        if (is_own && row_lacks_member(grouped->row, grouped->columns, by->column))
            return true;
    }
    return false;
}

/* A stranger counts for nobody, and so does a failed request that does not tell whose it was. */
static bool has_group(const struct grouped_row *grouped)
{
    if (grouped->input->roster)
        return grouped->sender != NULL;
    return !request_has_failed(grouped->service, grouped->row) || !lacks_member(grouped);
}

static void process(struct stage_context context, struct query_batch *batch)
{
    const struct claims *claims = claims_of(batch->columns);
    const struct question *questions = context.input->bank ? questions_of_batch(batch) : NULL;
    struct grouped_row grouped = {
        .input = context.input,
        .columns = batch->columns,
        .grouping = grouping_of(batch->columns),
        .claims = claims,
        .service = service_columns_of(batch->columns),
    };
    const size_t claims_in_group = groups_by_claim(grouped.grouping) ? 1 : claims->list.count;
    const bool may_lack_members = batch_has_types(batch);
    for (size_t i = 0; i < batch->count; i++) {
        grouped.row = &batch->rows[i];
        grouped.question = questions && questions[i].index != NO_QUESTION ? &questions[i] : NULL;
        grouped.sender = context.input->roster ? senders_of_batch(batch)[i] : NULL;
        if (!has_group(&grouped))
            continue;
        if (may_lack_members && !grouped.row->source->flaw && lacks_member(&grouped))
            batch_warn(batch, grouped.row, "this row lacks a member that scores_by names");
        for (size_t first = 0; first < claims->list.count; first += claims_in_group) {
            grouped.claim = &claims->list.items[first];
            add_claims(context, &grouped, first, first + claims_in_group);
        }
    }
}

static bool merge(struct stage_context context, struct error *error)
{
    ledger_post(context.piece, context.shared);
    return scores_check_size(context.shared, error);
}

static bool finish(struct stage_context context, const struct columns *columns,
                   struct outcome *outcome)
{
    const struct task_input *input = context.input;
    const struct grouping *grouping = grouping_of(columns);
    struct scores *scores = context.shared;
    scores_label(scores, grouping);

    /* If all its rows must be in one group, that is there even with none. */
    scores->scratch.size = 0;
    if (grouping_pack_whole_input(&scores->scratch, input, grouping))
        scores_find_group(scores, buffer_text(&scores->scratch));

    if (!input->packed_scores)
        return score_table_write(scores, input, outcome);
    scores_pack(scores, input->packed_scores);
    return true;
}

static void stop(struct stage_context context)
{
    buffer_clear(context.thread);
}

static void clear_piece(void *ledger)
{
    ledger_clear(ledger);
}

static void clear_shared(void *scores)
{
    scores_clear(scores);
}

const struct stage counting_stage = {
    .applies = applies,
    .shared_size = sizeof(struct scores),
    .thread_size = sizeof(struct buffer),
    .piece_size = sizeof(struct ledger),
    .bind = grouping_match,
    .process = process,
    .stop = stop,
    .merge = merge,
    .finish = finish,
    .clear_piece = clear_piece,
    .clear_shared = clear_shared,
};
