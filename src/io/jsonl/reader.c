/* Reads JSON Lines: into rows that name their own cells, or into the first object's columns. */
#include <stdlib.h>

#include "base/map.h"
#include "base/name_index.h"
#include "io/format.h"
#include "io/jsonl/object.h"
#include "io/jsonl/writer.h"
#include "io/likeness.h"
#include "io/scan.h"

enum { FLAW_NO_OBJECT = 1, FLAW_NEW_MEMBER };
enum { MAX_BLOCK_CELLS = 1 << 18, SHORTEST_LINE = sizeof "{\"\":0}" };

static const char *const flaws[] = {
    [FLAW_NO_OBJECT] = "the line is not a JSON object",
    [FLAW_NEW_MEMBER] = "a member has no column, since the first object lacks it",
};

struct jsonl_reader {
    struct reader reader;
    struct cells paths;
    size_t fixed_path_count;
    enum batch_rows batch_rows; /* none, unless the first object is a batch result */
    struct map by_spelling;     /* from a column's very name to its position */
    struct name_index index;    /* for other spellings */
    struct pool pool;

    /* For looking ahead, which consumes nothing. */
    struct object_parser scout;
    struct batch_result scouted_result;
    struct buffer scout_copies;
    size_t scouted_size;
    ARRAY(struct text) scouted_names;
};

/* Takes a line off `text`. Files that were joined have a byte order mark on some. */
static struct text take_line(struct text *text)
{
    struct text line = text_take_line(text);
    if (line.size > 1 && *line.bytes == '{' && line.bytes[line.size - 1] == '}')
        return line;
    text_take(&line, BYTE_ORDER_MARK);
    return text_trim(line);
}

static bool has_member(const struct object_parser *parser, size_t count, struct text name)
{
    for (size_t i = 0; i < count; i++)
        if (text_equal(parser->members.items[i].name, name))
            return true;
    return false;
}

static bool is_batch_result(const struct object_parser *parser)
{
    return parser->batch_result && batch_result_is_found(parser->batch_result);
}

/*
 * A member that is really called "meta.n" wins over the path. Returns how many are added. `choice`
 * is for a batch result.
 */
static size_t add_deep_members(const struct jsonl_reader *jsonl, struct object_parser *parser,
                               size_t choice)
{
    const size_t own_count = parser->members.count;
    for (size_t i = 0; i < parser->trails.found.count; i++) {
        const struct member *deep = &parser->trails.found.items[i];
        const bool is_column = i < jsonl->fixed_path_count || deep->type != CELL_ABSENT;
        if (is_column && !has_member(parser, own_count, deep->name))
            ARRAY_PUSH(parser->members, *deep);
    }
    if (is_batch_result(parser)) {
        struct member added[BATCH_MEMBERS];
        batch_result_describe(parser->batch_result, choice, &parser->copies, added);
        for (size_t i = 0; i < BATCH_MEMBERS; i++)
            ARRAY_PUSH(parser->members, added[i]);
    }
    return parser->members.count - own_count;
}

static bool has_same_names(const struct rows *rows, const struct own_names *names,
                           const struct object_parser *parser)
{
    if (names->count != parser->members.count)
        return false;
    for (size_t i = 0; i < names->count; i++)
        if (!text_equal(rows->cells.items[names->first + i], parser->members.items[i].name))
            return false;
    return true;
}

/* Rows that have the same names, one after another, share them. */
static void add_with_names(struct rows *rows, const struct object_parser *parser,
                           size_t hidden_count, size_t origin)
{
    struct own_names names = {
        .first = (uint32_t)rows->cells.count,
        .count = (uint16_t)parser->members.count,
        .hidden_count = (uint16_t)hidden_count,
        .source = parser->line,
    };
    const struct own_names *last = ARRAY_LAST(rows->own_names);
    if (last && last->hidden_count == hidden_count && has_same_names(rows, last, parser)) {
        names.first = last->first;
    } else {
        FOR_EACH(member, parser->members)
            rows_add_cell(rows, member->name, CELL_TEXT);
    }
    ARRAY_PUSH(rows->own_names, names); /* NOLINT(*.NullDereference): an empty array is full */
    rows_push(rows, (struct row){.first_cell = (uint32_t)rows->cells.count,
                                 .origin = (uint32_t)origin,
                                 .cell_count = names.count});
    FOR_EACH(member, parser->members)
        rows_add_cell(rows, member->value, member->type);
}

