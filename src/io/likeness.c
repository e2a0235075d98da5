#include "io/likeness.h"

#include "base/memory.h"
#include "base/unicode.h"

enum { EXAMINED_SIZE = 4096 };

/* Empty if there is none. */
static struct text take_filled_line(struct text *text)
{
    struct text line = TEXT("");
    while (line.size == 0 && text->size > 0)
        line = text_trim(text_take_line(text));
    return line;
}

static bool begins_object(struct text text)
{
    if (!text_starts_with(text, TEXT("{")))
        return false;
    return text_starts_with(text_trim(text_from(text, 1)), TEXT("\""));
}

static bool begins_array(struct text text)
{
    if (!text_starts_with(text, TEXT("[")))
        return false;
    return begins_object(text_trim(text_from(text, 1)));
}

static const char *advise_on_later_lines(struct text text)
{
    const struct text first = take_filled_line(&text);
    bool is_fenced = text_starts_with(first, TEXT("```"));
    while (text.size > 0) {
        text = text_trim(text);
        if (begins_object(text) || begins_array(text))
            return is_fenced ? "; the file seems to be JSON in a Markdown fence: keep only the "
                               "objects, one to a line, in a .jsonl file"
                             : "; the file seems to be JSON under a comment or a title: keep only "
                               "the objects, one to a line, in a .jsonl file";
        if (text_starts_with(take_filled_line(&text), TEXT("```")))
            is_fenced = true;
    }
    return NULL;
}

const char *likeness_advise(struct text start, bool is_read_as_json)
{
    if (start.size == 0)
        return ", as the file is empty";
    const struct text text = text_trim(text_before(start, MIN(start.size, EXAMINED_SIZE)));
    if (memchr(text.bytes, '\0', text.size))
        return "; the file holds NUL bytes: if it is Unicode text, set encoding: UTF-16";
    if (begins_array(text))
        return "; the file seems to be one JSON array: make JSON Lines of it, with an object to a "
               "line, as in jq -c '.[]' >in.jsonl";
    struct text rest = text;
    if (begins_object(text) && take_filled_line(&rest).size == 1)
        return "; the file seems to be JSON that is spread over many lines: make JSON Lines of it, "
               "with an object to a line, as in jq -c . >in.jsonl";
    if (begins_object(text) && memmem(text.bytes, text.size, "}\r{", 3))
        return "; the file's line ends are bare CR, and JSON Lines needs LF or CRLF: convert it, "
               "as in tr '\\r' '\\n'";
    if (is_read_as_json)
        return text_has(text, '{') ? NULL
                                   : "; if the file is CSV, name it .csv, or set input_format: csv";
    if (begins_object(text))
        return "; the file seems to be JSON Lines: name it .jsonl, or set input_format: jsonl";
    return advise_on_later_lines(text);
}
