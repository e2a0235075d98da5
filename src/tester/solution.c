/*
 * Each run has a keeper: a process between us and the solution, which inherits whatever the
 * solution orphans. It ends them all once the solution ends, we tell it to, or we are gone.
 *
 * We have threads, so a keeper makes only calls that are safe in a signal handler.
 */
#include "tester/solution.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"

enum { READ_END, WRITE_END };
enum { OUTPUT, MESSAGES, NEWS, PIPES };
enum { NEWS_DESCRIPTOR = 3, LIFELINE_DESCRIPTOR, FIRST_FREE_DESCRIPTOR };
enum { MAX_MESSAGES = 2000, READ_SIZE = 64 << 10 };

/* Nothing is written to it. The keepers see its end when we close it, or die. */
static _Atomic int lifeline[2] = {NO_DESCRIPTOR, NO_DESCRIPTOR};

/* What a keeper, or a solution that could not start, tells us. The first counts. */
struct news {
    int start_error, status;
};

bool solutions_prepare(struct error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_system(error, "cannot make a pipe");
    lifeline[READ_END] = ends[READ_END];
    lifeline[WRITE_END] = ends[WRITE_END];
    signal(SIGCHLD, SIG_DFL);
    return true;
}

void solutions_abandon(void)
{
    if (lifeline[READ_END] == NO_DESCRIPTOR)
        return;
    close(atomic_exchange(&lifeline[WRITE_END], NO_DESCRIPTOR));
    while (wait(NULL) > 0 || errno == EINTR)
        continue;
}

static _Noreturn void tell(struct news news)
{
    _exit(write(NEWS_DESCRIPTOR, &news, sizeof news) != sizeof news);
}

