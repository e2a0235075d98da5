#include "cli/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/console.h"
#include "cli/progress.h"
#include "store/replacement.h"
#include "tester/supervisor.h"

static void tidy_up(void)
{
    replacements_abandon();
    supervisors_close();
    progress_erase();
}

static void die(int signal_number)
{
    const int interrupted_errno = errno;
    tidy_up();
    errno = interrupted_errno;
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void retire(int signal_number)
{
    (void)signal_number;
    tidy_up();
    _exit(EXIT_ALL_ANSWERED);
}

static void handle(int signal_number, void (*handler)(int))
{
    sigaction(signal_number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_NODEFER},
              NULL);
}

void signals_install(bool daemon)
{
    handle(SIGTERM, daemon ? retire : die);
    handle(SIGINT, daemon ? retire : die);
    /* A daemon outlives the reader of its log. */
    handle(SIGPIPE, daemon ? SIG_IGN : die);
    /* A file size limit then shows as a failed write. */
    handle(SIGXFSZ, SIG_IGN);

    /* A hang-up stays ignored under nohup. */
    struct sigaction hangup = {0};
    sigaction(SIGHUP, NULL, &hangup);
    if (!daemon && hangup.sa_handler != SIG_IGN)
        handle(SIGHUP, die);
}

void signals_out_of_memory(void)
{
    tidy_up();
    console_write_message(
        TEXT("puzzlebatch: out of memory; try a lower --memo-limit or fewer --threads\n"));
    _exit(EXIT_FILE_FAILED);
}
