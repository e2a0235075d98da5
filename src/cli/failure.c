#include "cli/failure.h"

#include <inttypes.h>

#include "base/unicode.h"
#include "cli/console.h"
#include "io/judge/words.h"

enum { SHOWN_LINES = 20, LINES_BEFORE = 5, SHOWN_LINE_SIZE = 200, BYTES_BEFORE = 60 };
enum { ANNOUNCED_INPUT_SIZE = 60 };

static void add_first_words(struct buffer *out, struct text input)
{
    const struct text start = text_clip(input, ANNOUNCED_INPUT_SIZE);
    size_t offset = 0;
    buffer_add(out, next_word(start, &offset));
    for (struct text word = next_word(start, &offset); word.size > 0;
         word = next_word(start, &offset))
        buffer_format(out, " %.*s", TEXT_FORMAT(word));
    if (start.size < input.size)
        buffer_add_string(out, "...");
}

void failure_announce(const struct test_report *report)
{
    const struct error *error = &report->trial.error;
    if (report->verdict == TRIAL_UNANSWERABLE && report->file) {
        console_say_error(report->file, error);
        return;
    }
    struct buffer name = {0};
    if (report->is_of_last_run)
        buffer_add_string(&name, "the last run (");
    else
        buffer_format(&name, "case %" PRIu64 " (", report->case_number);
    add_first_words(&name, buffer_text(&report->trial.input));
    buffer_add_byte(&name, ')');
    if (report->verdict == TRIAL_UNANSWERABLE)
        console_say(NULL, NOWHERE, "%s has no answer: %s", buffer_string(&name), error->message);
    else
        console_say(report->file, NOWHERE, "%s failed: %s; shrinking it", buffer_string(&name),
                    error->message);
    buffer_clear(&name);
}

/* Takes lines off the text, if the one with the byte at `focus` would not be shown otherwise. */
static void skip_lines(struct buffer *out, struct text *text, const char *focus)
{
    size_t lines_before = 0;
    for (const char *byte = text->bytes; byte < focus; byte++)
        if (*byte == '\n')
            lines_before++;
    if (lines_before < SHOWN_LINES)
        return;
    const size_t skipped = lines_before - LINES_BEFORE;
    for (size_t i = 0; i < skipped; i++)
        text_take_line(text);
    buffer_format(out, "... %zu lines, and then\n", skipped);
}

/* The same for a line's first words. */
static void skip_words(struct buffer *out, struct text *line, const char *focus)
{
    const bool is_in_line = focus >= line->bytes && focus <= line->bytes + line->size;
    if (!is_in_line || line->size <= SHOWN_LINE_SIZE || focus - line->bytes < SHOWN_LINE_SIZE / 2)
        return;
    const char *start = focus - BYTES_BEFORE;
    while (start < focus && !is_white(start[-1]))
        start++;
    const bool is_within_long_word = !is_white(start[-1]);
    if (is_within_long_word)
        start = focus - BYTES_BEFORE;
    while (start > line->bytes && is_continuation_byte(*start))
        start--;
    *line = text_between(start, line->bytes + line->size);
    buffer_add_string(out, "... ");
}

/* Shows the text around an offset. A solution's output may hold anything. */
static void add_section(struct buffer *out, const char *title, struct text text, size_t offset)
{
    buffer_format(out, "%s:%s\n", title, text.size == 0 ? " nothing" : "");
    /* A word that is missing belongs after the last one. */
    if (offset == text.size)
        while (offset > 0 && is_white(text.bytes[offset - 1]))
            offset--;
    const char *focus = text.bytes + offset;
    skip_lines(out, &text, focus);
    for (int count = 0; text.size > 0 && count < SHOWN_LINES; count++) {
        struct text line = text_take_line(&text);
        text_take_end(&line, TEXT("\r"));
        skip_words(out, &line, focus);
        buffer_add_printable(out, text_clip(line, SHOWN_LINE_SIZE));
        buffer_add_string(out, line.size > SHOWN_LINE_SIZE ? "...\n" : "\n");
    }
    if (text.size > 0)
        buffer_format(out, "... and %zu more bytes\n", text.size);
}

static void add_heading(struct buffer *out, const struct test_report *report)
{
    if (report->blames_state)
        buffer_add_string(out,
                          "Failed cases together that pass alone, so some state may not be reset");
    else if (report->is_of_last_run)
        buffer_add_string(out, "Failed the last run");
    else
        buffer_format(out, "Failed case %" PRIu64 " of %" PRIu64, report->case_number,
                      report->case_count);
    if (report->file) {
        buffer_add_string(out, ", ");
        buffer_add_printable(out, text_of(report->file));
    }
    buffer_format(out, ". This is %s.\n",
                  report->is_smallest ? "the smallest failing input that was found"
                                      : "a failing input; there may be a smaller one");
    if (report->blames_state)
        buffer_add_string(out, "For a judge that gives one query to a run, add --split 1.\n");
    buffer_add_string(out, "Each query is:");
    for (size_t i = 0; i < report->names.count; i++) {
        buffer_add_byte(out, ' ');
        buffer_add_printable(out, report->names.at[i]);
    }
    buffer_add_byte(out, '\n');
}

void failure_describe(struct buffer *out, const struct test_report *report)
{
    const struct trial *trial = &report->trial;
    add_heading(out, report);
    add_section(out, "Input", buffer_text(&trial->input), 0);
    add_section(out, "Wanted", buffer_text(&trial->wanted.text), trial->difference.wanted);
    add_section(out, "Got", buffer_text(&trial->run.output), trial->difference.found);
    if (trial->run.messages.size > 0)
        add_section(out, "Standard error", buffer_text(&trial->run.messages), 0);
    buffer_add_string(out, "Verdict: ");
    buffer_add_printable(out, text_of(trial->error.message));
    buffer_add_byte(out, '\n');
}