static bool is_filled(const struct rows *rows, size_t cell)
{
    return rows->types.bytes[cell] != CELL_ABSENT;
}

/* A column for the member that is not filled in the row from `first` on, or NOT_FOUND. */
static int find_column(const struct jsonl_reader *jsonl, const struct rows *rows, size_t first,
                       size_t position, struct text name)
{
    const struct cells names = jsonl->reader.names;
    if (position < names.count && text_equal(names.at[position], name) &&
        !is_filled(rows, first + position))
        return (int)position;
    const uint64_t *spelled = map_find(&jsonl->by_spelling, name);
    if (spelled && !is_filled(rows, first + *spelled))
        return (int)*spelled;
    int column = name_index_find(&jsonl->index, name, NOT_FOUND);
    while (column != NOT_FOUND && is_filled(rows, first + (size_t)column))
        column = name_index_find(&jsonl->index, name, column);
    return column;
}

/* False if a member or a path has no column. A batch result may have an error in the place of its
 * reply. */
static bool add_in_columns(struct rows *rows, const struct jsonl_reader *jsonl,
                           const struct object_parser *parser, size_t hidden_count, size_t origin)
{
    const size_t first = rows->cells.count;
    const size_t own_count = parser->members.count - hidden_count;
    const size_t end_of_paths =
        parser->members.count - (is_batch_result(parser) ? BATCH_MEMBERS : 0);
    for (size_t i = 0; i < jsonl->reader.names.count; i++)
        rows_add_cell(rows, text_before(parser->line, 0), CELL_ABSENT);
    for (size_t i = 0; i < parser->members.count; i++) {
        const struct member *member = &parser->members.items[i];
        const int column = find_column(jsonl, rows, first, i, member->name);
        const bool needs_column = i < own_count ? !is_batch_result(parser) : i < end_of_paths;
        if (column == NOT_FOUND && needs_column)
            return false;
        if (column == NOT_FOUND)
            continue;
        const size_t cell = first + (size_t)column;
        rows->cells.items[cell] = member->value;
        rows->types.bytes[cell] = (char)member->type;
    }
    rows_push(rows, (struct row){.first_cell = (uint32_t)first,
                                 .origin = (uint32_t)origin,
                                 .cell_count = (uint16_t)(rows->cells.count - first)});
    return true;
}

static void add_flawed(struct rows *rows, const struct reader *reader, struct text line,
                       size_t origin, uint8_t flaw)
{
    if (reader->rows_differ)
        ARRAY_PUSH(rows->own_names, (struct own_names){.source = TEXT("{}")});
    rows_push(rows, (struct row){.first_cell = (uint32_t)rows->cells.count,
                                 .origin = (uint32_t)origin,
                                 .cell_count = 1,
                                 .flaw = flaw});
    rows_add_cell(rows, line, CELL_TEXT);
}

static void add_object(struct rows *rows, const struct jsonl_reader *jsonl,
                       struct object_parser *parser, size_t choice, size_t origin)
{
    const size_t hidden_count = add_deep_members(jsonl, parser, choice);
    if (jsonl->reader.rows_differ)
        add_with_names(rows, parser, hidden_count, origin);
    else if (!add_in_columns(rows, jsonl, parser, hidden_count, origin))
        add_flawed(rows, &jsonl->reader, parser->line, origin, FLAW_NEW_MEMBER);
    parser->members.count -= hidden_count;
}

/* Returns why the line fails the file, or NULL. */
static const char *add_choices(struct rows *rows, const struct jsonl_reader *jsonl,
                               struct object_parser *parser, size_t origin)
{
    const size_t count = parser->batch_result->choices.count;
    if (count > MAX_CHOICES)
        return "the reply has more choices than the limit of 128";
    for (size_t choice = 0; choice < count; choice++)
        add_object(rows, jsonl, parser, choice, origin);
    return NULL;
}

/* Returns why the line fails the file, or NULL. */
static const char *add_line(struct rows *rows, const struct jsonl_reader *jsonl,
                            struct object_parser *parser, struct text line, size_t origin,
                            bool is_unended)
{
    const enum object_status status = object_parse(parser, line);
    if (status == OBJECT_TOO_DEEP)
        return "the object is nested deeper than the limit of 256 levels";
    if (status == OBJECT_TOO_WIDE)
        return TOO_WIDE;
    if (status == OBJECT_CUT_OFF && is_unended)
        return "the file is cut off within this line";
    if (status != OBJECT_WHOLE)
        add_flawed(rows, &jsonl->reader, line, origin, FLAW_NO_OBJECT);
    else if (jsonl->batch_rows == ROW_TO_A_CHOICE && is_batch_result(parser))
        return add_choices(rows, jsonl, parser, origin);
    else
        add_object(rows, jsonl, parser, ALL_CHOICES, origin);
    return NULL;
}

