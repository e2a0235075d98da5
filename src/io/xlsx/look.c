#include "io/xlsx/look.h"

/* Of a column, in characters. */
enum { MIN_WIDTH = 10, ANSWER_WIDTH = 21, LABEL_WIDTH = 32, MAX_WIDTH = 40, QUESTION_WIDTH = 70 };

/* In points. */
enum { LINE_HEIGHT = 15, MAX_ROW_HEIGHT = 409 };

static bool is_in_handout(const struct table *table, size_t column, enum handout_column which)
{
    return table->is_handout && column == table->input_count + which;
}

static double width_of(const struct table *table, size_t column)
{
    const bool has_answer = table_has_answer_in(table, column);
    if (table->is_handout && column >= table->input_count)
        return is_in_handout(table, column, HANDOUT_QUESTION) ? QUESTION_WIDTH : ANSWER_WIDTH;
    if (table->has_percentage && column == 0)
        return LABEL_WIDTH;
    const size_t wanted = MAX(table->names.at[column].size + 2,
                              has_answer && !table->has_percentage ? ANSWER_WIDTH : MIN_WIDTH);
    return (double)MIN(wanted, MAX_WIDTH);
}

static lxw_format *add_handout_format(lxw_workbook *workbook)
{
    lxw_format *format = memory_require(workbook_add_format(workbook));
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    format_set_align(format, LXW_ALIGN_LEFT);
    format_set_border(format, LXW_BORDER_THIN);
    return format;
}

static void set_up_handout(struct look *look, lxw_workbook *workbook, lxw_worksheet *sheet)
{
    look->query = add_handout_format(workbook);
    look->question = add_handout_format(workbook);
    format_set_text_wrap(look->question);
    look->blank = add_handout_format(workbook);
    format_set_num_format(look->blank, "@"); /* or 3/5 would become a date */

    worksheet_set_landscape(sheet);
    worksheet_fit_to_pages(sheet, 1, 0);
}

static lxw_format *add_centred_format(lxw_workbook *workbook)
{
    lxw_format *format = memory_require(workbook_add_format(workbook));
    format_set_align(format, LXW_ALIGN_CENTER);
    return format;
}

/* Numbers and text would otherwise go to opposite sides, away from their headings. */
static void set_up_summary(struct look *look, lxw_workbook *workbook, lxw_worksheet *sheet)
{
    format_set_align(look->tints[TINT_HEADER], LXW_ALIGN_CENTER);
    look->tints[TINT_NONE] = add_centred_format(workbook);
    look->percentage = add_centred_format(workbook);
    format_set_num_format(look->percentage, "0.0%");
    worksheet_fit_to_pages(sheet, 1, 0);
}

void look_init(struct look *look, const struct table *table, lxw_workbook *workbook,
               lxw_worksheet *sheet)
{
    *look = (struct look){.table = table, .sheet = sheet};
    for (int tint = TINT_HEADER; tint < TINT_COUNT; tint++)
        look->tints[tint] = memory_require(workbook_add_format(workbook));
    format_set_bold(look->tints[TINT_HEADER]);
    format_set_bg_color(look->tints[TINT_BAD], 0xffeb9c);
    format_set_bg_color(look->tints[TINT_WRONG], 0xffc7ce);
    if (table->has_percentage)
        set_up_summary(look, workbook, sheet);
    if (table->is_handout)
        set_up_handout(look, workbook, sheet);

    for (size_t i = 0; i < table->names.count; i++) {
        lxw_row_col_options options = {.hidden = is_in_handout(table, i, HANDOUT_ASKS)};
        worksheet_set_column_opt(sheet, (lxw_col_t)i, (lxw_col_t)i, width_of(table, i), NULL,
                                 &options);
    }
    worksheet_freeze_panes(sheet, 1, 0);
}

lxw_format *look_of_cell(const struct look *look, enum tint tint, size_t column)
{
    const struct table *table = look->table;
    if (table->has_percentage && tint != TINT_HEADER && table_has_answer_in(table, column))
        return look->percentage;
    if (!table->is_handout || tint == TINT_HEADER)
        return look->tints[tint];
    if (column < table->input_count)
        return look->query;
    return is_in_handout(table, column, HANDOUT_QUESTION) ? look->question : look->blank;
}

void look_fit_row(const struct look *look, lxw_row_t row, size_t column, struct text cell)
{
    if (row == 0 || !is_in_handout(look->table, column, HANDOUT_QUESTION))
        return;
    /* Not every program fits a row to its wrapped text. Words leave some of each line empty. */
    const size_t line_count = cell.size / (QUESTION_WIDTH * 9 / 10) + 1;
    const size_t height = MIN(line_count * LINE_HEIGHT, MAX_ROW_HEIGHT);
    worksheet_set_row(look->sheet, row, (double)height, NULL);
}
