#include "job/advice.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/unicode.h"
#include "io/scan.h"

enum { MAX_VALUE_SHOWN = 199 };

/* Takes a line off the text, and its CR, LF or CRLF. */
static struct text take_line(struct text *text)
{
    size_t size = 0;
    while (size < text->size && !is_line_end(text->bytes[size]))
        size++;
    const struct text line = text_before(*text, size);
    *text = text_from(*text, size);
    text_take(text, TEXT("\r"));
    text_take(text, TEXT("\n"));
    return line;
}

/* The index counts from 0. Past the last line, it gives that. */
static struct text line_at(struct text yaml, size_t index)
{
    const char *end = yaml.bytes + yaml.size;
    struct text line = take_line(&yaml);
    for (size_t i = 0; i < index; i++) {
        const bool is_last = line.bytes + line.size == end;
        if (is_last)
            break;
        line = take_line(&yaml);
    }
    return line;
}

static size_t count_characters(struct text text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        if (!is_continuation_byte(text.bytes[i]))
            count++;
    return count;
}

static struct position position_in(struct text yaml, size_t offset)
{
    const struct text before = text_before(yaml, offset);
    const uint64_t line = count_line_ends(before);
    return (struct position){.line = line + 1,
                             .column = count_characters(line_at(before, line)) + 1};
}

/* A line, as far as it can be taken for KEY: VALUE. */
struct entry {
    struct text indent;
    struct text key; /* with its colon; an item of a list has none */
    struct text value;
};

static struct entry split_line(struct text line)
{
    size_t indent = 0;
    while (indent < line.size && text_has(TEXT(" \t-"), line.bytes[indent]))
        indent++;
    const struct text rest = text_from(line, indent);
    const size_t key_size = text_has(rest, ':') ? text_find(rest, ':') + 1 : 0;
    struct text value = text_from(rest, key_size);
    const char *comment = memmem(value.bytes, value.size, " #", 2);
    if (comment)
        value = text_between(value.bytes, comment);
    return (struct entry){.indent = text_before(line, indent),
                          .key = text_before(rest, key_size),
                          .value = text_trim(value)};
}

/* True for what YAML reads as more than text, though it was most likely meant as that. */
static bool needs_quotes(struct text value)
{
    if (value.size == 0 || value.size > MAX_VALUE_SHOWN)
        return false;
    const bool is_collection = text_ends_with(value, TEXT("}")) || text_ends_with(value, TEXT("]"));
    return !is_collection && strchr("*{[-,|>@`%&!?:", *value.bytes);
}

static void advise_quotes(struct entry entry, struct position position, const char *problem,
                          struct error *error)
{
    struct buffer mended = {0};
    buffer_add(&mended, entry.key.size > 0 ? text_clip(entry.key, 60) : TEXT("-"));
    buffer_add_string(&mended, " '");
    for (size_t i = 0; i < entry.value.size; i++) {
        const char byte = entry.value.bytes[i];
        buffer_add_repeated(&mended, byte, byte == '\'' ? 2 : 1);
    }
    error_set(error, position, "%s; if the value is text, put it in quotes: %s'", problem,
              buffer_string(&mended));
    buffer_clear(&mended);
}

/* True if the line has one of the slips that people make. The error then says how to mend it. */
static bool advise(struct text line, struct position position, const char *problem,
                   struct error *error)
{
    const struct entry entry = split_line(line);
    if (text_has(entry.indent, '\t'))
        error_set(error, position, "%s; indent with spaces, not tabs", problem);
    else if (text_starts_with(entry.value, TEXT("\"")) && text_has(entry.value, '\\'))
        error_set(error, position, "%s; use single quotes around a backslash", problem);
    else if (needs_quotes(entry.value))
        advise_quotes(entry, position, problem, error);
    else if (text_has(entry.value, '*') ||
             memmem(line.bytes, line.size, "{stem}", strlen("{stem}")))
        error_set(error, position, "%s; put a path that has * or {stem} in quotes", problem);
    else
        return false;
    return true;
}

bool fail_on_syntax(struct text yaml, const yaml_parser_t *parser, struct error *error)
{
    if (parser->error == YAML_MEMORY_ERROR)
        memory_give_up();
    if (parser->error == YAML_READER_ERROR)
        return fail_at(error, position_in(yaml, MIN(parser->problem_offset, yaml.size)),
                       "%s; save the job as plain UTF-8 text", parser->problem);
    const struct position position = position_of(parser->problem_mark);

    /* It looks like any other space, and libyaml stumbles on its line or the next. */
    const char *no_break = memmem(yaml.bytes, yaml.size, "\xc2\xa0", 2);
    if (no_break) {
        const struct position space = position_in(yaml, (size_t)(no_break - yaml.bytes));
        if (space.line == position.line || space.line + 1 == position.line)
            return fail_at(error, space, "this is a no-break space; type a plain one");
    }
    if (parser->context && strstr(parser->context, "simple key"))
        return fail_at(error, position_of(parser->context_mark),
                       "this is not KEY: VALUE; a colon needs a space after it");
    if (advise(line_at(yaml, parser->problem_mark.line), position, parser->problem, error))
        return false;
    const char *advice = "check the quotes and the indentation, here and above";
    if (parser->context)
        return fail_at(error, position, "%s %s; %s", parser->problem, parser->context, advice);
    return fail_at(error, position, "%s; %s", parser->problem, advice);
}
