/* Reads a workbook's sheet as a table. A row's origin is its number in the sheet. */
#include <stdlib.h>

#include "base/name.h"
#include "io/xlsx/packed.h"
#include "io/xlsx/sheet.h"
#include "io/xlsx/writer.h"

struct xlsx_reader {
    struct reader reader;
    struct workbook workbook;
    ARRAY(const struct sheet_entry *) choices;
    struct sheet sheet;
    struct buffer peeked;
    struct rows peek;
};

static bool take(struct reader *reader, struct block *block, size_t size, struct error *error)
{
    struct sheet *sheet = &((struct xlsx_reader *)reader)->sheet;
    if (!sheet_reach(sheet, size, error))
        return false;
    /* With no row begun, the rows have ended, and the block is to be known as the last. */
    if (sheet->packed_count == 0 && !sheet_reach(sheet, sheet->whole_size, error))
        return false;
    block->text.size = 0;
    buffer_add(&block->text, text_before(buffer_text(&sheet->rows), sheet->whole_size));
    sheet_consume(sheet, sheet->whole_size);
    block->last = sheet_has_ended(sheet);
    block->progress = (double)sheet->xml.member.offset / (double)(sheet->xml.member.size + 1);
    return true;
}

static void unpack(struct text packed, struct rows *rows)
{
    rows_restart(rows, 0);
    while (packed.size > 0) {
        const size_t first = rows->cells.count;
        uint32_t number;
        struct text cells = unpack_row(&packed, &number);
        while (cells.size > 0) {
            enum cell_type type;
            const struct text cell = unpack_cell(&cells, &type);
            rows_add_cell(rows, cell, type);
        }
        rows_add(rows, rows->cells.items + first, rows->cells.count - first, number, 0);
    }
}

static bool split(const struct reader *reader, struct block *block, struct rows *rows,
                  struct error *error)
{
    (void)reader;
    (void)error;
    unpack(buffer_text(&block->text), rows);
    return true;
}

static uint64_t lines_before(const struct reader *reader, const struct block *block, size_t origin)
{
    (void)reader;
    (void)block;
    return origin - 1;
}

static bool look(struct reader *reader, struct peek *peek, struct error *error)
{
    struct xlsx_reader *xlsx = (struct xlsx_reader *)reader;
    *peek = (struct peek){.offset = peek->offset, .end = peek->offset};
    if (peek->offset >= MAX_LOOKAHEAD)
        return true;
    if (!sheet_reach(&xlsx->sheet, peek->offset, error))
        return false;
    const struct text whole = text_before(buffer_text(&xlsx->sheet.rows), xlsx->sheet.whole_size);
    struct text rest = text_from(whole, peek->offset);
    if (rest.size == 0)
        return true;
    uint32_t number;
    unpack_row(&rest, &number);
    peek->end = whole.size - rest.size;
    peek->line = number;
    peek->is_continued = merges_reach_into(&xlsx->sheet.merges, number);
    xlsx->peeked.size = 0;
    buffer_add(&xlsx->peeked, text_from(text_before(whole, peek->end), peek->offset));
    unpack(buffer_text(&xlsx->peeked), &xlsx->peek);
    peek->cells = rows_cells(&xlsx->peek, xlsx->peek.list.items);
    return true;
}

static bool begin(struct reader *reader, const struct peek *header, struct error *error)
{
    (void)error;
    sheet_consume(&((struct xlsx_reader *)reader)->sheet, header->end);
    return true;
}

static bool fail_without_sheet(const struct xlsx_reader *xlsx, const char *wanted,
                               struct error *error)
{
    struct buffer names = {0};
    FOR_EACH(entry, xlsx->workbook.sheets)
        if (names.size < 400)
            buffer_add_item(&names, text_of(entry->name));
    if (names.size == 0)
        buffer_add_string(&names, "none");
    error_set(error, NOWHERE, "there is no sheet %.100s among %s",
              wanted ? wanted : "that is not hidden", buffer_string(&names));
    buffer_clear(&names);
    return false;
}

/* Its exact spelling wins. NULL if there is none. */
static const struct sheet_entry *find_named_sheet(const struct workbook *workbook, const char *name)
{
    const struct sheet_entry *found = NULL;
    FOR_EACH(entry, workbook->sheets) {
        if (strcmp(entry->name, name) == 0)
            return entry;
        if (!found && name_matches(text_of(entry->name), text_of(name)))
            found = entry;
    }
    return found;
}

/* The one that is `wanted`, or else all that are not hidden. */
static bool list_choices(struct xlsx_reader *xlsx, const char *wanted, struct error *error)
{
    const struct sheet_entry *named = wanted ? find_named_sheet(&xlsx->workbook, wanted) : NULL;
    FOR_EACH(entry, xlsx->workbook.sheets)
        if (wanted ? entry == named : !entry->is_hidden)
            ARRAY_PUSH(xlsx->choices, entry);
    xlsx->reader.sheet_count = xlsx->choices.count;
    if (xlsx->choices.count == 0)
        return fail_without_sheet(xlsx, wanted, error);
    return true;
}

static bool open_sheet(struct reader *reader, size_t index, struct error *error)
{
    struct xlsx_reader *xlsx = (struct xlsx_reader *)reader;
    const struct sheet_entry *entry = xlsx->choices.items[index];
    sheet_close(&xlsx->sheet);
    reader->table_name = entry->name;
    return sheet_open(&xlsx->sheet, &xlsx->workbook, entry->part, error);
}

static void clear(struct reader *reader)
{
    struct xlsx_reader *xlsx = (struct xlsx_reader *)reader;
    sheet_close(&xlsx->sheet);
    workbook_release(&xlsx->workbook);
    free(xlsx->choices.items);
    buffer_clear(&xlsx->peeked);
    rows_clear(&xlsx->peek);
}

static struct reader *open_reader(struct input *input, const struct read_settings *settings,
                                  struct error *error)
{
    static const struct reader_methods methods = {.take = take,
                                                  .split = split,
                                                  .lines_before = lines_before,
                                                  .look = look,
                                                  .begin = begin,
                                                  .clear = clear,
                                                  .open_sheet = open_sheet};
    struct xlsx_reader *xlsx = memory_zeroed(1, sizeof *xlsx);
    xlsx->reader = (struct reader){.methods = &methods,
                                   .names = settings->names,
                                   .way_count = settings->names.count == 0 ? 1 : 0};
    if (!workbook_load(&xlsx->workbook, input, error) ||
        !list_choices(xlsx, settings->sheet, error)) {
        reader_close(&xlsx->reader);
        return NULL;
    }
    xlsx->reader.input = input;
    return &xlsx->reader;
}

const struct format xlsx_format = {
    .name = "xlsx",
    .traits = READS_FILES | READS_NAMES | READS_FIELDS | READS_SHEETS | WRITES_BAD_ROWS,
    .open = open_reader,
    .writer = &xlsx_writer,
    .extensions = {".xlsx"},
    .input_extensions = {".xlsm", ".xltx", ".xltm"},
    .foreign_extensions = {".xls", ".ods"},
    .lock_prefix = "~$",
};