/* A batch result's text may be copied once to undo its escapes, and again to join its blocks. */
static size_t room_for_copies(const struct object_parser *parser, size_t size)
{
    return parser->batch_result ? 2 * size : size;
}

static bool split(const struct reader *reader, struct block *block, struct rows *rows,
                  struct error *error)
{
    const struct jsonl_reader *jsonl = (const struct jsonl_reader *)reader;
    const struct text text = buffer_text(&block->text);
    struct object_parser parser;
    object_parser_init(&parser, jsonl->paths);
    struct batch_result batch_result;
    if (jsonl->batch_rows != NO_BATCH_RESULTS) {
        batch_result_init(&batch_result);
        parser.batch_result = &batch_result;
    }
    parser.copies = rows_restart(rows, room_for_copies(&parser, text.size));
    rows->flaws = flaws;
    block->lines = count_line_ends(text);

    const char *failure = NULL;
    size_t origin = 0;
    struct text rest = text;
    while (rest.size > 0 && !failure) {
        const struct text line = take_line(&rest);
        const bool is_unended = rest.size == 0 && !text_ends_with(text, TEXT("\n"));
        origin = (size_t)(line.bytes - text.bytes);
        if (line.size > 0)
            failure = add_line(rows, jsonl, &parser, line, origin, is_unended);
    }
    if (parser.batch_result)
        batch_result_clear(&batch_result);
    object_parser_clear(&parser);
    if (!failure)
        return true;
    const uint64_t line = reader_lines_before_offset(reader, block, origin) + 1;
    return fail_at(error, AT_LINE(line), "%s", failure);
}

/* In a table, even a short line may stand for a cell in each column. */
static bool take(struct reader *reader, struct block *block, size_t size, struct error *error)
{
    if (!reader->rows_differ) {
        const size_t most_lines = MAX_BLOCK_CELLS / (reader->names.count + 1);
        size = MIN(size, most_lines * SHORTEST_LINE);
    }
    return reader_take_lines(reader, block, size, error);
}

/* Sets `line` to the next that is not empty. It is empty only where the looking ends. */
static bool scout_line(struct jsonl_reader *jsonl, struct text *line, struct error *error)
{
    struct input *input = jsonl->reader.input;
    *line = TEXT("");
    while (line->size == 0 && jsonl->scouted_size < MAX_LOOKAHEAD) {
        struct text rest = text_from(input_pending(input), jsonl->scouted_size);
        const bool is_unfinished = !input_ended(input) && !memchr(rest.bytes, '\n', rest.size);
        if (is_unfinished && rest.size <= MAX_ROW_SIZE) {
            if (!input_read_more(input, error))
                return false;
            continue;
        }
        if (rest.size == 0)
            break;
        *line = take_line(&rest);
        jsonl->scouted_size = input_pending(input).size - rest.size;
    }
    return true;
}

/* Parses the next line. What is wrong with one is told when it is read as a row. */
static bool scout(struct jsonl_reader *jsonl, enum sighting *sighting, struct error *error)
{
    struct text line;
    if (!scout_line(jsonl, &line, error))
        return false;
    *sighting = jsonl->scouted_size < MAX_LOOKAHEAD ? SIGHTED_END : SIGHTED_LIMIT;
    if (line.size == 0)
        return true;
    jsonl->scout.copies =
        buffer_reserve(&jsonl->scout_copies, room_for_copies(&jsonl->scout, line.size));
    const enum object_status status = object_parse(&jsonl->scout, line);
    const struct text scouted =
        text_before(input_pending(jsonl->reader.input), jsonl->scouted_size);
    const bool is_unended = !text_ends_with(scouted, TEXT("\n"));
    if (status == OBJECT_WHOLE)
        *sighting = SIGHTED_ROW;
    else if (status == OBJECT_NONE || (status == OBJECT_CUT_OFF && !is_unended))
        *sighting = SIGHTED_FLAW;
    else
        *sighting = SIGHTED_FAILURE;
    return true;
}

