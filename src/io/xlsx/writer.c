#include "io/xlsx/writer.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include "base/file.h"
#include "base/numeral.h"
#include "base/path.h"
#include "io/doubles.h"
#include "io/xlsx/look.h"
#include "io/xlsx/packed.h"
#include "io/xlsx/readback.h"

/* So many seats are over 32,767 characters, whatever they are. */
enum { MAX_LIST_COUNT = 8000, MAX_CELL_UNITS = 32767 };

#define CELL_TOO_LONG "a cell is past Excel's limit of 32,767 characters"

/*
 * A sheet past 4 GiB needs ZIP64, which some programs cannot open. This leaves room for its frame.
 */
#define MAX_PLAIN_ROWS_SIZE (UINT32_MAX - (16 << 20))
struct xlsx_writer {
    struct sink spool; /* the library wants a file that it can seek in */
    lxw_workbook *workbook;
    lxw_worksheet *sheet;
    struct look look;
    lxw_row_t next_row;
};

/* XML cannot hold these, so they are written as _x0001_ and so on. */
static bool needs_escape(uint32_t code)
{
    return (code < ' ' && code != '\t' && code != '\n') || code == 0xfffe || code == 0xffff;
}

/* True if a reader would take the text's first underscore for the start of an escape. */
static bool looks_like_escape(struct text text)
{
    const size_t size = TEXT("_x0001").size;
    if (text.size <= size || !text_starts_with(text, TEXT("_x")))
        return false;
    for (size_t i = 2; i < size; i++)
        if (!isxdigit((unsigned char)text.bytes[i]))
            return false;
    const uint32_t next = character_at(text_from(text, size)).code;
    return next == '_' || needs_escape(next);
}

/* The library escapes control characters, but not the rest. */
static void pack_text(struct buffer *out, struct buffer *scratch, struct text text)
{
    scratch->size = 0;
    while (text.size > 0) {
        const struct character next = character_at(text);
        const bool library_escapes = next.code > 0 && next.code < ' ';
        if ((needs_escape(next.code) && !library_escapes) || looks_like_escape(text))
            buffer_format(scratch, "_x%04X_", next.code);
        else
            buffer_add(scratch, text_before(text, next.size));
        text = text_from(text, next.size);
    }
    pack_cell(out, buffer_text(scratch), CELL_TEXT);
}

/* A cell that was a number stays one, however it is spelled, unless Excel would round it. */
static bool cell_is_number(struct text cell, enum cell_type type)
{
    if (type != CELL_NUMBER && type != CELL_PERCENT && type != CELL_UNTYPED)
        return false;
    const bool is_plain = !text_has(cell, '.') && !text_has(cell, 'e');
    if (type == CELL_UNTYPED || is_plain)
        return cell_prints_back(cell, SPREADSHEET_DIGITS);

    struct numeral numeral;
    if (!numeral_scan(cell, (struct number_style){.decimal_mark = '.'}, &numeral))
        return false;
    const bool keeps_digits =
        numeral_count_digits(&numeral).without_final_zeros <= SPREADSHEET_DIGITS;
    const bool may_be_tiny = numeral.exponent <= -SPREADSHEET_DECADES / 2 ||
                             numeral.digit_count >= SPREADSHEET_DECADES / 2;
    const long whole_digits = (long)numeral.whole.size + numeral.exponent;
    return keeps_digits && !may_be_tiny && whole_digits <= SPREADSHEET_DIGITS;
}

/* What one thread packs a batch with. */
struct packer {
    struct buffer *out;
    struct buffer scratch;
    struct printer answer;
};

static void pack_value(struct packer *packer, const struct value *value)
{
    packer->answer.bytes.size = 0;
    value_print(&packer->answer, value);
    const struct text text = buffer_text(&packer->answer.bytes);
    if (value_fits_spreadsheet_number(value))
        pack_cell(packer->out, text, CELL_NUMBER);
    else
        pack_text(packer->out, &packer->scratch, text);
}

static void pack_column(struct packer *packer, const struct table *table,
                        const struct result_row *row, size_t column)
{
    const struct value *value = result_value(table, row, column);
    if (value) {
        pack_value(packer, value);
        return;
    }
    const struct text text = result_text(table, row, column);
    const enum cell_type type = result_type(table, row, column);
    if (type == CELL_BOOLEAN)
        pack_cell(packer->out, text, CELL_BOOLEAN);
    else if (cell_is_number(text, type))
        pack_cell(packer->out, text, CELL_NUMBER);
    else
        pack_text(packer->out, &packer->scratch, text);
}