static _Noreturn void become_solution(char *const *command)
{
    sigset_t none;
    sigemptyset(&none);
    for (int number = 1; number < SIGRTMIN; number++)
        signal(number, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    execvp(command[0], command);
    tell((struct news){errno});
}

/* Those that left the solution's group come to the keeper as their parents end. */
static void end_children(void)
{
    char list[4096];
    for (bool any = true; any; any = any && wait(NULL) > 0) {
        const int file = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
        const ssize_t size = read(file, list, sizeof list);
        close(file);
        any = size > 0;
        pid_t child = 0;
        for (ssize_t i = 0; i < size; i++) {
            if (!is_digit(list[i]) && child > 0)
                kill(child, SIGKILL);
            child = is_digit(list[i]) ? child * 10 + (list[i] - '0') : 0;
        }
    }
}

/* Puts the five where they belong, and closes all else, such as the pipes of other runs. */
static void arrange_descriptors(int wanted[FIRST_FREE_DESCRIPTOR])
{
    for (int i = 0; i < FIRST_FREE_DESCRIPTOR; i++)
        wanted[i] = fcntl(wanted[i], F_DUPFD, FIRST_FREE_DESCRIPTOR);
    for (int i = 0; i < FIRST_FREE_DESCRIPTOR; i++)
        dup3(wanted[i], i, i > STDERR_FILENO ? O_CLOEXEC : 0);
    closefrom(FIRST_FREE_DESCRIPTOR);
}

/* All signals are blocked. */
static _Noreturn void keep(char *const *command, int descriptors[FIRST_FREE_DESCRIPTOR])
{
    arrange_descriptors(descriptors);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    struct pollfd causes[] = {{signalfd(-1, &awaited, SFD_CLOEXEC | SFD_NONBLOCK), POLLIN},
                              {LIFELINE_DESCRIPTOR, POLLIN}};
    const pid_t solution = causes->fd < 0 || poll(&causes[1], 1, 0) > 0 ? -1 : _Fork();
    if (solution == 0)
        become_solution(command);
    if (solution < 0)
        tell((struct news){errno ? errno : ECANCELED});

    /* The solution is not reaped yet, so that its number cannot pass to another process. */
    struct signalfd_siginfo signalled = {0};
    for (siginfo_t ended = {0};
         ended.si_pid == 0 && signalled.ssi_signo != SIGTERM && !causes[1].revents;) {
        poll(causes, COUNT_OF(causes), -1);
        if (read(causes->fd, &signalled, sizeof signalled) > 0)
            waitid(P_PID, (id_t)solution, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
    kill(-solution, SIGKILL);
    kill(solution, SIGKILL);
    struct news news = {0};
    waitpid(solution, &news.status, 0);
    end_children();
    tell(news);
}

static pid_t start_keeper(char *const *command, int input, struct pollfd ours[PIPES])
{
    int pipes[PIPES][2];
    bool has_pipes = true;
    for (int i = 0; i < PIPES; i++) {
        pipes[i][READ_END] = pipes[i][WRITE_END] = NO_DESCRIPTOR;
        has_pipes &= pipe2(pipes[i], O_CLOEXEC) == 0;
    }
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const pid_t keeper = has_pipes ? _Fork() : -1;
    if (keeper == 0)
        keep(command, (int[]){input, pipes[OUTPUT][WRITE_END], pipes[MESSAGES][WRITE_END],
                              pipes[NEWS][WRITE_END], lifeline[READ_END]});
    const int code = errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    for (int i = 0; i < PIPES; i++) {
        ours[i] = (struct pollfd){pipes[i][READ_END], POLLIN};
        close(pipes[i][WRITE_END]);
    }
    errno = code;
    return keeper;
}

/* Keeps up to `most` bytes, and closes the pipe at its end. */
static void drain(struct pollfd *pipe, struct buffer *into, size_t most)
{
    if (!pipe->revents)
        return;
    const ssize_t size = read(pipe->fd, buffer_reserve(into, READ_SIZE), READ_SIZE);
    into->size = LESSER(into->size + (size_t)GREATER(size, 0), most);
    if (size <= 0) {
        close(pipe->fd);
        pipe->fd = NO_DESCRIPTOR;
    }
}

static void listen_to(pid_t keeper, struct pollfd pipes[PIPES], double seconds, size_t most_output,
                      struct run *run, struct buffer *news)
{
    const double deadline = clock_steady() + seconds;
    for (bool is_running = true;;) {
        const double left = deadline - clock_steady();
        /* Once the keeper has gone, only what is in the pipes already can come. */
        const int patience = pipes[NEWS].fd < 0 ? 0
                             : is_running       ? (int)ceil(1000 * fmin(fmax(left, 0), 1000))
                                                : -1;
        if (poll(pipes, PIPES, patience) == 0 && pipes[NEWS].fd < 0)
            return;
        drain(&pipes[OUTPUT], &run->output, most_output + 1);
        drain(&pipes[MESSAGES], &run->messages, MAX_MESSAGES);
        drain(&pipes[NEWS], news, sizeof(struct news));
        if (is_running && (run->output.size > most_output || (left <= 0 && news->size == 0))) {
            run->ending = run->output.size > most_output ? RUN_FLOODED : RUN_TOO_SLOW;
            is_running = false;
            kill(keeper, SIGTERM);
        }
        if (!is_running && pipes[NEWS].fd < 0)
            return;
    }
}

bool solution_run(char *const *command, int input, double seconds, size_t most_output,
                  struct run *run, struct error *error)
{
    struct pollfd pipes[PIPES];
    struct buffer told = {0};
    run->ending = RUN_EXITED;
    run->output.size = run->messages.size = 0;
    const pid_t keeper = start_keeper(command, input, pipes);
    struct news news = {keeper < 0 ? errno : 0, SIGKILL};
    if (keeper > 0) {
        listen_to(keeper, pipes, seconds, most_output, run, &told);
        waitpid(keeper, NULL, 0);
    }
    for (int i = 0; i < PIPES; i++)
        close(pipes[i].fd);
    if (told.size == sizeof news)
        memcpy(&news, told.bytes, sizeof news);
    buffer_clear(&told);
    /* A signal is ending this process, and what became of the run is no fault of the solution's. */
    while (lifeline[WRITE_END] == NO_DESCRIPTOR)
        pause();
    if (run->ending == RUN_EXITED && WIFSIGNALED(news.status))
        run->ending = RUN_KILLED;
    run->code = WIFSIGNALED(news.status) ? WTERMSIG(news.status) : WEXITSTATUS(news.status);
    errno = news.start_error;
    return news.start_error == 0 || fail_system(error, "cannot start %s", command[0]);
}

void run_clear(struct run *run)
{
    buffer_clear(&run->output);
    buffer_clear(&run->messages);
}
