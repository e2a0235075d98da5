/*
 * Reads CSV. It cuts the stream into blocks of whole records and notes the flawed ones, so that no
 * thread that splits a block has to guess where it is, or to roll back.
 */
#include <stdlib.h>
#include <strings.h>

#include "io/csv/cells.h"
#include "io/csv/stray_quotes.h"
#include "io/csv/writer.h"
#include "io/format.h"
#include "io/likeness.h"
#include "io/scan.h"

enum { MAX_DELIMITERS = 5, MAX_SEP_LINE = 1 << 14 };

struct csv_reader {
    struct reader reader;
    struct syntax syntax;
    bool checks_quotes;                  /* the task has not said whether they are plain text */
    char delimiters[MAX_DELIMITERS + 1]; /* one for each way */

    /* The input's window moves, so each way keeps a copy of the record that it last looked at. */
    struct buffer copies[MAX_DELIMITERS];
    struct rows peeks[MAX_DELIMITERS];
    size_t counted_size;
    uint64_t counted_lines;
};

/* How much of `text` is whole lines before its first quote. Those are records without a look. */
static size_t unquoted_lines(struct text text)
{
    if (text.size == 0 || text.bytes[0] == '"')
        return 0;
    const char *quote = memchr(text.bytes, '"', text.size);
    size_t size = quote ? (size_t)(quote - text.bytes) : text.size;
    while (size > 0 && !is_line_end(text.bytes[size - 1]))
        size--;
    return size;
}

static void add_flawed_record(struct block *block, size_t offset, struct record record)
{
    const struct flawed_record flawed = {.offset = offset, .record = record};
    buffer_add(&block->notes, BYTES_OF(flawed));
}

/* A record that may be too long comes in a block of its own. */
static bool frame(struct reader *reader, struct text text, bool ended, size_t size,
                  struct block *block, size_t *result, struct error *error)
{
    const struct syntax syntax = ((struct csv_reader *)reader)->syntax;
    size = MIN(size, text.size);
    size_t framed = 0;
    while (framed < size) {
        framed += unquoted_lines(text_from(text_before(text, size), framed));
        const struct record record = record_scan(text_from(text, framed), syntax, ended);
        if (record.kind == RECORD_UNFINISHED || (framed > 0 && record.size > MAX_LINE_SIZE))
            break;
        if (record.kind != RECORD_WHOLE)
            add_flawed_record(block, framed, record);
        framed += record.size;
    }
    *result = framed;
    return record_check_size(text_before(text, framed > 0 ? framed : text.size), error);
}

static bool take(struct reader *reader, struct block *block, size_t size, struct error *error)
{
    return reader_take_text(reader, frame, block, size, error);
}

/* Walks a block's records again, which only messages need. Begin with all zeros. */
struct walk {
    size_t offset, flawed_count;
};

static struct record walk_on(struct walk *walk, const struct block *block, struct syntax syntax)
{
    const struct flawed_record *flawed = (const struct flawed_record *)block->notes.bytes;
    const bool has_more_flawed = walk->flawed_count < block->notes.size / sizeof *flawed;
    struct record record;
    /* A flawed record may have been judged by text that lies past the block. */
    if (has_more_flawed && flawed[walk->flawed_count].offset == walk->offset)
        record = flawed[walk->flawed_count++].record;
    else
        record = record_scan(text_from(buffer_text(&block->text), walk->offset), syntax, true);
    walk->offset += record.size;
    return record;
}

static uint64_t lines_before(const struct reader *reader, const struct block *block, size_t origin)
{
    struct walk walk = {0};
    for (size_t record = 0; record < origin; record++)
        walk_on(&walk, block, ((const struct csv_reader *)reader)->syntax);
    return reader_lines_before_offset(reader, block, walk.offset);
}

static bool has_stray_quotes(const struct csv_reader *csv, const struct row *row,
                             struct text record)
{
    if (!text_has(record, '"'))
        return false;
    const size_t width = csv->reader.width;
    if (row_width(row) < width && csv_looks_like_wider_row(record, csv->syntax.delimiter, width))
        return true;
    return csv_looks_like_rows(record, csv->syntax.delimiter);
}

/* `text` begins with the row's record. */
static void check_quotes(const struct csv_reader *csv, struct rows *rows, struct row *row,
                         struct text text)
{
    struct text record = text_before(text, record_scan(text, csv->syntax, true).size);
    if (!has_stray_quotes(csv, row, record))
        return;
    if (is_line_end(record.bytes[record.size - 1]))
        record.size--;
    rows->cells.items[row->first_cell] = record;
    row->cell_count = 1;
    row->blank_count = 0;
    row->flaw = RECORD_STRAY_QUOTES;
}

