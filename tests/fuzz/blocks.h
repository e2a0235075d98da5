/* A result, its messages and its failure must not depend on the size of the blocks. */
#pragma once

#include "../support/in_memory.h"
#include "fuzz.h"

static inline void require_same_messages(const struct outcome *a, const struct outcome *b)
{
    REQUIRE(a->messages.count == b->messages.count && a->tally.rows == b->tally.rows);
    for (size_t i = 0; i < a->messages.count; i++) {
        REQUIRE(a->messages.items[i].line == b->messages.items[i].line);
        REQUIRE(strcmp(a->messages.items[i].text, b->messages.items[i].text) == 0);
    }
    REQUIRE(a->error.position.line == b->error.position.line);
    REQUIRE(strcmp(a->error.message, b->error.message) == 0);
}

/*
 * The input's size picks one of the tasks, which are the same at every call. Unless the format
 * `fails_at_a_row`, a file that fails may get further in some blocks than in others.
 */
static inline void require_same_in_any_blocks(const char *tasks, struct text input,
                                              bool fails_at_a_row)
{
    static struct job job;
    struct error error;
    if (!job.tasks)
        REQUIRE(job_parse(&job, text_of(tasks), "job.yaml", &error));

    const struct task *task = &job.tasks[input.size % job.task_count];
    struct conversion whole = convert_in_memory(task, input, 1, 1 << 16);
    struct conversion pieces = convert_in_memory(task, input, 1, input.size % 16 + 1);
    REQUIRE(whole.succeeded == pieces.succeeded);
    if (whole.succeeded || fails_at_a_row) {
        REQUIRE(text_equal(buffer_text(&whole.output), buffer_text(&pieces.output)));
        require_same_messages(&whole.outcome, &pieces.outcome);
    }
    conversion_clear(&whole);
    conversion_clear(&pieces);
}
