/* Runs one task from bytes to bytes, for the property tests and the fuzzer. */
#pragma once

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "engine/engine.h"
#include "io/formats.h"
#include "job/job.h"

struct conversion {
    bool succeeded;
    struct buffer output;
    struct outcome outcome;
};

static inline struct conversion convert_in_memory(const struct task *task, struct text input,
                                                  size_t threads, size_t block_size)
{
    const int from = memfd_create("input", 0), to = memfd_create("output", 0);
    if (!file_write(from, input) || lseek(from, 0, SEEK_SET) != 0)
        abort();
    struct runtime runtime = {.threads = threads, .block_size = block_size};
    struct conversion conversion = {.outcome = {.input = "input", .output = "output"}};
    struct sink sink = {.name = "output", .descriptor = to};
    struct outcome *outcome = &conversion.outcome;
    struct reader *reader = format_open(&task->settings.files.read, "input", from, &outcome->error);
    conversion.succeeded = reader && engine_run(&runtime, task_input_of(task), reader,
                                                &(struct outputs){.result = &sink}, outcome);
    reader_close(reader);

    const size_t size = (size_t)lseek(to, 0, SEEK_END);
    if (pread(to, buffer_reserve(&conversion.output, size), size, 0) != (ssize_t)size)
        abort();
    conversion.output.size = size;
    close(from);
    close(to);
    return conversion;
}

static inline void conversion_clear(struct conversion *conversion)
{
    buffer_clear(&conversion->output);
    outcome_clear(&conversion->outcome);
}
