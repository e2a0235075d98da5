/* A task from the keys in a flow mapping, for the tests of the layers above job/. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "job/job.h"
#include "unit.h"

static inline const struct task *task_with(struct job *job, const char *keys)
{
    char *yaml = string_format("tasks: [{input: in, output: out, %s}]", keys);
    struct error error;
    if (!job_parse(job, text_of(yaml), "job.yaml", &error))
        FAIL("%s: %s", keys, error.message);
    free(yaml);
    return job->tasks;
}

/* Splits at commas. The cells last until the next call. */
static inline struct cells cells_in(const char *line)
{
    static char padded[256];
    static struct text cells[16];
    snprintf(padded, sizeof padded - BUFFER_SLACK, "%s", line);
    struct text rest = text_of(padded);
    size_t count = 0;
    while (rest.size > 0 && count < COUNT_OF(cells))
        cells[count++] = text_take_until(&rest, ',');
    return (struct cells){.at = cells, .count = count};
}
