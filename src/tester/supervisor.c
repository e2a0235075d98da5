#include "tester/supervisor.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"
#include "tester/descendants.h"

enum { MILLISECONDS_BETWEEN_LOOKS = 20 };

/* A stack may span so many times the limit on memory, since a frame need not touch all its pages.
 */
enum { STACK_FACTOR = 4 };

/* Seconds: less than a tick of the kernel's clock, and more than an error of rounding. */
#define LEAST_WORK 1e-6

/* A run's memory is growing while it gains so many bytes in so many seconds of processor time. */
#define GROWTH_SIZE (4 << 20)
#define GROWTH_SECONDS 0.1

/* Our end of the launcher's socket. It is global because a signal handler takes no arguments. */
static _Atomic int launcher = NO_DESCRIPTOR;
static atomic_bool is_closed;

struct run_request {
    int channels[CHANNEL_COUNT];
    struct run_limits limits;
};

/* A request travels as its limits, with the channels attached. */
struct envelope {
    struct run_limits limits;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int[CHANNEL_COUNT]))];
};

static struct msghdr message_in(struct envelope *envelope)
{
    *envelope = (struct envelope){
        .data = {.iov_base = &envelope->limits, .iov_len = sizeof envelope->limits}};
    return (struct msghdr){.msg_iov = &envelope->data,
                           .msg_iovlen = 1,
                           .msg_control = envelope->control,
                           .msg_controllen = sizeof envelope->control};
}

bool supervisors_request(const int channels[CHANNEL_COUNT], struct run_limits limits)
{
    struct envelope envelope;
    const struct msghdr message = message_in(&envelope);
    envelope.limits = limits;
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof(int[CHANNEL_COUNT]));
    memcpy(CMSG_DATA(header), channels, sizeof(int[CHANNEL_COUNT]));
    return sendmsg(launcher, &message, MSG_NOSIGNAL) > 0;
}

static bool receive_request(int requests, struct run_request *request)
{
    struct envelope envelope;
    struct msghdr message = message_in(&envelope);
    if (recvmsg(requests, &message, MSG_CMSG_CLOEXEC) <= 0)
        return false;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (!header || message.msg_flags & MSG_CTRUNC)
        return false;
    memcpy(request->channels, CMSG_DATA(header), sizeof request->channels);
    request->limits = envelope.limits;
    return true;
}

/* In a group of its own, with no signal blocked or ignored. Returns errno, or 0. */
static int spawn(char *const *command, pid_t *process)
{
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETPGROUP);
    const int code = posix_spawnp(process, command[0], NULL, &attributes, command, environ);
    posix_spawnattr_destroy(&attributes);
    return code;
}

/* A script with no #! line is for the shell to run, as it would be at a prompt. */
static int spawn_solution(char *const *command, pid_t *process)
{
    const int code = spawn(command, process);
    if (code != ENOEXEC)
        return code;
    static char shell[] = "/bin/sh";
    static char flag[] = "-c";
    static char script[] = "exec \"$0\" \"$@\"";
    ARRAY(char *) words = {0};
    ARRAY_PUSH(words, shell);
    ARRAY_PUSH(words, flag);
    ARRAY_PUSH(words, script);
    for (char *const *word = command; *word; word++)
        ARRAY_PUSH(words, *word);
    ARRAY_PUSH(words, NULL);
    const int shell_code = spawn(words.items, process);
    free(words.items);
    return shell_code;
}

/* What a supervisor remembers between its looks at a run. */
struct account {
    double last_look;
    double last_seen; /* seconds of processor time */
    double vanished;  /* with children that nobody waited for, as when SIGCHLD is ignored */
    double user_seconds;
    uint64_t grown_to; /* its memory, when it was last seen to grow */
    double worked_at_growth;
};

/* A busy machine keeps a run in the queue for a processor, and that is not waiting. */
static void take_look(struct account *account, struct run_limits limits, struct run_report *report)
{
    const double now = clock_steady();
    const struct usage usage = descendants_measure(limits.memory);
    /* One look may miss a process, so time has vanished only if two in a row lack it. */
    const double seen_lately = fmax(usage.seconds, account->last_seen);
    account->vanished = fmax(account->vanished, report->worked - seen_lately);

    const double worked = account->vanished + usage.seconds;
    if (worked > report->worked + LEAST_WORK)
        report->worked = worked;
    else if (!usage.is_runnable)
        report->waited += now - account->last_look;
    account->last_look = now;
    account->last_seen = usage.seconds;
    account->user_seconds = account->vanished + usage.user_seconds;
    report->memory = MAX(report->memory, usage.memory);
    if (usage.memory >= account->grown_to + GROWTH_SIZE) {
        account->grown_to = usage.memory;
        account->worked_at_growth = report->worked;
    }
}

/*
 * The kernel may need seconds to supply 2 GiB. A run that is late for that reason alone has failed,
 * but goes on, so that an endless recursion gets the same verdict on every machine.
 */