static enum tint tint_of(const struct result_row *row)
{
    if (row->is_bad)
        return TINT_BAD;
    return row->verdict == VERDICT_OK ? TINT_NONE : TINT_WRONG;
}

static void encode(const struct writer *writer, const struct batch *batch, struct printer *printer)
{
    (void)writer;
    struct packer packer = {.out = &printer->bytes, .answer = printer_of(printer->precision)};
    for (size_t i = 0; i < batch->count; i++) {
        const struct result_row *row = &batch->rows[i];
        const size_t start = pack_row_start(packer.out);
        for (size_t column = 0; column < batch->table->names.count; column++)
            pack_column(&packer, batch->table, row, column);
        pack_row_end(packer.out, start, tint_of(row));
    }
    buffer_clear(&packer.scratch);
    buffer_clear(&packer.answer.bytes);
}

static bool fail_on_size(struct error *error)
{
    return fail(error, "the result is past Excel's limit of 1,048,576 rows or 16,384 columns; "
                       "split makes shorter ones");
}

static bool fail_on_temporary_files(struct error *error)
{
    return fail_system(error, "cannot write a workbook's temporary files in %s (TMPDIR)",
                       path_temporary_folder());
}

/* The text ends with a NUL. */
static lxw_error write_cell(struct xlsx_writer *xlsx, lxw_col_t column, const char *text,
                            enum cell_type type, lxw_format *format)
{
    if (type == CELL_NUMBER)
        return worksheet_write_number(xlsx->sheet, xlsx->next_row, column, strtod(text, NULL),
                                      format);
    if (type == CELL_BOOLEAN)
        return worksheet_write_boolean(xlsx->sheet, xlsx->next_row, column, to_lower(*text) == 't',
                                       format);
    return worksheet_write_string(xlsx->sheet, xlsx->next_row, column, text, format);
}

/* Excel counts units of UTF-16, where the library counts characters. */
static bool is_too_long(struct text cell)
{
    return cell.size > MAX_CELL_UNITS && text_count_utf16_units(cell) > MAX_CELL_UNITS;
}

static bool write_row(struct xlsx_writer *xlsx, struct text cells, enum tint tint,
                      struct error *error)
{
    for (lxw_col_t column = 0; cells.size > 0; column++) {
        enum cell_type type;
        const struct text cell = unpack_cell(&cells, &type);
        lxw_format *format = look_of_cell(&xlsx->look, tint, column);
        if (is_too_long(cell))
            return fail(error, CELL_TOO_LONG ", in row %u and column %d of the result",
                        xlsx->next_row + 1, column + 1);
        const lxw_error code = write_cell(xlsx, column, cell.bytes, type, format);
        if (code == LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE)
            return fail_on_size(error);
        if (code != LXW_NO_ERROR)
            return fail_on_temporary_files(error);
        look_fit_row(&xlsx->look, xlsx->next_row, column, cell);
    }
    xlsx->next_row++;
    return true;
}

static bool append(struct writer *writer, struct text rows, struct error *error)
{
    struct xlsx_writer *xlsx = writer->state;
    while (rows.size > 0) {
        uint32_t tint;
        const struct text cells = unpack_row(&rows, &tint);
        if (!write_row(xlsx, cells, tint, error))
            return false;
    }
    /* The library does not look at what became of its writes. */
    if (ferror(xlsx->sheet->optimize_tmpfile))
        return fail_on_temporary_files(error);
    return true;
}

static bool write_header(struct writer *writer, struct error *error)
{
    const struct table *table = writer->table;
    struct buffer header = {0};
    struct buffer scratch = {0};
    pack_row_start(&header);
    for (size_t i = 0; i < table->names.count; i++)
        pack_text(&header, &scratch, table->names.at[i]);
    pack_row_end(&header, 0, TINT_HEADER);

    const bool written = append(writer, buffer_text(&header), error);
    buffer_clear(&header);
    buffer_clear(&scratch);
    return written;
}

