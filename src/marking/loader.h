/* Reading files of questions into a bank. */
#pragma once

#include "binding/match.h"
#include "io/outcome.h"
#include "marking/bank.h"

struct loaded_file {
    const char *name;
    size_t first_question;
};

struct loader {
    struct bank *bank;
    struct read_settings read; /* by which to open a file */
    bool may_read_ahead;       /* on a second thread */
    const struct settings *settings;
    struct query_settings with_asks; /* those for a file whose questions say what they ask */
    struct puzzle_settings puzzle;   /* of those */
    struct header_rules rules;
    struct map headers; /* from their spelling to their numbers in the bank */
    ARRAY(struct loaded_file) files;
    uint32_t header;  /* of the next row */
    struct asks asks; /* of the last */
};

void loader_init(struct loader *loader, struct bank *bank, const struct settings *settings);
void loader_clear(struct loader *loader);

/* The outcome names the file, and gets its messages and error. That name must last. */
bool loader_read(struct loader *loader, struct reader *reader, struct outcome *outcome);
