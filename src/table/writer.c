#include "table/writer.h"

#include "table/number.h"

const struct dialect dialects[DIALECT_COUNT] = {
    {"csv", ',', '.', false},
    {"tsv", '\t', '.', false},
    {"excel", ',', '.', true},
    {"excel-semicolon", ';', ',', true},
};

void write_file_start(struct buffer *out, const struct writer *writer)
{
    if (writer->dialect.for_excel)
        buffer_add(out, TEXT("\xef\xbb\xbf"));
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool is_formula(struct text cell)
{
    const char first = cell.bytes[0];
    if (cell.size == 1)
        return false;
    if (first == '+' || first == '-')
        return !number_is_spelled(cell);
    return first == '=' || first == '@' || first == '\t' || first == '\r';
}

static bool has_markup(struct text cell, char delimiter)
{
    uint64_t found = 0;
    size_t i = 0;
    for (; !found && i + WORD_SIZE <= cell.size; i += WORD_SIZE) {
        const uint64_t word = word_load(cell.bytes + i);
        found = word_find(word, delimiter) | word_find(word, '"') | word_find(word, '\n') |
                word_find(word, '\r');
    }
    for (; !found && i < cell.size; i++)
        found = cell.bytes[i] == delimiter || cell.bytes[i] == '"' || is_line_end(cell.bytes[i]);
    return found;
}

char *put_cell(char *out, const struct writer *writer, struct text cell)
{
    if (cell.size == 0)
        return out;
    const bool escaped = writer->escape_formulas && is_formula(cell);
    const bool quoted = (is_blank(cell.bytes[0]) && !escaped) ||
                        is_blank(cell.bytes[cell.size - 1]) ||
                        has_markup(cell, writer->dialect.delimiter);
    if (quoted)
        *out++ = '"';
    if (escaped)
        *out++ = '\'';
    for (const char *quote; quoted && (quote = memchr(cell.bytes, '"', cell.size));) {
        const size_t through_quote = (size_t)(quote - cell.bytes) + 1;
        out = mempcpy(out, cell.bytes, through_quote);
        *out++ = '"';
        cell = text_from(cell, through_quote);
    }
    out = mempcpy(out, cell.bytes, cell.size);
    if (quoted)
        *out++ = '"';
    return out;
}

void write_cell(struct buffer *out, const struct writer *writer, struct text cell)
{
    buffer_end_at(out, put_cell(buffer_reserve(out, cell_room(cell.size)), writer, cell));
}

void write_line_end(struct buffer *out, const struct writer *writer)
{
    buffer_end_at(out, put_line_end(buffer_reserve(out, LINE_END_ROOM), writer));
}
