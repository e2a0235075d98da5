/*
 * Reads JSON Lines: into rows that name their own cells, or into the columns of the first object.
 */
#include "base/name_index.h"
#include "formats/jsonl/jsonl.h"
#include "formats/scan.h"

enum { FLAW_NO_OBJECT = 1, FLAW_NEW_MEMBER, MAX_FIRST_OBJECT_OFFSET = 16 << 20 };

static const char *const flaws[] = {
    [FLAW_NO_OBJECT] = "the line is not a JSON object, or has a value such as NaN that JSON lacks",
    [FLAW_NEW_MEMBER] = "a member has no column, since the first object lacks it",
};

struct jsonl_reader {
    struct reader reader;
    struct cells paths;
    struct name_index index;
    struct pool pool;
};

/* Takes a line off `text`. Files that were joined have a byte order mark on some. */
static struct text take_line(struct text *text)
{
    const struct text line = text_take_line(text);
    if (line.size > 1 && *line.bytes == '{' && line.bytes[line.size - 1] == '}')
        return line;
    return text_trim(text_from(line, text_starts_with(line, TEXT("\xef\xbb\xbf")) ? 3 : 0));
}

/* A member that is really called "meta.n" wins over the path. Returns how many paths are left. */
static size_t add_deep_members(struct object_parser *parser)
{
    const size_t own_count = parser->members.count;
    FOR_EACH(deep, parser->deep_members) {
        size_t i = 0;
        while (i < own_count && !text_equal(parser->members.items[i].name, deep->name))
            i++;
        if (i == own_count)
            ARRAY_PUSH(parser->members, *deep);
    }
    return parser->members.count - own_count;
}

/* Rows that have the same names, one after another, share them. */
static void add_with_names(struct rows *rows, struct object_parser *parser, size_t origin)
{
    const size_t hidden_count = add_deep_members(parser), count = parser->members.count;
    struct own_names names = rows->own_names.count > 0
                                 ? rows->own_names.items[rows->own_names.count - 1]
                                 : (struct own_names){0};
    bool is_same = names.count == count && names.hidden_count == hidden_count;
    for (size_t i = 0; is_same && i < count; i++)
        is_same = text_equal(rows->cells.items[names.first + i], parser->members.items[i].name);
    names = (struct own_names){is_same ? names.first : (uint32_t)rows->cells.count, (uint16_t)count,
                               (uint16_t)hidden_count, parser->line};
    for (size_t i = 0; !is_same && i < count; i++)
        rows_add_cell(rows, parser->members.items[i].name, CELL_TEXT);
    ARRAY_PUSH(rows->own_names, names);
    rows_push(rows, (struct row){(uint32_t)rows->cells.count, (uint32_t)origin, (uint16_t)count});
    FOR_EACH(member, parser->members)
        rows_add_cell(rows, member->value, member->type);
}

/* False if a member has no column. Until a cell is filled, it has no type. */
static bool add_in_columns(struct rows *rows, const struct jsonl_reader *jsonl,
                           struct object_parser *parser, size_t origin)
{
    const struct cells names = jsonl->reader.names;
    const size_t first = rows->cells.count, own_count = parser->members.count;
    add_deep_members(parser);
    for (size_t i = 0; i < parser->members.count; i++) {
        const struct member *member = &parser->members.items[i];
        int column = i < names.count && text_equal(names.at[i], member->name)
                         ? (int)i
                         : name_index_find(&jsonl->index, member->name, NOT_FOUND);
        while (column != NOT_FOUND && first + (size_t)column < rows->cells.count &&
               rows->types.bytes[first + (size_t)column] != CELL_UNTYPED)
            column = name_index_find(&jsonl->index, member->name, column);
        if (column == NOT_FOUND && i < own_count)
            return false;
        while (column != NOT_FOUND && rows->cells.count <= first + (size_t)column)
            rows_add_cell(rows, text_before(parser->line, 0), CELL_UNTYPED);
        if (column != NOT_FOUND) {
            rows->cells.items[first + (size_t)column] = member->value;
            rows->types.bytes[first + (size_t)column] = (char)member->type;
        }
    }
    rows_push(rows, (struct row){(uint32_t)first, (uint32_t)origin,
                                 (uint16_t)(rows->cells.count - first)});
    return true;
}

static void add_flawed(struct rows *rows, bool rows_differ, struct text line, size_t origin,
                       uint8_t flaw)
{
    if (rows_differ)
        ARRAY_PUSH(rows->own_names, (struct own_names){.source = TEXT("{}")});
    rows_push(rows, (struct row){(uint32_t)rows->cells.count, (uint32_t)origin, 1, 0, flaw});
    rows_add_cell(rows, line, CELL_TEXT);
}

