#include "tester/trial.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "base/links.h"

enum { OUTPUT_SLACK = 1 << 20, MAX_CASE_SIZE = 128 << 20 };

/* A file, and not a pipe: a solution may ignore it, or seek in it, as it may at a judge. */
static int hold_in_file(struct text text, struct error *error)
{
    const int file = memfd_create("input", MFD_CLOEXEC);
    if (file >= 0 && file_write(file, text) && lseek(file, 0, SEEK_SET) == 0)
        return file;
    error_set_system(error, "cannot hold an input");
    file_close(file);
    return NO_DESCRIPTOR;
}

static bool judge_run(struct trial *trial, const struct harness *harness)
{
    const struct run *run = &trial->run;
    trial->difference = (struct difference){0};
    if (run->termination == RUN_TOO_SLOW)
        return fail(&trial->error, "past the time limit of %g s", harness->limits.seconds);
    if (run->termination == RUN_STALLED)
        return fail(&trial->error, "idle for %d times the time limit of %g s", WAITING_FACTOR,
                    harness->limits.seconds);
    if (run->termination == RUN_TOO_LARGE)
        return fail(&trial->error, "past the memory limit of %g MiB",
                    (double)harness->limits.memory / (1 << 20));
    if (run->termination == RUN_FLOODED)
        return fail(&trial->error, "too much output: over %zu bytes", run->output.size - 1);
    if (run->termination == RUN_KILLED)
        return fail(&trial->error, "crash: signal %d, %s", run->code, strsignal(run->code));
    if (run->termination == RUN_ERRED)
        return fail(&trial->error, "exit status %d", run->code);
    return compare_with_key(&trial->wanted, buffer_text(&run->output), harness, &trial->difference,
                            &trial->error);
}

static bool run_solution(struct trial *trial, const struct harness *harness)
{
    const int input = hold_in_file(buffer_text(&trial->input), &trial->error);
    if (input == NO_DESCRIPTOR)
        return false;
    const size_t most_output = 4 * trial->wanted.text.size + OUTPUT_SLACK;
    const bool has_run = solution_run(harness->command[0], input, harness->limits, most_output,
                                      &trial->run, &trial->error);
    close(input);
    return has_run;
}

enum trial_verdict trial_run(struct trial *trial, const struct harness *harness)
{
    if (!answer_key_make(&trial->wanted, harness, buffer_text(&trial->input), &trial->error))
        return TRIAL_UNANSWERABLE;
    if (!run_solution(trial, harness))
        return TRIAL_NOT_STARTED;
    return judge_run(trial, harness) ? TRIAL_PASSED : TRIAL_FAILED;
}

enum trial_verdict trial_run_queries(struct trial *trial, const struct harness *harness,
                                     const struct queries *queries)
{
    if (!queries_write(queries, harness, &trial->input, &trial->error))
        return TRIAL_UNANSWERABLE;
    return trial_run(trial, harness);
}

static bool read_whole_input(struct input *input, struct buffer *contents, struct error *error)
{
    if (!input_decode(input, NULL, error))
        return false;
    for (;;) {
        const struct text pending = input_pending(input);
        buffer_add(contents, pending);
        input_consume(input, pending.size);
        if (contents->size > MAX_CASE_SIZE)
            return fail(error, "the case is past the limit of 128 MiB");
        if (input_ended(input))
            return true;
        if (!input_read_more(input, error))
            return false;
    }
}

static bool load_file(const char *path, struct buffer *contents, struct error *error)
{
    const int file = links_open(path, O_RDONLY, "cannot read", error);
    if (file < 0)
        return false;
    struct input *input = input_open(file, error);
    const bool is_loaded = input && read_whole_input(input, contents, error);
    input_close(input);
    close(file);
    return is_loaded;
}

enum trial_verdict trial_run_file(struct trial *trial, const struct harness *harness,
                                  const char *path)
{
    trial->input.size = 0;
    if (!load_file(path, &trial->input, &trial->error))
        return TRIAL_UNANSWERABLE;
    return trial_run(trial, harness);
}

void trial_clear(struct trial *trial)
{
    buffer_clear(&trial->input);
    answer_key_clear(&trial->wanted);
    run_clear(&trial->run);
}
