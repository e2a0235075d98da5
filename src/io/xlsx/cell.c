#include "io/xlsx/cell.h"

#include <stdlib.h>

enum { MAX_ARRAY_WIDTH = 256 };

static bool is_called(const char *name, char letter)
{
    return name[0] == letter && name[1] == '\0';
}

static enum stored_type read_type(const char *name)
{
    if (is_called(name, 'n'))
        return STORED_NUMBER;
    if (is_called(name, 's'))
        return STORED_SHARED;
    return is_called(name, 'b') ? STORED_BOOLEAN : STORED_TEXT;
}

void cell_begin(struct cell *cell, const char **attributes)
{
    cell->place = (struct place){0};
    cell->type = STORED_NUMBER;
    cell->style = 0;
    cell->has_value = false;
    cell->has_formula = false;
    cell->value.size = 0;
    cell->inline_text.size = 0;
    cell->formula.size = 0;
    for (; *attributes; attributes += 2) {
        const char *value = attributes[1];
        if (is_called(attributes[0], 'r'))
            cell->place = place_read(&value);
        else if (is_called(attributes[0], 's'))
            cell->style = strtoul(value, NULL, 10);
        else if (is_called(attributes[0], 't'))
            cell->type = read_type(value);
    }
}

void cell_clear(struct cell *cell)
{
    buffer_clear(&cell->value);
    buffer_clear(&cell->inline_text);
    buffer_clear(&cell->formula);
    buffer_clear(&cell->shown);
    free(cell->array_ends.items);
}

/* Only the first cell of an array formula has the formula. */
static void note_array(struct cell *cell, const char **attributes)
{
    struct area area;
    if (strcmp(xml_attribute(attributes, "t"), "array") != 0 ||
        !area_read(xml_attribute(attributes, "ref"), &area))
        return;
    const size_t end = MIN(area.last.column, area.first.column + MAX_ARRAY_WIDTH);
    while (cell->array_ends.count < end)
        ARRAY_PUSH(cell->array_ends, 0);
    for (size_t column = area.first.column - 1; column < end; column++)
        cell->array_ends.items[column] = area.last.row;
}

void cell_start_element(struct cell *cell, struct xml *xml, const char *name,
                        const char **attributes)
{
    if (is_called(name, 'f'))
        note_array(cell, attributes);
    if (is_called(name, 'v') || is_called(name, 'f'))
        xml->gathers = true;
    else
        workbook_start_text(xml, name, &cell->is_phonetic);
}

static void take_text(struct buffer *into, struct xml *xml)
{
    const struct buffer spare = *into;
    *into = xml->text;
    xml->text = spare;
    xml->text.size = 0;
}

void cell_end_element(struct cell *cell, struct xml *xml, const char *name)
{
    if (is_called(name, 'v')) {
        cell->has_value = true;
        take_text(&cell->value, xml);
    } else if (is_called(name, 'f')) {
        cell->has_formula = true;
        take_text(&cell->formula, xml);
    } else if (strcmp(name, "is") == 0) {
        take_text(&cell->inline_text, xml);
    }
    workbook_end_text(xml, name, &cell->is_phonetic);
}

static bool is_in_array(const struct cell *cell)
{
    const size_t column = cell->place.column - 1;
    return column < cell->array_ends.count && cell->place.row <= cell->array_ends.items[column];
}

/* Libraries cannot compute a formula, so they store nothing for it, or 0. */
static bool is_uncomputed(const struct cell *cell, const struct workbook *workbook)
{
    if (cell->value.size == 0 && cell->inline_text.size == 0) {
        const bool gave_empty_text = cell->type == STORED_TEXT && cell->has_value;
        return cell->has_formula && !gave_empty_text;
    }
    return workbook->awaits_computing && cell->type == STORED_NUMBER &&
           (cell->has_formula || is_in_array(cell)) &&
           text_equal(buffer_text(&cell->value), TEXT("0"));
}

static void add_shared_string(struct cell *cell, struct xml *xml, const struct workbook *workbook)
{
    const size_t index = strtoul(buffer_string(&cell->value), NULL, 10);
    if (index >= workbook->string_ends.count) {
        xml_fail(xml, "a cell refers to a string that is not there");
        return;
    }
    const char *strings = buffer_text(&workbook->strings).bytes;
    const size_t start = index > 0 ? workbook->string_ends.items[index - 1] : 0;
    buffer_add(&cell->shown,
               text_between(strings + start, strings + workbook->string_ends.items[index]));
}

enum cell_type cell_read(struct cell *cell, struct xml *xml, const struct workbook *workbook)
{
    cell->shown.size = 0;
    if (is_uncomputed(cell, workbook)) {
        buffer_add_byte(&cell->shown, '=');
        buffer_add(&cell->shown, buffer_text(&cell->formula));
        return CELL_FORMULA;
    }
    const bool is_inline =
        cell->inline_text.size > 0 && (cell->type == STORED_TEXT || cell->value.size == 0);
    if (is_inline || cell->value.size == 0) {
        stored_unescape(&cell->shown, buffer_text(&cell->inline_text));
        return CELL_TEXT;
    }
    const char *value = buffer_string(&cell->value);
    switch (cell->type) {
    case STORED_NUMBER:
        return stored_add_number(&cell->shown, value, workbook_meaning_of(workbook, cell->style));
    case STORED_BOOLEAN:
        buffer_add_string(&cell->shown, *value == '0' || *value == 'f' ? "FALSE" : "TRUE");
        return CELL_BOOLEAN;
    case STORED_SHARED:
        add_shared_string(cell, xml, workbook);
        break;
    case STORED_TEXT:
        stored_unescape(&cell->shown, buffer_text(&cell->value));
        break;
    }
    return CELL_TEXT;
}
