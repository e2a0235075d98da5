#include "io/jsonl/writer.h"

#include <inttypes.h>

#include "base/map.h"
#include "io/doubles.h"
#include "io/json_string.h"

enum { MAX_EXACT_DIGITS = 16 };

static bool is_string(struct text cell, enum cell_type type)
{
    if (type == CELL_UNTYPED)
        return !cell_prints_back(cell, MAX_EXACT_DIGITS);
    return type == CELL_TEXT || type == CELL_FORMULA;
}

static void add_cell(struct buffer *out, struct text cell, enum cell_type type)
{
    if (cell.size == 0)
        buffer_add(out, TEXT("null"));
    else if (type == CELL_BOOLEAN)
        buffer_add_string(out, to_lower(*cell.bytes) == 't' ? "true" : "false");
    else if (is_string(cell, type))
        json_add_string(out, cell);
    else
        buffer_add(out, cell);
}

static void add_value(struct printer *printer, const struct value *value)
{
    struct buffer *out = &printer->bytes;
    if (value_fits_json_number(value)) {
        value_print(printer, value);
    } else if (value->kind->shape == SHAPE_PROSE) {
        add_cell(out, buffer_text(&value->text), CELL_TEXT);
    } else if (value->kind->shape == SHAPE_LIST) {
        buffer_add_byte(out, '[');
        value_print(printer, value);
        buffer_add_byte(out, ']');
    } else {
        buffer_add_byte(out, '"');
        value_print(printer, value);
        buffer_add_byte(out, '"');
    }
}

/* yajl lets form feeds and vertical tabs stand between values, which JSON forbids. */
static void add_echo(struct buffer *out, struct text json)
{
    const size_t start = out->size;
    buffer_add(out, json);
    if (!text_has(json, '\f') && !text_has(json, '\v'))
        return;
    for (size_t i = start; i < out->size; i++)
        if (out->bytes[i] == '\f' || out->bytes[i] == '\v')
            out->bytes[i] = ' ';
}

/* Adds the members from `first` on. */
static void add_members(struct printer *printer, const struct table *table,
                        const struct text *names, const struct result_row *row, size_t first)
{
    struct buffer *out = &printer->bytes;
    for (size_t column = first; column < table->names.count; column++) {
        if (column > 0)
            buffer_add_byte(out, ',');
        json_add_string(out, names[column]);
        buffer_add_byte(out, ':');
        const struct value *value = result_value(table, row, column);
        if (value)
            add_value(printer, value);
        else
            add_cell(out, result_text(table, row, column), result_type(table, row, column));
    }
}

/* All but the closing brace. */
static void add_object(const struct writer *writer, const struct batch *batch,
                       const struct result_row *row, struct printer *printer)
{
    const struct table *table = batch->table;
    const struct rows *source = batch->source;
    if (source->own_names.count == 0) {
        buffer_add_byte(&printer->bytes, '{');
        add_members(printer, table, writer->state, row, 0);
        return;
    }
    const struct text object = source->own_names.items[row->source - source->list.items].source;
    add_echo(&printer->bytes, text_before(object, object.size - 1));
    add_members(printer, table, table->names.at, row, table->echoed_count);
}

static void encode(const struct writer *writer, const struct batch *batch, struct printer *printer)
{
    printer->list_separator = ',';
    for (size_t i = 0; i < batch->count; i++) {
        add_object(writer, batch, &batch->rows[i], printer);
        buffer_add(&printer->bytes, TEXT("}\n"));
    }
}

/* `numbers` has every name, with the last number that it was given, or 0 until it is used. */
static struct text name_uniquely(struct text name, struct map *numbers, struct pool *pool)
{
    uint64_t number = *map_find(numbers, name) + 1;
    struct text unique = name;
    for (; number > 1; number++) {
        unique =
            text_of(pool_adopt(pool, string_format("%.*s_%" PRIu64, TEXT_FORMAT(name), number)));
        if (!map_find(numbers, unique))
            break;
    }
    map_put(numbers, name, number);
    return unique;
}

/* Most readers would keep only one of the columns that share a name, so the others get a number. */
static bool prepare(struct writer *writer, struct error *error)
{
    (void)error;
    const struct cells given = writer->table->names;
    struct text *names = pool_zeroed(&writer->pool, given.count, sizeof *names);
    struct map numbers = {0};
    for (size_t i = 0; i < given.count; i++)
        map_put(&numbers, given.at[i], 0);
    for (size_t i = 0; i < given.count; i++)
        names[i] = name_uniquely(given.at[i], &numbers, &writer->pool);
    map_clear(&numbers);
    writer->state = names;
    writer->needs_utf8 = true;
    return true;
}

const struct writer_methods jsonl_writer = {.encode = encode, .prepare = prepare};
