#include "tester/solution.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"

enum { MAX_MESSAGES = 2000, READ_SIZE = 64 << 10 };
enum { OURS, THEIRS };

/* Sets our ends of the channels. There is none for the input. */
static bool start_run(int input, struct run_limits limits, struct pollfd ours[CHANNEL_COUNT])
{
    int ends[CHANNEL_COUNT][2];
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        ends[i][OURS] = NO_DESCRIPTOR;
        ends[i][THEIRS] = NO_DESCRIPTOR;
    }
    bool started = pipe2(ends[CHANNEL_OUTPUT], O_CLOEXEC) == 0 &&
                   pipe2(ends[CHANNEL_MESSAGES], O_CLOEXEC) == 0 &&
                   socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends[CHANNEL_NEWS]) == 0;
    int theirs[CHANNEL_COUNT] = {[CHANNEL_INPUT] = input};
    for (int i = CHANNEL_OUTPUT; i < CHANNEL_COUNT; i++)
        theirs[i] = ends[i][THEIRS];
    if (started)
        started = supervisors_request(theirs, limits);
    const int code = errno;
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        ours[i] = (struct pollfd){.fd = ends[i][OURS], .events = POLLIN};
        file_close(ends[i][THEIRS]);
    }
    errno = code;
    return started;
}

/* Keeps up to `most` bytes, and closes the channel at its end. */
static void drain(struct pollfd *channel, struct buffer *into, size_t most)
{
    if (!channel->revents)
        return;
    const ssize_t size = read(channel->fd, buffer_reserve(into, READ_SIZE), READ_SIZE);
    if (size > 0) {
        into->size = MIN(into->size + (size_t)size, most);
        return;
    }
    close(channel->fd);
    channel->fd = NO_DESCRIPTOR;
}

static void listen_to(struct pollfd channels[CHANNEL_COUNT], size_t most_output, struct run *run,
                      struct buffer *report)
{
    const struct pollfd *supervisor = &channels[CHANNEL_NEWS];
    while (run->output.size <= most_output) {
        /* Once the supervisor has gone, only what is in the pipes already can come. */
        const bool is_over = supervisor->fd == NO_DESCRIPTOR;
        if (poll(channels, CHANNEL_COUNT, is_over ? 0 : -1) == 0)
            return;
        drain(&channels[CHANNEL_OUTPUT], &run->output, most_output + 1);
        drain(&channels[CHANNEL_MESSAGES], &run->messages, MAX_MESSAGES);
        drain(&channels[CHANNEL_NEWS], report, sizeof(struct run_report));
    }
}

/* Stops the run, and waits until nothing of it is left. */
static void stop(struct pollfd *supervisor, struct buffer *report)
{
    if (supervisor->fd != NO_DESCRIPTOR)
        shutdown(supervisor->fd, SHUT_WR);
    while (supervisor->fd != NO_DESCRIPTOR) {
        poll(supervisor, 1, -1);
        drain(supervisor, report, sizeof(struct run_report));
    }
}

static enum termination termination_of(const struct run_report *report, struct run_limits limits)
{
    if (report->memory > limits.memory)
        return RUN_TOO_LARGE;
    if (report->worked > limits.seconds)
        return RUN_TOO_SLOW;
    if (report->waited > WAITING_FACTOR * limits.seconds)
        return RUN_STALLED;
    if (WIFSIGNALED(report->status))
        return RUN_KILLED;
    return WEXITSTATUS(report->status) == 0 ? RUN_FINISHED : RUN_ERRED;
}

bool solution_run(const char *name, int input, struct run_limits limits, size_t most_output,
                  struct run *run, struct error *error)
{
    const double start = clock_steady();
    run->output.size = 0;
    run->messages.size = 0;
    /* A supervisor says nothing only if it was killed. */
    struct run_report report = {.status = SIGKILL};
    struct buffer told = {0};
    struct pollfd channels[CHANNEL_COUNT];
    if (start_run(input, limits, channels)) {
        listen_to(channels, most_output, run, &told);
        stop(&channels[CHANNEL_NEWS], &told);
    } else {
        report.start_error = errno;
    }
    for (int i = 0; i < CHANNEL_COUNT; i++)
        file_close(channels[i].fd);
    if (told.size == sizeof report)
        memcpy(&report, told.bytes, sizeof report);
    buffer_clear(&told);

    /* A signal is ending this process, and what became of the run is not the solution's fault. */
    while (supervisors_are_closed())
        pause();
    if (report.start_error != 0) {
        errno = report.start_error;
        return fail_system(error, "cannot start %s", name);
    }
    run->termination =
        run->output.size > most_output ? RUN_FLOODED : termination_of(&report, limits);
    run->seconds = clock_steady() - start;
    run->worked = report.worked;
    run->code = WIFSIGNALED(report.status) ? WTERMSIG(report.status) : WEXITSTATUS(report.status);
    return true;
}

void run_clear(struct run *run)
{
    buffer_clear(&run->output);
    buffer_clear(&run->messages);
}
