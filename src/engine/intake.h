/* Reading files of questions into a bank. */
#pragma once

#include "engine/bank.h"
#include "engine/settings.h"
#include "io/outcome.h"

struct intake_file {
    const char *name;
    size_t first_question;
};

struct intake {
    struct bank *bank;
    struct settings settings; /* by which to open and read a file */
    struct map headers;       /* from their spelling to their numbers in the bank */
    ARRAY(struct intake_file) files;
};

/* `of_replies` are the task's settings. */
void intake_init(struct intake *intake, struct bank *bank, const struct settings *of_replies);
void intake_clear(struct intake *intake);

/* The outcome names the file, and gets its messages and error. That name must last. */
bool intake_read(struct intake *intake, struct reader *reader, struct outcome *outcome);
