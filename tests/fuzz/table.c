/* Any bytes, as a table: the result, its messages and its failure must not depend on the blocks. */
#include "../support/in_memory.h"
#include "fuzz.h"
#include "job/job.h"

static const char tasks[] =
    "tasks:\n"
    "- {input: i, output: a, max_steps: 999, puzzle: benevolent-josephus}\n"
    "- {input: i, output: b, max_steps: 999, puzzle: mixed, output_dialect: excel-semicolon}\n"
    "- {input: i, output: c, max_steps: 999, puzzle: josephus, header: [a, n, step], expect: a}\n"
    "- {input: i, output: d, max_steps: 999, puzzle: josephus, header: false, delimiter: tab}\n"
    "- {input: i, output: e, max_steps: 999, puzzle: josephus, header: false, delimiter: ' '}\n"
    "- {input: i, output: f, max_steps: 999, puzzle: josephus, format: judge}\n"
    "- {input: i, output: g, puzzle: new21, header: [n, k, max_pts, a], expect: a}\n";

static void require_same_messages(const struct outcome *a, const struct outcome *b)
{
    REQUIRE(a->messages.count == b->messages.count && a->tally.rows == b->tally.rows);
    for (size_t i = 0; i < a->messages.count; i++) {
        REQUIRE(a->messages.items[i].line == b->messages.items[i].line);
        REQUIRE(strcmp(a->messages.items[i].text, b->messages.items[i].text) == 0);
    }
    REQUIRE(a->error.position.line == b->error.position.line);
    REQUIRE(strcmp(a->error.message, b->error.message) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct job job;
    struct error error;
    if (!job.tasks)
        REQUIRE(job_parse(&job, text_of(tasks), "job.yaml", &error));

    const struct text input = {(const char *)data, size};
    const struct task *task = &job.tasks[size % job.task_count];
    struct conversion whole = convert_in_memory(task, input, 1, 1 << 16);
    struct conversion pieces = convert_in_memory(task, input, 1, size % 16 + 1);
    REQUIRE(whole.succeeded == pieces.succeeded);
    REQUIRE(text_equal(buffer_text(&whole.output), buffer_text(&pieces.output)));
    require_same_messages(&whole.outcome, &pieces.outcome);
    conversion_clear(&whole);
    conversion_clear(&pieces);
    return 0;
}