/* The library prints its errors to stdio's stderr, which nothing else uses. We tell of them too. */
static void hold_library_messages(void)
{
    static char held[16 << 10];
    setvbuf(stderr, held, _IOFBF, sizeof held);
}

static bool begin(struct writer *writer, struct error *error)
{
    struct xlsx_writer *xlsx = writer->state;
    *xlsx = (struct xlsx_writer){0};
    hold_library_messages();
    if (!sink_open_spool(&xlsx->spool, error))
        return false;
    char *path = string_format("/proc/self/fd/%d", xlsx->spool.descriptor);
    lxw_workbook_options options = {.constant_memory = true,
                                    .tmpdir = (char *)path_temporary_folder()};
    xlsx->workbook = memory_require(workbook_new_opt(path, &options));
    free(path);
    /* A date of its own would make each run's bytes differ. */
    workbook_set_properties(xlsx->workbook, &(lxw_doc_properties){.created = 946684800});

    xlsx->sheet = workbook_add_worksheet(xlsx->workbook, NULL);
    if (!xlsx->sheet)
        return fail_on_temporary_files(error);
    look_init(&xlsx->look, writer->table, xlsx->workbook, xlsx->sheet);
    return write_header(writer, error);
}

static void drop_workbook(struct xlsx_writer *xlsx)
{
    /* Only closing a workbook would close this file. */
    if (xlsx->sheet)
        fclose(xlsx->sheet->optimize_tmpfile);
    if (xlsx->workbook)
        lxw_workbook_free(xlsx->workbook);
}

/* Zips the workbook into the spool, and frees it. */
static bool close_workbook(struct xlsx_writer *xlsx, struct error *error)
{
    FILE *rows = xlsx->sheet->optimize_tmpfile;
    lxw_worksheet_write_single_row(xlsx->sheet);
    if (fflush(rows) != 0 || ferror(rows)) {
        const int code = errno;
        drop_workbook(xlsx);
        errno = code;
        return fail_on_temporary_files(error);
    }
    const uint64_t rows_size = (uint64_t)ftello(rows);
    xlsx->workbook->options.use_zip64 = rows_size > MAX_PLAIN_ROWS_SIZE;
    const lxw_error code = workbook_close(xlsx->workbook);
    if (code == LXW_NO_ERROR && workbook_is_whole(xlsx->spool.descriptor, rows_size))
        return true;
    /* The library has lost errno, and this is by far the likeliest. */
    error_set(error, NOWHERE,
              "cannot write a workbook's temporary files in %s (TMPDIR): they were cut short, by a "
              "full disk or a limit on the size of files; they need about %" PRIu64 " MiB",
              path_temporary_folder(), (rows_size * 9 / 4 >> 20) + 1);
    error->system_code = ENOSPC;
    return false;
}

static bool finish(struct writer *writer, bool is_whole, uint64_t rows, struct error *error)
{
    (void)rows;
    struct xlsx_writer *xlsx = writer->state;
    bool written = true;
    if (is_whole)
        written =
            close_workbook(xlsx, error) && sink_copy(writer->sink, xlsx->spool.descriptor, error);
    else
        drop_workbook(xlsx);
    __fpurge(stderr);
    file_close(xlsx->spool.descriptor);
    return written;
}

/* Spares the printing of a list that could never fit. */
static bool check_row(const struct writer *writer, const struct batch *batch, size_t index,
                      struct buffer *reason)
{
    const struct result_row *row = &batch->rows[index];
    for (size_t i = 0; !row->is_bad && i < writer->table->answer_count; i++) {
        const struct value *value = &row->values[writer->table->answers[i]];
        if (value->kind->shape == SHAPE_LIST && value->list.count > MAX_LIST_COUNT) {
            buffer_add_string(reason, CELL_TOO_LONG);
            return false;
        }
    }
    return true;
}

static bool prepare(struct writer *writer, struct error *error)
{
    writer->state = pool_zeroed(&writer->pool, 1, sizeof(struct xlsx_writer));
    writer->check_row = check_row;
    writer->needs_utf8 = true;
    if (writer->table->names.count > MAX_COLUMNS)
        return fail_on_size(error);
    return true;
}

const struct writer_methods xlsx_writer = {
    .encode = encode, .begin = begin, .append = append, .finish = finish, .prepare = prepare};
