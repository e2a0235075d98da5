#include "scores/grouping.h"

#include <stdio.h>

#include "base/name.h"
#include "base/packing.h"
#include "marking/form.h"
#include "marking/service_replies.h"

/* A power of ten with more zeros than this gets an exponent. */
enum { MAX_WRITTEN_ZEROS = 20 };

static const char attachment;

/* By any of the names that the task gives it, so that all its inputs are grouped alike. */
static bool is_name_of_key(struct text name, const struct column_names *given, struct text own_name)
{
    FOR_EACH(each, *given)
        if (name_matches(name, text_of(each->text)))
            return true;
    return given->count == 0 && name_matches(name, own_name);
}

/* A reply's id or set stands for its question's, whatever its column is called. */
static int find_bank_column(const struct task_input *input, const struct columns *columns,
                            struct text name)
{
    const struct settings *settings = input->settings;
    const struct bank *bank = input->bank;
    if (!bank)
        return NOT_FOUND;
    const struct text id = form_of(columns) ? columns->names.at[keys_of(columns)->id] : TEXT("id");
    if (is_name_of_key(name, &settings->marking.id_column, id))
        return bank->keys.id;
    if (bank->has_sets && is_name_of_key(name, &settings->marking.set_column, TEXT("set")))
        return bank->keys.set;

    const int column = name_index_find(&bank->index, name, NOT_FOUND);
    if (column == NOT_FOUND)
        return NOT_FOUND;
    const struct bank_column *found = &bank->columns.items[column];
    return found->is_shown || found->is_filled ? column : NOT_FOUND;
}

/* An answer, a verdict or the error, by its own name or by the one that it had to take. */
static bool find_added_column(const struct columns *columns, struct text name,
                              struct group_column *group)
{
    for (size_t i = 0; i < columns->added.names.count; i++) {
        const size_t column = columns->result.input_count + i;
        struct text label = columns->added.names.items[i];
        if (!name_matches(name, label))
            label = columns->result.names.at[column];
        if (!name_matches(name, label))
            continue;
        *group = (struct group_column){
            .label = {.name = label, .bank_column = NOT_FOUND, .needs_row = true},
            .source = BY_RESULT,
            .column = (int)column,
        };
        return true;
    }
    return false;
}

static struct group_column find_column(const struct task_input *input, struct matcher *matcher,
                                       struct text name)
{
    const struct columns *columns = matcher->columns;
    const int bank_column = find_bank_column(input, columns, name);
    struct group_column group = {.label = {.name = name, .bank_column = bank_column},
                                 .source = BY_CELL,
                                 .column = NOT_FOUND};
    if (find_added_column(columns, name, &group))
        return group;
    /* The id that a service gives its result is of no use in a table. */
    const bool is_question_id = service_columns_of(columns) && bank_column != NOT_FOUND &&
                                bank_column == input->bank->keys.id;
    if ((columns_have(columns, name) && !is_question_id) || bank_column == NOT_FOUND) {
        group.column = matcher_find_named(matcher, name);
        if (group.column != NOT_FOUND)
            group.label.name = columns->names.at[group.column];
    } else {
        group.label.name = input->bank->names[bank_column];
    }
    return group;
}

static struct group_column name_without_column(struct text name, enum group_source source)
{
    return (struct group_column){
        .label = {.name = name, .bank_column = NOT_FOUND}, .source = source, .column = NOT_FOUND};
}

/* True if a file has a column that is called just so. */
static bool is_really_called(const struct columns *columns, struct text name)
{
    return columns_show(columns, columns_find(columns, name));
}

static struct group_column find_group_column(const struct task_input *input,
                                             struct matcher *matcher, struct text name)
{
    struct columns *columns = matcher->columns;
    if (name_matches(name, TEXT("expect")))
        return name_without_column(name, BY_CLAIM_NAME);
    if (is_really_called(columns, name))
        return find_column(input, matcher, name);
    if (text_equal(name, TEXT(STEM)))
        return name_without_column(TEXT("stem"), BY_STEM);
    if (text_equal(name, TEXT(DIR_NAME)))
        return name_without_column(TEXT("dir"), BY_DIR);
    if (!text_take_end(&name, TEXT(MAGNITUDE)))
        return find_column(input, matcher, name);

    struct group_column group = find_column(input, matcher, name);
    char *label = string_format("%.*s_magnitude", TEXT_FORMAT(group.label.name));
    group.label.name = text_of(pool_adopt(&columns->pool, label));
    group.label.is_magnitude = true;
    return group;
}

static void group_by_person(struct grouping *grouping, const struct roster *roster)
{
    FOR_EACH(by, roster->by) {
        struct group_column group = name_without_column(roster->names.at[by->column], BY_ROSTER);
        group.column = by->column;
        ARRAY_PUSH(grouping->by, group);
    }
}

static void group_by_names(struct grouping *grouping, const struct task_input *input,
                           struct matcher *matcher)
{
    FOR_EACH(list, input->settings->scores_by) {
        const struct cells names = columns_split_names(matcher->columns, *list);
        for (size_t i = 0; i < names.count; i++)
            ARRAY_PUSH(grouping->by, find_group_column(input, matcher, names.at[i]));
    }
}

