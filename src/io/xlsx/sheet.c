#include "io/xlsx/sheet.h"

#include <stdlib.h>

#include "io/xlsx/packed.h"

/* A cell of a few bytes can stand for a long string, or for thousands of empty cells before it. */
enum { FREE_SIZE = 64 << 20, MAX_EXPANSION = 1000 };

/* Of the elements, while they are open. */
enum { DEPTH_OF_DATA = 2, DEPTH_OF_ROW, DEPTH_OF_CELL };

#define ROW_TOO_LARGE "a row is past the limit of 16,384 columns or 8 MiB"

static size_t unfinished_size(const struct sheet *sheet)
{
    return sheet->rows.size - sheet->whole_size;
}

static void finish_row(struct sheet *sheet)
{
    if (sheet->packed_count == 0)
        return;
    sheet->packed_count = 0;
    merges_apply(&sheet->merges, sheet->packed_number, &sheet->rows,
                 sheet->whole_size + sizeof(struct packed_row));
    pack_row_end(&sheet->rows, sheet->whole_size, sheet->packed_number);
    const size_t size = unfinished_size(sheet);
    sheet->produced += size;
    sheet->whole_size += size;
    if (size > MAX_ROW_SIZE)
        xml_fail(&sheet->xml, ROW_TOO_LARGE);
    else if (sheet->produced > FREE_SIZE + MAX_EXPANSION * sheet->workbook->archive.size)
        xml_fail(&sheet->xml, "its cells are past the limit of 1,000 times the size of the file");
    else if (sheet->whole_size > sheet->wanted_size)
        xml_pause(&sheet->xml);
}

static void add_cell(struct sheet *sheet, struct place place, struct text text, enum cell_type type)
{
    if (place.row != sheet->packed_number)
        finish_row(sheet);
    if (place.column <= sheet->packed_count) {
        xml_fail(&sheet->xml, "a row's cells are out of order");
        return;
    }
    if (place.column > MAX_COLUMNS || unfinished_size(sheet) > MAX_ROW_SIZE) {
        xml_fail(&sheet->xml, ROW_TOO_LARGE);
        return;
    }
    if (sheet->packed_count == 0) {
        sheet->packed_number = place.row;
        pack_row_start(&sheet->rows);
    }
    for (size_t column = sheet->packed_count + 1; column < place.column; column++)
        pack_cell(&sheet->rows, TEXT(""), CELL_TEXT);
    pack_cell(&sheet->rows, text, type);
    sheet->packed_count = place.column;
}

static void start_row(struct sheet *sheet, const char **attributes)
{
    const uint32_t number = (uint32_t)strtoul(xml_attribute(attributes, "r"), NULL, 10);
    sheet->row_has_number = number > 0;
    sheet->next_place.row = number > 0 ? number : sheet->next_place.row + 1;
    sheet->next_place.column = 1;
}

static void end_cell(struct sheet *sheet)
{
    struct cell *cell = &sheet->cell;
    if (cell->place.column > 0)
        sheet->next_place.column = cell->place.column;
    if (cell->place.row > 0 && !sheet->row_has_number)
        sheet->next_place.row = cell->place.row;
    cell->place = sheet->next_place;
    sheet->next_place.column++;
    sheet->in_cell = false;

    const enum cell_type type = cell_read(cell, &sheet->xml, sheet->workbook);
    if (!text_is_blank(buffer_text(&cell->shown)))
        add_cell(sheet, cell->place, buffer_text(&cell->shown), type);
}

static void start(struct xml *xml, const char *name, const char **attributes)
{
    struct sheet *sheet = xml->context;
    if (sheet->in_cell) {
        cell_start_element(&sheet->cell, xml, name, attributes);
    } else if (xml->depth == DEPTH_OF_ROW && strcmp(name, "row") == 0) {
        sheet->in_row = true;
        start_row(sheet, attributes);
    } else if (sheet->in_row && xml->depth == DEPTH_OF_CELL && strcmp(name, "c") == 0) {
        sheet->in_cell = true;
        xml->text.size = 0;
        cell_begin(&sheet->cell, attributes);
    }
}

static void end(struct xml *xml, const char *name)
{
    struct sheet *sheet = xml->context;
    const int depth = xml->depth + 1;
    if (sheet->in_cell && depth > DEPTH_OF_CELL)
        cell_end_element(&sheet->cell, xml, name);
    else if (sheet->in_cell)
        end_cell(sheet);
    else if (depth == DEPTH_OF_ROW)
        sheet->in_row = false;
    else if (depth == DEPTH_OF_DATA)
        finish_row(sheet);
}

bool sheet_open(struct sheet *sheet, const struct workbook *workbook, const char *part,
                struct error *error)
{
    *sheet =
        (struct sheet){.xml = {.start = start, .end = end, .context = sheet}, .workbook = workbook};
    return merges_load(&sheet->merges, &workbook->archive, part, error) &&
           xml_open(&sheet->xml, &workbook->archive, part, error);
}

void sheet_close(struct sheet *sheet)
{
    xml_close(&sheet->xml);
    buffer_clear(&sheet->rows);
    merges_clear(&sheet->merges);
    cell_clear(&sheet->cell);
}

bool sheet_reach(struct sheet *sheet, size_t size, struct error *error)
{
    sheet->wanted_size = size;
    if (sheet->whole_size > size || sheet_has_ended(sheet))
        return true;
    return xml_parse(&sheet->xml, error);
}

void sheet_consume(struct sheet *sheet, size_t size)
{
    if (size > 0)
        memmove(sheet->rows.bytes, sheet->rows.bytes + size, sheet->rows.size - size);
    sheet->rows.size -= size;
    sheet->whole_size -= size;
}