static bool may_go_on(struct run_limits limits, const struct account *account,
                      const struct run_report *report)
{
    if (report->memory > limits.memory || report->waited > WAITING_FACTOR * limits.seconds)
        return false;
    if (report->worked <= limits.seconds)
        return true;
    const bool is_growing = report->worked - account->worked_at_growth < GROWTH_SECONDS;
    return is_growing && account->user_seconds <= limits.seconds;
}

/* The solution is not reaped here, so that its number cannot pass to another process. */
static bool has_ended(pid_t solution, int child_signals)
{
    struct signalfd_siginfo signalled;
    siginfo_t ended = {0};
    if (read(child_signals, &signalled, sizeof signalled) > 0)
        waitid(P_PID, (id_t)solution, &ended, WEXITED | WNOHANG | WNOWAIT);
    return ended.si_pid != 0;
}

static void await_end(pid_t solution, int child_signals, const struct run_request *request,
                      int requests, struct account *account, struct run_report *report)
{
    struct pollfd causes[] = {
        {.fd = child_signals, .events = POLLIN},
        {.fd = request->channels[CHANNEL_NEWS], .events = POLLIN},
        {.fd = requests}, /* for its hang-up alone */
    };
    while (may_go_on(request->limits, account, report)) {
        poll(causes, COUNT_OF(causes), MILLISECONDS_BETWEEN_LOOKS);
        const bool is_called_off = causes[1].revents || causes[2].revents;
        if (is_called_off || has_ended(solution, child_signals))
            return;
        take_look(account, request->limits, report);
    }
}

/*
 * As at a judge, a recursion meets the limit on memory first. No limit at all would leave a thread
 * just 2 MiB, and one past the machine's memory would keep it from starting.
 */
static void raise_stack_limit(uint64_t memory_limit)
{
    const uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)getpagesize();
    const uint64_t wanted = MIN(memory_limit, installed / 8 * 7 / STACK_FACTOR) * STACK_FACTOR;
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) != 0)
        return;
    stack.rlim_cur = MIN(wanted, stack.rlim_max);
    setrlimit(RLIMIT_STACK, &stack);
}

static struct run_report keep(char *const *command, const struct run_request *request, int requests)
{
    for (int stream = CHANNEL_INPUT; stream <= CHANNEL_MESSAGES; stream++)
        if (dup2(request->channels[stream], stream) < 0)
            return (struct run_report){.start_error = errno};
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL);
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    const int child_signals = signalfd(-1, &awaited, SFD_CLOEXEC | SFD_NONBLOCK);
    if (child_signals < 0)
        return (struct run_report){.start_error = errno};
    raise_stack_limit(request->limits.memory);
    pid_t solution;
    struct run_report report = {.start_error = spawn_solution(command, &solution)};
    if (report.start_error != 0)
        return report;

    struct account account = {.last_look = clock_steady()};
    await_end(solution, child_signals, request, requests, &account, &report);
    kill(-solution, SIGKILL);
    kill(solution, SIGKILL);
    waitpid(solution, &report.status, 0);
    const struct usage in_all = descendants_end();
    report.worked = fmax(report.worked, account.vanished + in_all.seconds);
    report.memory = MAX(report.memory, in_all.memory);
    return report;
}

static void tell(const struct run_request *request, struct run_report report)
{
    send(request->channels[CHANNEL_NEWS], &report, sizeof report, MSG_NOSIGNAL);
}

/* All signals are blocked, so that only the end of the requests stops it and its supervisors. */
static _Noreturn void launch_supervisors(char *const *command, int requests)
{
    setsid();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(SIGCHLD, SIG_IGN);
    struct run_request request;
    while (receive_request(requests, &request)) {
        const pid_t supervisor = fork();
        if (supervisor == 0) {
            tell(&request, keep(command, &request, requests));
            _exit(0);
        }
        if (supervisor < 0)
            tell(&request, (struct run_report){.start_error = errno});
        for (int i = 0; i < CHANNEL_COUNT; i++)
            close(request.channels[i]);
    }
    /* With SIGCHLD ignored, this waits for all of them. */
    wait(NULL);
    _exit(0);
}

bool supervisors_open(char *const *command, struct error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_system(error, "cannot start %s", command[0]);
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const pid_t process = fork();
    if (process == 0) {
        close(ends[0]);
        launch_supervisors(command, ends[1]);
    }
    if (process < 0)
        error_set_system(error, "cannot start %s", command[0]);
    close(ends[1]);
    launcher = ends[0];
    sigprocmask(SIG_SETMASK, &before, NULL);
    return process > 0;
}

void supervisors_close(void)
{
    if (launcher == NO_DESCRIPTOR)
        return;
    is_closed = true;
    shutdown(launcher, SHUT_RDWR);
    while (wait(NULL) > 0 || errno == EINTR)
        continue;
}

bool supervisors_are_closed(void)
{
    return is_closed;
}