void grouping_match(const struct task_input *input, struct matcher *matcher)
{
    struct columns *columns = matcher->columns;
    struct grouping *grouping = columns_attach(columns, &attachment, sizeof *grouping);
    if (input->roster)
        group_by_person(grouping, input->roster);
    else
        group_by_names(grouping, input, matcher);
    pool_adopt(&columns->pool, grouping->by.items);
    if (!input->bank)
        return;
    grouping->id_column = keys_of(columns)->id;
    if (grouping->by.count > MAX_GROUP_COLUMNS) {
        matcher->failed = true;
        error_set(matcher->error, NOWHERE, "scores_by is past the limit of 64 columns");
    }
}

const struct grouping *grouping_of(const struct columns *columns)
{
    return columns_attached(columns, &attachment);
}

/* The greatest power of ten that is not above the number, or 0. What is no number gives nothing. */
static void pack_magnitude(struct buffer *out, struct text cell, struct number_style style)
{
    struct numeral numeral;
    if (!numeral_scan(cell, style, &numeral)) {
        pack_sized(out, TEXT(""));
        return;
    }
    const size_t digit_count = numeral_count_digits(&numeral).all;
    if (numeral.negative || digit_count == 0) {
        pack_sized(out, TEXT("0"));
        return;
    }

    const long power = (long)digit_count - 1 - (long)numeral.fraction.size + numeral.exponent;
    static const char zeros[MAX_WRITTEN_ZEROS + 1] = "00000000000000000000";
    char text[MAX_WRITTEN_ZEROS + MAX_DIGITS];
    if (power > MAX_WRITTEN_ZEROS || power < -MAX_WRITTEN_ZEROS)
        snprintf(text, sizeof text, "1e%ld", power);
    else if (power >= 0)
        snprintf(text, sizeof text, "1%.*s", (int)power, zeros);
    else
        snprintf(text, sizeof text, "0.%.*s1", (int)(-power - 1), zeros);
    pack_sized(out, text_of(text));
}

static void pack_cell(struct buffer *out, const struct group_label *label, struct text cell,
                      struct number_style style)
{
    if (label->is_magnitude)
        pack_magnitude(out, cell, style);
    else
        pack_sized(out, cell);
}

void grouping_pack_cell_of_question(struct buffer *out, const struct group_label *label,
                                    const struct question *question)
{
    const enum cell_type type = question_cell_type(question, label->bank_column);
    pack_cell(out, label, question_cell(question, label->bank_column),
              columns_style(&question->header->columns, type));
}

/* A cell that the reply has only copied is the question's too. */
static bool comes_from_question(const struct group_column *by, const struct grouped_row *grouped)
{
    const int bank_column = by->label.bank_column;
    if (bank_column == NOT_FOUND || !grouped->question)
        return false;
    const struct bank *bank = grouped->input->bank;
    const bool is_another_id =
        bank_column == bank->keys.id && by->column != grouped->grouping->id_column;
    if (bank->columns.items[bank_column].is_trusted && !is_another_id)
        return true;
    const struct text own = text_trim(row_cell(grouped->row, by->column));
    return own.size == 0 ||
           text_equal(own, text_trim(question_cell(grouped->question, bank_column)));
}

static void pack_added_cell(struct buffer *out, const struct group_column *by,
                            const struct grouped_row *grouped)
{
    const struct table *table = &grouped->columns->result;
    const struct value *value = result_value(table, grouped->row, (size_t)by->column);
    struct printer printer = printer_of(grouped->input->settings->queries.precision);
    if (value)
        value_print(&printer, value);
    else
        buffer_add(&printer.bytes, result_text(table, grouped->row, (size_t)by->column));
    pack_cell(out, &by->label, buffer_text(&printer.bytes),
              (struct number_style){.decimal_mark = '.'});
    buffer_clear(&printer.bytes);
}

static void pack_own_cell(struct buffer *out, const struct group_column *by,
                          const struct grouped_row *grouped)
{
    switch (by->source) {
    case BY_CELL:
        pack_cell(out, &by->label, row_cell(grouped->row, by->column),
                  columns_style(grouped->columns, row_cell_type(grouped->row, by->column)));
        break;
    case BY_RESULT:
        pack_added_cell(out, by, grouped);
        break;
    case BY_CLAIM_NAME:
        pack_sized(out, grouped->claim->name);
        break;
    case BY_STEM:
        pack_sized(out, grouped->input->stem);
        break;
    case BY_DIR:
        pack_sized(out, grouped->input->dir);
        break;
    case BY_ROSTER:
        pack_sized(out, cell_at(grouped->sender->cells, (size_t)by->column));
        break;
    }
}

uint64_t grouping_pack_cells(struct buffer *out, const struct grouped_row *grouped)
{
    uint64_t from_question = 0;
    for (size_t i = 0; i < grouped->grouping->by.count; i++) {
        const struct group_column *by = &grouped->grouping->by.items[i];
        if (comes_from_question(by, grouped)) {
            grouping_pack_cell_of_question(out, &by->label, grouped->question);
            from_question |= UINT64_C(1) << i;
        } else {
            pack_own_cell(out, by, grouped);
        }
    }
    return from_question;
}

bool grouping_pack_whole_input(struct buffer *out, const struct task_input *input,
                               const struct grouping *grouping)
{
    FOR_EACH(by, grouping->by) {
        if (by->source != BY_STEM && by->source != BY_DIR)
            return false;
        pack_sized(out, by->source == BY_STEM ? input->stem : input->dir);
    }
    return true;
}
