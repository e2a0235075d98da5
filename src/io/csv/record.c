#include "io/csv/record.h"

#include "base/memory.h"
#include "base/word.h"
#include "io/scan.h"

/* The first CR, LF or `other` from `at` on, or `end`. */
static const char *find_line_end_or(char other, const char *at, const char *end)
{
    for (; end - at >= WORD_SIZE; at += WORD_SIZE) {
        const uint64_t word = word_load(at);
        const uint64_t found =
            word_find(word, other) | word_find(word, '\n') | word_find(word, '\r');
        if (found)
            return at + word_first(found);
    }
    while (at < end && *at != other && !is_line_end(*at))
        at++;
    return at;
}

static const char *find_quote(const char *at, const char *end)
{
    /* Most cells end within a word, and a call would cost more than they do. */
    const uint64_t found = end - at >= WORD_SIZE ? word_find(word_load(at), '"') : 0;
    return found ? at + word_first(found) : memchr(at, '"', (size_t)(end - at));
}

static bool is_padding(char c, char delimiter)
{
    return (c == ' ' || c == '\t') && c != delimiter;
}

/* A quote opens a cell only at the cell's start. Anywhere else it is text. */
static bool opens_cell(const char *start, const char *quote, char delimiter)
{
    while (quote > start && is_padding(quote[-1], delimiter))
        quote--;
    return quote == start || quote[-1] == delimiter;
}

/* Moves `*at` from an opening quote to what follows the cell, if the cell is whole. */
static enum record_kind skip_quoted_cell(const char **at, const char *end, char delimiter,
                                         bool ended)
{
    const bool capped = end - *at > MAX_QUOTED_SIZE + 2;
    const char *limit = capped ? *at + MAX_QUOTED_SIZE + 2 : end;
    const char *after = *at;
    /* A doubled quote closes the cell and opens it again. */
    do {
        after = after + 1 < limit ? find_quote(after + 1, limit) : NULL;
        if (!after)
            return capped || ended ? RECORD_OPEN_QUOTE : RECORD_UNFINISHED;
        after++;
    } while (after < end && *after == '"');

    while (after < end && is_padding(*after, delimiter))
        after++;
    if (after < end && *after != delimiter && !is_line_end(*after))
        return RECORD_BROKEN_QUOTE;
    *at = after;
    return RECORD_WHOLE;
}

struct record record_scan(struct text text, struct syntax syntax, bool ended)
{
    const char delimiter = syntax.delimiter;
    const char *at = text.bytes;
    const char *end = at + text.size;
    enum record_kind kind = RECORD_WHOLE;
    for (;;) {
        at = find_line_end_or('"', at, end);
        if (at == end || *at != '"')
            break;
        /* After a flaw, the record ends with its line. */
        if (kind != RECORD_WHOLE || !syntax.has_quotes || !opens_cell(text.bytes, at, delimiter)) {
            at++;
            continue;
        }
        kind = skip_quoted_cell(&at, end, delimiter, ended);
        if (kind == RECORD_UNFINISHED)
            return (struct record){.kind = RECORD_UNFINISHED, .size = text.size};
    }
    if (at == end)
        return (struct record){.kind = ended ? kind : RECORD_UNFINISHED, .size = text.size};
    return (struct record){.kind = kind, .size = (size_t)(at - text.bytes) + 1};
}

bool record_check_size(struct text record, struct error *error)
{
    if (record.size <= MAX_LINE_SIZE)
        return true;
    const char *end = record.bytes + MIN(record.size, MAX_ROW_SIZE);
    const char *line = record.bytes;
    while (line < end) {
        const char *line_end = find_line_end_or('\n', line, end);
        if (line_end - line > MAX_LINE_SIZE) {
            const struct text above = text_before(record, (size_t)(line - record.bytes));
            return fail_at(error, AT_LINE(count_line_ends(above) + 1),
                           "the line is longer than the limit of 1 MiB");
        }
        line = line_end + 1;
    }
    if (record.size > MAX_ROW_SIZE)
        return fail_at(error, AT_LINE(1),
                       "the row, with its quoted line ends, is longer than the limit of 8 MiB");
    return true;
}
