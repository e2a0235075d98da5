#include "formats/xlsx/sheet.h"

#include <stdlib.h>

#include "formats/xlsx/packed.h"

/* A cell of a few bytes can stand for a long string, or for thousands of empty cells before it. */
enum { FREE_SIZE = 64 << 20, MAX_EXPANSION = 1000 };

enum { TYPE_NUMBER = 'n', TYPE_SHARED = 's', TYPE_BOOLEAN = 'b', TYPE_TEXT = 't' };

static void start_cell(struct sheet *sheet, const char **attributes)
{
    sheet->type = TYPE_NUMBER;
    sheet->style = sheet->xml.text.size = sheet->formula.size = 0;
    sheet->in_cell = true;
    sheet->has_value = false;
    for (; *attributes; attributes += 2) {
        const char name = (char)(attributes[0][1] ? 0 : attributes[0][0]), *value = attributes[1];
        if (name == 's')
            sheet->style = strtoul(value, NULL, 10);
        if (name == 't')
            sheet->type = (char)(*value && !value[1] && strchr("nsb", *value) ? *value : TYPE_TEXT);
        size_t column = 0;
        for (; name == 'r' && *value >= 'A' && *value <= 'Z' && column <= MAX_COLUMNS; value++)
            column = column * 26 + (size_t)(*value - 'A' + 1);
        sheet->column = column > 0 ? column - 1 : sheet->column;
    }
}

static void start(struct xml *xml, const char *name, const char **attributes)
{
    struct sheet *sheet = xml->context;
    if (sheet->in_cell && (*name == 'v' || *name == 'f') && !name[1]) {
        xml->gathers = true;
    } else if (sheet->in_cell) {
        workbook_start_text(xml, name, &sheet->is_phonetic);
    } else if (xml->depth == 4 && strcmp(name, "c") == 0 && sheet->rows.size > sheet->whole_size) {
        start_cell(sheet, attributes);
    } else if (xml->depth == 3 && strcmp(name, "row") == 0) {
        const unsigned long number = strtoul(xml_attribute(attributes, "r"), NULL, 10);
        sheet->row_number = number > 0 ? (uint32_t)number : sheet->row_number + 1;
        sheet->column = sheet->packed_count = 0;
        pack_row_start(&sheet->rows);
    }
}

/* Fills sheet->cell. */
static enum cell_type read_cell(struct sheet *sheet)
{
    const struct workbook *workbook = sheet->workbook;
    const char *stored = buffer_string(&sheet->xml.text);
    sheet->cell.size = 0;
    if (!*stored) {
        /* A formula that was never worked out must not pass for an empty cell. */
        if (sheet->type != TYPE_TEXT || !sheet->has_value)
            buffer_add(&sheet->cell, buffer_text(&sheet->formula));
        return CELL_TEXT;
    }
    if (sheet->type == TYPE_NUMBER)
        return workbook_add_number(&sheet->cell, workbook, stored, sheet->style);
    if (sheet->type == TYPE_BOOLEAN) {
        buffer_add_string(&sheet->cell, *stored == '0' || *stored == 'f' ? "FALSE" : "TRUE");
        return CELL_BOOLEAN;
    }
    const size_t index = sheet->type == TYPE_SHARED ? strtoul(stored, NULL, 10) : 0;
    if (sheet->type == TYPE_TEXT)
        workbook_unescape(&sheet->cell, buffer_text(&sheet->xml.text));
    else if (index < workbook->string_ends.count)
        buffer_add(&sheet->cell, text_from(text_before(buffer_text(&workbook->strings),
                                                       workbook->string_ends.items[index]),
                                           index > 0 ? workbook->string_ends.items[index - 1] : 0));
    else
        xml_fail(&sheet->xml, "a cell refers to a string that is not there");
    return CELL_TEXT;
}

static void end_cell(struct sheet *sheet)
{
    const enum cell_type type = read_cell(sheet);
    const size_t column = sheet->column++;
    sheet->in_cell = false;
    if (text_is_blank(buffer_text(&sheet->cell)))
        return;
    if (column < sheet->packed_count || column >= MAX_COLUMNS ||
        sheet->rows.size - sheet->whole_size > MAX_ROW_SIZE) {
        xml_fail(&sheet->xml, column < sheet->packed_count
                                  ? "a row's cells are out of order"
                                  : "a row is past the limit of 16,384 columns or 8 MiB");
        return;
    }
    for (; sheet->packed_count++ < column;)
        pack_cell(&sheet->rows, TEXT(""), CELL_TEXT);
    pack_cell(&sheet->rows, buffer_text(&sheet->cell), type);
}

static void end_row(struct sheet *sheet)
{
    pack_row_end(&sheet->rows, sheet->whole_size, sheet->row_number);
    sheet->produced += sheet->rows.size - sheet->whole_size;
    sheet->whole_size = sheet->rows.size =
        sheet->packed_count > 0 ? sheet->rows.size : sheet->whole_size;
    if (sheet->produced > FREE_SIZE + MAX_EXPANSION * sheet->workbook->file_size)
        xml_fail(&sheet->xml, "its cells are past the limit of 1,000 times the size of the file");
    else if (sheet->whole_size > sheet->wanted_size)
        xml_pause(&sheet->xml);
}

static void end(struct xml *xml, const char *name)
{
    struct sheet *sheet = xml->context;
    if (sheet->in_cell && xml->depth > 3) {
        sheet->has_value |= *name == 'v';
        if (strcmp(name, "f") == 0) {
            sheet->formula.size = 0;
            buffer_format(&sheet->formula, "=%s", buffer_string(&xml->text));
            xml->text.size = 0;
        }
        workbook_end_text(xml, name, &sheet->is_phonetic);
    } else if (sheet->in_cell) {
        end_cell(sheet);
    } else if (xml->depth == 2 && sheet->rows.size > sheet->whole_size) {
        end_row(sheet);
    }
}

bool sheet_open(struct sheet *sheet, const struct workbook *workbook, const char *part,
                struct error *error)
{
    *sheet = (struct sheet){{start, end, sheet}, workbook};
    return xml_open(&sheet->xml, workbook->archive, part, error);
}

void sheet_close(struct sheet *sheet)
{
    xml_close(&sheet->xml);
    buffer_clear(&sheet->rows);
    buffer_clear(&sheet->cell);
    buffer_clear(&sheet->formula);
}

bool sheet_reach(struct sheet *sheet, size_t size, struct error *error)
{
    sheet->wanted_size = size;
    return sheet->whole_size > size || sheet_has_ended(sheet) || xml_parse(&sheet->xml, error);
}

void sheet_consume(struct sheet *sheet, size_t size)
{
    if (size > 0)
        memmove(sheet->rows.bytes, sheet->rows.bytes + size, sheet->rows.size - size);
    sheet->rows.size -= size;
    sheet->whole_size -= size;
}