static bool split(const struct reader *reader, struct block *block, struct rows *rows,
                  struct error *error)
{
    const struct jsonl_reader *jsonl = (const struct jsonl_reader *)reader;
    struct object_parser parser = {jsonl->paths, rows_restart(rows, block->text.size)};
    const struct text text = buffer_text(&block->text);
    const char *failure = NULL;
    rows->flaws = flaws;
    block->lines = count_line_ends(text);
    for (struct text rest = text; rest.size > 0 && !failure;) {
        const struct text line = take_line(&rest);
        const size_t origin = (size_t)(line.bytes - text.bytes);
        if (line.size == 0)
            continue;
        const enum object_status status = object_parse(&parser, line);
        failure = status == OBJECT_TOO_DEEP
                      ? "the object is nested deeper than the limit of 256 levels"
                  : status == OBJECT_TOO_WIDE ? TOO_WIDE
                  : status == OBJECT_CUT_OFF && rest.size == 0 && !text_ends_with(text, TEXT("\n"))
                      ? "the file is cut off within this line"
                      : NULL;
        if (failure)
            error_set(error, AT_LINE(reader_lines_before_offset(reader, block, origin) + 1), "%s",
                      failure);
        else if (status == OBJECT_WHOLE && reader->rows_differ)
            add_with_names(rows, &parser, origin);
        else if (status != OBJECT_WHOLE || !add_in_columns(rows, jsonl, &parser, origin))
            add_flawed(rows, reader->rows_differ, line, origin,
                       status == OBJECT_WHOLE ? FLAW_NEW_MEMBER : FLAW_NO_OBJECT);
    }
    object_parser_clear(&parser);
    return !failure;
}

static void name_columns(struct jsonl_reader *jsonl, struct object_parser *parser)
{
    jsonl->reader.hidden_count = add_deep_members(parser);
    const size_t count = parser->members.count;
    struct text *names = pool_zeroed(&jsonl->pool, count, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = parser->members.items[i].name;
    jsonl->reader.names = cells_copy((struct cells){names, count}, names, &jsonl->pool);
}

/* Looks ahead, and consumes nothing. What is wrong with a line is told when it is read as a row. */
static bool find_first_object(struct jsonl_reader *jsonl, struct error *error)
{
    struct input *input = jsonl->reader.input;
    struct buffer copies = {0};
    struct object_parser parser = {jsonl->paths};
    bool found = false, readable = true;
    for (size_t offset = 0; !found && readable && offset < MAX_FIRST_OBJECT_OFFSET;) {
        struct text rest = text_from(input_pending(input), offset);
        if (rest.size <= MAX_ROW_SIZE && !input_ended(input) &&
            !memchr(rest.bytes, '\n', rest.size)) {
            readable = input_read_more(input, error);
            continue;
        }
        if (rest.size == 0)
            break;
        const struct text line = take_line(&rest);
        offset = input_pending(input).size - rest.size;
        parser.copies = buffer_reserve(&copies, line.size);
        found = line.size > 0 && object_parse(&parser, line) == OBJECT_WHOLE;
    }
    if (found)
        name_columns(jsonl, &parser);
    object_parser_clear(&parser);
    buffer_clear(&copies);
    return readable;
}

static void clear(struct reader *reader)
{
    struct jsonl_reader *jsonl = (struct jsonl_reader *)reader;
    name_index_clear(&jsonl->index);
    pool_clear(&jsonl->pool);
}

static struct reader *open_reader(struct input *input, const struct read_settings *settings,
                                  struct error *error)
{
    static const struct reader_methods methods = {reader_take_lines, split,
                                                  reader_lines_before_offset, .clear = clear};
    struct jsonl_reader *jsonl = memory_zeroed(1, sizeof *jsonl);
    *jsonl = (struct jsonl_reader){{&methods, input, .rows_differ = settings->rows_may_differ},
                                   settings->paths};
    if (!find_first_object(jsonl, error)) {
        jsonl->reader.input = NULL;
        reader_close(&jsonl->reader);
        return NULL;
    }
    const struct cells names = jsonl->reader.names;
    name_index_init(&jsonl->index, names.at, names.count);
    for (size_t i = names.count; i-- > 0;)
        name_index_add(&jsonl->index, (int)i);
    return &jsonl->reader;
}

/* The bytes that are passed over are those of spaces and of byte order marks, in UTF-16 too. */
static bool recognizes(struct text start)
{
    while (start.size > 0 && strchr(" \t\r\n\xef\xbb\xbf\xff\xfe", *start.bytes))
        start = text_from(start, 1);
    return text_starts_with(start, TEXT("{"));
}

const struct format jsonl_format = {"jsonl",
                                    READS_FILES | READS_TEXT | READS_NAMES | WRITES_BAD_ROWS |
                                        WRITES_ANY_COLUMNS,
                                    open_reader,
                                    &jsonl_writer,
                                    {".jsonl", ".ndjson"},
                                    .recognizes = recognizes};