/* Quotes that pair up leave fewer rows than lines, or a row that is short. */
static void look_for_stray_quotes(const struct csv_reader *csv, const struct block *block,
                                  struct rows *rows)
{
    const struct text text = buffer_text(&block->text);
    if (!csv->checks_quotes || rows->verbatim_delimiter || !text_has(text, '"'))
        return;
    uint64_t lines = block->lines;
    if (!is_line_end(text.bytes[text.size - 1]))
        lines++;
    const bool has_more_lines = lines > rows->list.count;

    struct walk walk = {0};
    size_t origin = 0;
    FOR_EACH(row, rows->list) {
        const bool is_suspect = has_more_lines || row_width(row) < csv->reader.width;
        if (row->flaw || !is_suspect)
            continue;
        for (; origin < row->origin; origin++)
            walk_on(&walk, block, csv->syntax);
        check_quotes(csv, rows, row, text_from(text, walk.offset));
    }
}

static bool split(const struct reader *reader, struct block *block, struct rows *rows,
                  struct error *error)
{
    const struct csv_reader *csv = (const struct csv_reader *)reader;
    const struct flawed_record *flawed = (const struct flawed_record *)block->notes.bytes;
    size_t origin;
    block->lines = count_line_ends(buffer_text(&block->text));
    const bool fits = split_records(buffer_text(&block->text), flawed,
                                    block->notes.size / sizeof *flawed, csv->syntax, rows, &origin);
    look_for_stray_quotes(csv, block, rows);
    if (!fits)
        return fail_at(error, AT_LINE(lines_before(reader, block, origin) + 1), TOO_WIDE);
    return true;
}

/* Reads on until a byte at `offset` is pending, or the input has ended. */
static bool reach(struct input *input, size_t offset, struct error *error)
{
    while (offset >= input_pending(input).size && !input_ended(input))
        if (!input_read_more(input, error))
            return false;
    return true;
}

/* Moves `offset` past lines that have only empty cells. */
static bool skip_blank_lines(struct csv_reader *csv, size_t *offset, struct error *error)
{
    for (size_t at = *offset; at < MAX_LOOKAHEAD; at++) {
        if (!reach(csv->reader.input, at, error))
            return false;
        const struct text rest = text_from(input_pending(csv->reader.input), at);
        if (rest.size == 0)
            break;
        const char c = *rest.bytes;
        if (is_line_end(c))
            *offset = at + 1;
        else if (c != ' ' && c != '\t' && !memchr(csv->delimiters, c, csv->reader.way_count))
            break;
    }
    return true;
}

static uint64_t lines_above(struct csv_reader *csv, size_t offset)
{
    if (offset < csv->counted_size) {
        csv->counted_size = 0;
        csv->counted_lines = 0;
    }
    const struct text above = text_before(input_pending(csv->reader.input), offset);
    csv->counted_lines += count_line_ends(text_from(above, csv->counted_size));
    csv->counted_size = offset;
    return csv->reader.lines_skipped + csv->counted_lines;
}

/* Reads on until the record at `offset` is whole or flawed. An error's line counts from there. */
static bool scan_record_at(struct input *input, size_t offset, struct syntax syntax,
                           struct record *record, struct error *error)
{
    for (;;) {
        const struct text text = text_from(input_pending(input), offset);
        *record = record_scan(text, syntax, input_ended(input));
        if (!record_check_size(text_before(text, record->size), error))
            return false;
        if (record->kind != RECORD_UNFINISHED)
            return true;
        if (!input_read_more(input, error))
            return false;
    }
}

static void split_peek(struct csv_reader *csv, struct peek *peek, struct syntax syntax)
{
    struct buffer *copy = &csv->copies[peek->way];
    struct rows *rows = &csv->peeks[peek->way];
    const struct text above_end = text_before(input_pending(csv->reader.input), peek->end);
    copy->size = 0;
    buffer_add(copy, text_from(above_end, peek->offset));
    size_t failed_origin;
    peek->too_wide = !split_records(buffer_text(copy), NULL, 0, syntax, rows, &failed_origin);
    if (rows->list.count > 0) {
        peek->cells = rows_cells(rows, rows->list.items);
        peek->width = row_width(rows->list.items);
    }
}

static bool look(struct reader *reader, struct peek *peek, struct error *error)
{
    struct csv_reader *csv = (struct csv_reader *)reader;
    const struct syntax syntax = {.delimiter = csv->delimiters[peek->way],
                                  .has_quotes = csv->syntax.has_quotes};
    size_t offset = peek->offset;
    if (!skip_blank_lines(csv, &offset, error))
        return false;
    const uint64_t lines = lines_above(csv, offset);
    *peek = (struct peek){
        .way = peek->way,
        .offset = offset,
        .end = offset,
        .line = lines + 1,
        .comma_groups = syntax.delimiter == ',',
    };
    if (offset >= MAX_LOOKAHEAD)
        return true;

    struct record record;
    if (!scan_record_at(reader->input, offset, syntax, &record, error)) {
        error_move_down(error, lines);
        return false;
    }
    peek->end += record.size;
    if (record.kind == RECORD_WHOLE)
        split_peek(csv, peek, syntax);
    return true;
}

