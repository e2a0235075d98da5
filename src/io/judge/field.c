#include "io/judge/field.h"

#include <assert.h>

#include "base/whole.h"
#include "io/cell_number.h"
#include "io/json_string.h"
#include "solver/solver.h"

static bool read_operand(const struct field *operand, const struct line_row *row, uint64_t *value,
                         struct buffer *reason)
{
    if (operand->kind != FIELD_CELL) {
        const bool is_answer = operand->kind == FIELD_ANSWER;
        *value = is_answer ? row->row->values[operand->answer].whole : row->number;
        return true;
    }
    struct text cell = result_text(row->table, row->row, operand->column);
    const enum cell_type type = result_type(row->table, row->row, operand->column);
    struct shown_number shown;
    const enum whole_status status = cell_read_whole(&cell, type, row->table->style, &shown, value);
    if (status == WHOLE_OK)
        return true;
    buffer_add_string(reason, "line: ");
    buffer_add_excerpt(reason, row->table->names.at[operand->column]);
    buffer_add_string(reason, ": ");
    whole_explain(reason, cell, status, 0, UINT64_MAX);
    return false;
}

static void blame(struct buffer *reason, struct text text)
{
    buffer_add_string(reason, "line: ");
    buffer_add_excerpt(reason, text);
}

static bool evaluate(const struct line_formula *formula, const struct line_row *row, int128 *result,
                     struct buffer *reason)
{
    uint64_t values[MAX_EXPRESSION_NAMES];
    for (size_t i = 0; i < formula->expression.name_count; i++)
        if (!read_operand(&formula->operands[i], row, &values[i], reason))
            return false;
    const char *fault = expression_evaluate(&formula->expression, values, result);
    if (fault) {
        blame(reason, formula->text);
        buffer_format(reason, " %s", fault);
    }
    return !fault;
}

static bool find_whole(const struct line_formula *formula, const struct line_row *row,
                       uint64_t *whole, struct buffer *reason)
{
    int128 result;
    if (!evaluate(formula, row, &result, reason))
        return false;
    if (result < 0 || result > UINT64_MAX) {
        blame(reason, formula->text);
        expression_explain(reason, result, 0, UINT64_MAX);
        return false;
    }
    *whole = (uint64_t)result;
    return true;
}

/* As Python does: a place below 0 counts from the end, and one outside is moved to the edge. */
static int128 place_within(int128 place, int128 count, bool goes_back)
{
    if (place < 0)
        place += count;
    const int128 edge = goes_back ? -1 : 0;
    return MIN(MAX(place, edge), count + edge);
}

static bool find_selection(const struct field *field, const struct line_row *row,
                           struct selection *selection, struct buffer *reason)
{
    const struct slice *slice = field->slice;
    const int128 count = row->row->values[field->answer].list.count;
    int128 parts[SLICE_PARTS] = {[SLICE_STEP] = 1};
    for (int i = 0; i < SLICE_PARTS; i++)
        if (slice->parts[i] && !evaluate(slice->parts[i], row, &parts[i], reason))
            return false;
    const bool is_outside = parts[SLICE_START] < -count || parts[SLICE_START] >= count;
    if (parts[SLICE_STEP] == 0 || (slice->is_index && is_outside)) {
        blame(reason, slice->text);
        buffer_add_string(reason, slice->is_index ? " is outside its list" : " has a step of 0");
        return false;
    }

    const bool goes_back = parts[SLICE_STEP] < 0;
    int128 start = goes_back ? count - 1 : 0;
    int128 stop = goes_back ? -1 : count;
    if (slice->parts[SLICE_START])
        start = place_within(parts[SLICE_START], count, goes_back);
    if (slice->parts[SLICE_STOP])
        stop = place_within(parts[SLICE_STOP], count, goes_back);
    if (slice->is_index)
        stop = start + 1;

    const int128 stride = MIN(goes_back ? -parts[SLICE_STEP] : parts[SLICE_STEP], count);
    const int128 distance = goes_back ? start - stop : stop - start;
    const int128 taken = distance > 0 ? (distance + stride - 1) / stride : 0;
    *selection = (struct selection){
        .first = (uint64_t)(goes_back ? start - (taken - 1) * stride : start),
        .count = (uint64_t)taken,
        .stride = (uint64_t)stride,
        .is_reversed = goes_back,
    };
    return true;
}

static bool check_json(const struct field *field, const struct line_row *row, struct buffer *reason)
{
    struct text text = TEXT("");
    if (field->kind == FIELD_CELL)
        text = result_text(row->table, row->row, field->column);
    else if (field->kind == FIELD_ANSWER)
        text = buffer_text(&row->row->values[field->answer].text);
    if (text_is_utf8(text))
        return true;
    buffer_add_string(reason, NOT_UTF8);
    return false;
}

bool field_check(const struct field *field, const struct line_row *row, struct buffer *reason)
{
    uint64_t whole;
    struct selection selection;
    if (field->kind == FIELD_FORMULA)
        return find_whole(field->formula, row, &whole, reason);
    if (field->kind == FIELD_SLICE)
        return find_selection(field, row, &selection, reason);
    if (field->kind == FIELD_JSON)
        return check_json(field->quoted, row, reason);
    return true;
}

static void print_as_json(const struct field *field, const struct line_row *row,
                          struct printer *printer)
{
    struct printer plain = printer_of(printer->precision);
    field_print_named(field, row, &plain);
    json_add_string(&printer->bytes, buffer_text(&plain.bytes));
    buffer_clear(&plain.bytes);
}

void field_print_computed(const struct field *field, const struct line_row *row,
                          struct printer *printer)
{
    if (field->kind == FIELD_JSON) {
        print_as_json(field->quoted, row, printer);
        return;
    }
    struct buffer no_reason = {0};
    if (field->kind == FIELD_FORMULA) {
        uint64_t whole = 0;
        const bool has_whole = find_whole(field->formula, row, &whole, &no_reason);
        assert(has_whole);
        buffer_add_whole(&printer->bytes, whole);
        return;
    }
    struct selection selection = {0};
    const bool has_selection = find_selection(field, row, &selection, &no_reason);
    assert(has_selection);
    if (selection.count == 0 && field->takes_space_back)
        printer->bytes.size--;
    list_print_selection(printer, &row->row->values[field->answer].list, selection,
                         field->slice->separator);
}