static struct cells list_names(struct jsonl_reader *jsonl, bool with_absent)
{
    jsonl->scouted_names.count = 0;
    FOR_EACH(member, jsonl->scout.members)
        if (with_absent || member->type != CELL_ABSENT)
            ARRAY_PUSH(jsonl->scouted_names, member->name);
    return (struct cells){.at = jsonl->scouted_names.items, .count = jsonl->scouted_names.count};
}

static bool sight(struct reader *reader, enum sighting *sighting, struct cells *names,
                  struct error *error)
{
    struct jsonl_reader *jsonl = (struct jsonl_reader *)reader;
    if (!scout(jsonl, sighting, error))
        return false;
    if (*sighting == SIGHTED_ROW) {
        add_deep_members(jsonl, &jsonl->scout, ALL_CHOICES);
        *names = list_names(jsonl, false);
    }
    return true;
}

/* A failed request of Gemini's lacks the member in which the lines after it have their replies. */
static void make_room_for_responses(struct object_parser *scout)
{
    const size_t count = scout->members.count;
    if (is_batch_result(scout) && has_member(scout, count, TEXT("key")) &&
        !has_member(scout, count, TEXT("response")))
        ARRAY_PUSH(scout->members, (struct member){.name = TEXT("response")});
}

static void name_columns(struct jsonl_reader *jsonl)
{
    make_room_for_responses(&jsonl->scout);
    jsonl->reader.hidden_count = add_deep_members(jsonl, &jsonl->scout, ALL_CHOICES);
    const struct cells given = list_names(jsonl, true);
    struct text *copies = pool_zeroed(&jsonl->pool, given.count, sizeof *copies);
    jsonl->reader.names = cells_copy(given, copies, &jsonl->pool);
    name_index_clear(&jsonl->index);
    name_index_init(&jsonl->index, copies, given.count);
    COUNT_DOWN(i, given.count) {
        name_index_add(&jsonl->index, (int)i);
        map_put(&jsonl->by_spelling, copies[i], i);
    }
}

static bool find_first_object(struct jsonl_reader *jsonl, struct error *error)
{
    enum sighting sighting;
    do {
        if (!scout(jsonl, &sighting, error))
            return false;
    } while (sighting == SIGHTED_FLAW || sighting == SIGHTED_FAILURE);
    if (sighting != SIGHTED_ROW || !is_batch_result(&jsonl->scout)) {
        jsonl->batch_rows = NO_BATCH_RESULTS;
        jsonl->scout.batch_result = NULL;
    }
    if (sighting == SIGHTED_ROW)
        name_columns(jsonl);
    jsonl->scouted_size = 0;
    return true;
}

static void clear(struct reader *reader)
{
    struct jsonl_reader *jsonl = (struct jsonl_reader *)reader;
    map_clear(&jsonl->by_spelling);
    name_index_clear(&jsonl->index);
    pool_clear(&jsonl->pool);
    object_parser_clear(&jsonl->scout);
    batch_result_clear(&jsonl->scouted_result);
    buffer_clear(&jsonl->scout_copies);
    free(jsonl->scouted_names.items);
}

static const struct reader_methods methods = {
    .take = take,
    .split = split,
    .lines_before = reader_lines_before_offset,
    .sight = sight,
    .clear = clear,
};

static struct reader *open_reader(struct input *input, const struct read_settings *settings,
                                  struct error *error)
{
    struct jsonl_reader *jsonl = memory_zeroed(1, sizeof *jsonl);
    jsonl->reader = (struct reader){
        .methods = &methods, .input = input, .rows_differ = settings->rows_may_differ};
    jsonl->paths = settings->paths;
    jsonl->fixed_path_count = settings->fixed_path_count;
    jsonl->batch_rows = settings->batch_rows;
    object_parser_init(&jsonl->scout, settings->paths);
    if (jsonl->batch_rows != NO_BATCH_RESULTS) {
        batch_result_init(&jsonl->scouted_result);
        jsonl->scout.batch_result = &jsonl->scouted_result;
    }
    name_index_init(&jsonl->index, NULL, 0);
    if (!find_first_object(jsonl, error)) {
        clear(&jsonl->reader);
        free(jsonl);
        return NULL;
    }
    jsonl->reader.advice = likeness_advise(input_pending(input), true);
    return &jsonl->reader;
}

const struct format jsonl_format = {
    .name = "jsonl",
    .traits = READS_FILES | READS_TEXT | READS_NAMES | WRITES_BAD_ROWS | WRITES_ANY_COLUMNS,
    .open = open_reader,
    .writer = &jsonl_writer,
    .extensions = {".jsonl", ".ndjson"},
};
