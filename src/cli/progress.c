#include "cli/progress.h"

#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/processors.h"
#include "cli/console.h"
#include "solver/solver.h"

#define DELAY_SECONDS 0.5
#define SLOW_SECONDS 1.0
#define FRAME_SECONDS 0.1
#define ERASE_REST "\033[K"

enum { MAX_NAME_WIDTH = 20, MIN_BAR_WIDTH = 5, MAX_BAR_WIDTH = 30 };

/* Global because a signal handler takes no arguments. */
static atomic_bool on_screen;

static void add_amount(struct buffer *out, double amount)
{
    static const char *const suffixes[] = {"", "k", "M", "G"};
    size_t power = 0;
    for (; amount >= 999.5 && power + 1 < COUNT_OF(suffixes); power++)
        amount /= 1000;
    buffer_format(out, "%.3g%s", amount, suffixes[power]);
}

static void add_duration(struct buffer *out, double seconds)
{
    const long whole = lround(fmin(seconds, 1e8));
    if (whole >= 3600)
        buffer_format(out, "%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
    else
        buffer_format(out, "%ld:%02ld", whole / 60, whole % 60);
}

static void add_figures(struct buffer *out, const struct progress *progress, double fraction,
                        double elapsed)
{
    const struct meter *meter = progress->meter;
    const uint64_t rows = meter->rows;
    const uint64_t faults = meter->faults;
    if (fraction >= 0)
        buffer_format(out, " %3d%% ", (int)(100 * fraction));
    buffer_format(out, " %" PRIu64 " %s%s  ", rows,
                  progress->kind == PROGRESS_OF_RUNS ? "run" : "row", plural(rows));
    add_amount(out, (double)rows / elapsed);
    buffer_add_string(out, "/s  ");
    add_duration(out, fraction > 0 ? elapsed * (1 - fraction) / fraction : elapsed);
    buffer_add_string(out, fraction > 0 ? " left" : " so far");
    if (faults > 0)
        buffer_format(out, "  %" PRIu64 " bad", faults);
}

static size_t terminal_width(void)
{
    struct winsize window;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col <= 1)
        return 80;
    return window.ws_col;
}

/* A line that wrapped could not be erased. Clipping by bytes is safe: no character is wider. */
static void draw(const struct progress *progress, double elapsed)
{
    const double fraction = fmin(progress->meter->fraction_done, 1);
    struct buffer figures = {0};
    struct buffer name = {0};
    add_figures(&figures, progress, fraction, elapsed);
    buffer_add_printable(&name, text_of(path_name(progress->name)));

    size_t room = terminal_width() - 1;
    const struct text shown_figures = text_clip(buffer_text(&figures), room);
    room -= shown_figures.size;
    const struct text shown_name = text_clip(buffer_text(&name), MIN(room, MAX_NAME_WIDTH));
    room -= shown_name.size;

    struct page line = {.unicode = progress->unicode};
    buffer_add_byte(&line.text, '\r');
    buffer_add(&line.text, shown_name);
    const size_t frame_width = strlen(" []");
    if (fraction >= 0 && room >= MIN_BAR_WIDTH + frame_width) {
        buffer_add_string(&line.text, " [");
        /* In steps, or the bar would twitch whenever a figure gains a digit. */
        const size_t width = (room - frame_width) / MIN_BAR_WIDTH * MIN_BAR_WIDTH;
        page_bar(&line, fraction, (int)MIN(width, MAX_BAR_WIDTH));
        buffer_add_byte(&line.text, ']');
    }
    buffer_add(&line.text, shown_figures);
    buffer_add_string(&line.text, ERASE_REST);
    console_write_message(buffer_text(&line.text));
    buffer_clear(&line.text);
    buffer_clear(&figures);
    buffer_clear(&name);
}

/* A pipe that nobody drains most likely leads to a pager, which has the screen. */
static bool is_backed_up(int stream)
{
    return stream >= 0 && poll(&(struct pollfd){.fd = stream, .events = POLLOUT}, 1, 0) == 0;
}

static void *animate(void *context)
{
    struct progress *progress = context;
    pthread_mutex_lock(&progress->lock);
    while (!progress->closing) {
        if (!progress->name) {
            pthread_cond_wait(&progress->changed, &progress->lock);
            continue;
        }
        const double elapsed = clock_steady() - progress->started;
        if (progress->kind == PROGRESS_IN_LOG && elapsed >= SLOW_SECONDS) {
            console_say(progress->name, NOWHERE, "started, and is taking a while");
            progress->name = NULL;
        } else if (progress->kind != PROGRESS_IN_LOG && elapsed >= DELAY_SECONDS &&
                   !is_backed_up(progress->stream)) {
            on_screen = true;
            draw(progress, elapsed);
        }
        const struct timespec next = timespec_of(clock_read(CLOCK_REALTIME) + FRAME_SECONDS);
        pthread_cond_timedwait(&progress->changed, &progress->lock, &next);
    }
    pthread_mutex_unlock(&progress->lock);
    return NULL;
}

bool progress_can_draw(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool progress_open(struct progress *progress, struct meter *meter, enum progress_kind kind,
                   bool unicode)
{
    *progress = (struct progress){
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .meter = meter,
        .kind = kind,
        .unicode = unicode,
    };
    /* A signal handled here could race the main thread to the next temporary file. */
    return thread_start_without_signals(&progress->thread, animate, progress);
}

void progress_close(struct progress *progress)
{
    pthread_mutex_lock(&progress->lock);
    progress->closing = true;
    pthread_cond_signal(&progress->changed);
    pthread_mutex_unlock(&progress->lock);
    pthread_join(progress->thread, NULL);
}

void progress_begin(struct progress *progress, const char *name, int stream)
{
    pthread_mutex_lock(&progress->lock);
    progress->meter->rows = 0;
    progress->meter->faults = 0;
    progress->meter->fraction_done = UNKNOWN_PROGRESS;
    progress->name = name;
    progress->stream = stream;
    progress->started = clock_steady();
    pthread_cond_signal(&progress->changed);
    pthread_mutex_unlock(&progress->lock);
}

void progress_end(struct progress *progress)
{
    pthread_mutex_lock(&progress->lock);
    progress_erase();
    progress->name = NULL;
    pthread_mutex_unlock(&progress->lock);
}

void progress_hide(struct progress *progress)
{
    pthread_mutex_lock(&progress->lock);
    progress_erase();
}

void progress_show(struct progress *progress)
{
    pthread_mutex_unlock(&progress->lock);
}

void progress_erase(void)
{
    if (atomic_exchange(&on_screen, false))
        console_write_message(TEXT("\r" ERASE_REST));
}