/* Moves the end of a record past the LF, if that is half of a CRLF. */
static bool include_line_feed(struct input *input, size_t *end, struct error *error)
{
    if (!reach(input, *end, error))
        return false;
    if (text_starts_with(text_from(input_pending(input), *end - 1), TEXT("\r\n")))
        *end += 1;
    return true;
}

static bool begin(struct reader *reader, const struct peek *header, struct error *error)
{
    struct csv_reader *csv = (struct csv_reader *)reader;
    size_t end = header->end;
    if (!include_line_feed(reader->input, &end, error))
        return false;
    csv->syntax.delimiter = csv->delimiters[header->way];
    reader->width = header->width;
    reader->lines_skipped = lines_above(csv, end);
    input_consume(reader->input, end);
    return true;
}

static void clear(struct reader *reader)
{
    struct csv_reader *csv = (struct csv_reader *)reader;
    for (size_t way = 0; way < MAX_DELIMITERS; way++) {
        buffer_clear(&csv->copies[way]);
        rows_clear(&csv->peeks[way]);
    }
}

/* True for Excel's line "sep=;", which may be in quotes, or have empty cells after it. */
static bool names_delimiter(struct text line, char *delimiter)
{
    text_take(&line, TEXT("\""));
    const struct text key = TEXT("sep=");
    if (line.size < key.size + 2 || strncasecmp(line.bytes, key.bytes, key.size) != 0)
        return false;
    *delimiter = line.bytes[key.size];
    for (size_t i = key.size + 1; i < line.size; i++)
        if (!strchr("\" \r\n", line.bytes[i]) && line.bytes[i] != *delimiter)
            return false;
    return true;
}

/* Consumes such a line if the file begins with one. Sets `*named`, if its delimiter can be one. */
static bool take_delimiter_line(struct csv_reader *csv, char *named, struct error *error)
{
    struct input *input = csv->reader.input;
    const struct syntax no_quotes = {.delimiter = ','};
    struct record line = record_scan(input_pending(input), no_quotes, input_ended(input));
    while (line.kind == RECORD_UNFINISHED && line.size < MAX_SEP_LINE) {
        if (!input_read_more(input, error))
            return false;
        line = record_scan(input_pending(input), no_quotes, input_ended(input));
    }
    char delimiter;
    if (line.kind != RECORD_WHOLE ||
        !names_delimiter(text_before(input_pending(input), line.size), &delimiter))
        return true;

    if (!include_line_feed(input, &line.size, error))
        return false;
    input_consume(input, line.size);
    csv->reader.lines_skipped = 1;
    if (delimiter > 0 && delimiter != '"' && !is_line_end(delimiter))
        *named = delimiter;
    return true;
}

/* The task's alone, or else the one that the file `named`, if any, before the usual ones. */
static void list_delimiters(char *delimiters, const struct read_settings *settings, char named)
{
    if (settings->delimiter) {
        *delimiters = settings->delimiter;
        return;
    }
    if (named)
        *delimiters++ = named;
    for (const char *usual = ",;\t|"; *usual; usual++)
        if (*usual != named)
            *delimiters++ = *usual;
}

static struct reader *open_reader(struct input *input, const struct read_settings *settings,
                                  struct error *error)
{
    static const struct reader_methods methods = {.take = take,
                                                  .split = split,
                                                  .lines_before = lines_before,
                                                  .look = look,
                                                  .begin = begin,
                                                  .clear = clear};
    struct csv_reader *csv = memory_zeroed(1, sizeof *csv);
    csv->reader = (struct reader){.methods = &methods,
                                  .input = input,
                                  .names = settings->names,
                                  .width = settings->names.count};
    char named = 0;
    if (!take_delimiter_line(csv, &named, error)) {
        free(csv);
        return NULL;
    }
    list_delimiters(csv->delimiters, settings, named);
    csv->syntax = (struct syntax){.delimiter = *csv->delimiters,
                                  .has_quotes = settings->quotes != QUOTES_ARE_TEXT};
    csv->checks_quotes = settings->quotes == QUOTES_UNSTATED;
    csv->reader.way_count = settings->names.count > 0 ? 0 : strlen(csv->delimiters);
    csv->reader.comma_groups = *csv->delimiters == ',';

    csv->reader.advice = likeness_advise(input_pending(input), false);
    return &csv->reader;
}

const struct format csv_format = {.name = "csv",
                                  .traits = READS_FILES | READS_TEXT | READS_NAMES | READS_FIELDS |
                                            READS_DELIMITERS | WRITES_BAD_ROWS | WRITES_DIALECTS,
                                  .open = open_reader,
                                  .writer = &csv_writer};
