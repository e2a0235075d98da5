/* Standard output and standard error, as a person or a log sees them. */
#pragma once

#include "io/outcome.h"

enum exit_status {
    EXIT_ALL_ANSWERED, /* or any other success */
    EXIT_BAD_ROWS,
    EXIT_INVALID,
    EXIT_FILE_FAILED,
};

/* Writes `puzzlebatch: FILE:LINE:COLUMN: message` to standard error. `file` may be NULL. */
void console_say(const char *file, struct position position, const char *format, ...)
    PRINTF_LIKE(3);
/* The same about a line of an outcome's input. `label` is empty, or brings its own separator. */
void console_say_of(const struct outcome *outcome, struct position position, const char *label,
                    const char *message);
/* Writes to standard error. Safe in a signal handler. There is nowhere to tell of a failure. */
void console_write_message(struct text text);

void console_say_error(const char *file, const struct error *error);

/* Says what is wrong with the command line, and returns the status for that. */
enum exit_status console_refuse(const struct error *error);

/* Writes `text` to standard output and frees it. */
enum exit_status console_print(struct buffer *text);
