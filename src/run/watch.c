#include "run/watch.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/heap.h"
#include "run/listing.h"
#include "run/notifier.h"

/* A file that is being written sends a stream of hints, and one look should serve many. */
#define GATHER_SECONDS 0.025

/* How often to list everything, at the least, while hints are known to be missing. */
#define BLIND_POLL_SECONDS 2.0

/* Beyond this, the order of files does not go by their size. */
#define LARGEST_SIZE (UINT64_C(1) << 40)

/* A file is pending while it is in one of the heaps. A table is in none, and waits for all. */
struct watcher {
    struct pass *pass;
    struct notifier notifier;
    struct heap waiting;   /* by when they are due */
    struct heap due;       /* by size */
    ARRAY(size_t) refused; /* by the system, which may relent when anything else happens */
    double listed_at;
    bool needs_listing, is_swept;
};

static volatile sig_atomic_t hung_up;

static void note_hangup(int signal_number)
{
    (void)signal_number;
    hung_up = true;
}

void watch_prepare(void)
{
    struct sigaction action = {.sa_handler = note_hangup};
    sigaddset(&action.sa_mask, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &action.sa_mask, NULL);
    sigaction(SIGHUP, &action, NULL);
}

/* SIGHUP is let in only here, so it can neither be missed nor interrupt a file. */
static bool wait_for_hint(int descriptor, double seconds)
{
    sigset_t none;
    sigemptyset(&none);
    const struct timespec timeout = timespec_of(fmax(seconds, 0));
    struct pollfd hints = {.fd = descriptor, .events = POLLIN};
    return !hung_up && ppoll(&hints, 1, &timeout, &none) > 0;
}

/* Only SIGHUP cuts it short. */
static void rest(double seconds)
{
    (void)wait_for_hint(NO_DESCRIPTOR, seconds);
}

static void schedule(struct watcher *watcher, size_t index, double time)
{
    struct planned_file *file = &watcher->pass->plan.files.items[index];
    if (!file->pending && !plan_is_table(&watcher->pass->plan, index))
        heap_push(&watcher->waiting, time, index);
    file->pending = true;
}

/* Small files go first, but replies wait until their questions have been made. */
static void make_due(struct watcher *watcher, size_t index)
{
    const struct plan *plan = &watcher->pass->plan;
    const struct planned_file *file = &plan->files.items[index];
    double rank = (double)MIN(file->size, LARGEST_SIZE);
    if (paths_feed_questions(&plan->paths, file->task))
        rank += (double)file->task * LARGEST_SIZE;
    heap_push(&watcher->due, rank, index);
}

static void take_hint(void *context, const struct path_set *input, const char *path)
{
    struct watcher *watcher = context;
    if (input->holds_questions) {
        watcher->needs_listing = true;
        return;
    }
    const size_t index = plan_find_or_add(&watcher->pass->plan, input, path);
    if (index == NO_FILE)
        return;
    /* The file that it clashes with may have gone meanwhile, or be freed by this one's going. */
    if (watcher->pass->plan.files.items[index].clash != NULL)
        watcher->needs_listing = true;
    schedule(watcher, index, 0);
    FOR_EACH(refused, watcher->refused)
        schedule(watcher, *refused, 0);
    watcher->refused.count = 0;
}

static void warn_of_shortage(const struct watcher *watcher, double poll)
{
    const struct pass_observer *observer = watcher->pass->observer;
    char *text =
        string_format("out of inotify watches (%s); looking every %g s instead. The limits are in "
                      "/proc/sys/fs/inotify",
                      strerror(watcher->notifier.shortage), fmin(poll, BLIND_POLL_SECONDS));
    observer->warn(observer->context, text);
    free(text);
}

static void list_all(struct watcher *watcher)
{
    struct pass *pass = watcher->pass;
    if (watcher->is_swept)
        failures_end_round(&pass->failures);
    watcher->waiting.entries.count = 0;
    watcher->due.entries.count = 0;
    watcher->refused.count = 0;
    watcher->needs_listing = false;
    watcher->is_swept = false;
    plan_clear(&pass->plan);
    plan_init(&pass->plan, pass->job, pass->options->report);
    /* Watch first: a file that the listing is too early for must leave a hint. */
    notifier_follow(&watcher->notifier, &pass->plan.paths);
    for (size_t task = 0; task < pass->job->task_count; task++)
        pass_list_task(pass, task);
    for (size_t index = 0; index < pass->plan.files.count; index++) {
        pass->plan.files.items[index].pending = true;
        if (!plan_is_table(&pass->plan, index))
            make_due(watcher, index);
    }
}

static bool is_later(const struct path_set *input, size_t task)
{
    return input->task > task;
}

/* Hints may be lost, so a task that reads this file's result is told directly. */
static void tell_later_task(struct watcher *watcher, size_t index)
{
    const struct planned_file *file = &watcher->pass->plan.files.items[index];
    const char *result = file->canonical[plan_main_output(&watcher->pass->plan, index)];
    const struct path_sets *inputs = &watcher->pass->plan.paths.inputs;
    const struct path_set *input = path_sets_find(inputs, result, is_later, file->task);
    if (!input)
        return;
    const char *start = input->glob ? input->folder : input->shown;
    char *path = string_format("%s%s", start, result + strlen(input->anchor));
    take_hint(watcher, input, path);
    free(path);
}

static void make_file(struct watcher *watcher, size_t index)
{
    struct plan *plan = &watcher->pass->plan;
    struct planned_file *file = &plan->files.items[index];
    const size_t table = plan->tasks[file->task].table;
    if (table != NO_FILE)
        schedule(watcher, table, 0);
    file->pending = false;
    if (!plan_look(plan, file)) {
        /* A later task must let go of its result. */
        if (file->task + 1 < plan->paths.job->task_count)
            watcher->needs_listing = true;
        return;
    }
    const struct attempt_result made = pass_make(watcher->pass, index);
    if (made.look_again < INFINITY)
        schedule(watcher, index, clock_steady() + made.look_again);
    if (made.may_pass)
        ARRAY_PUSH(watcher->refused, index);
    if (made.status == OUTCOME_DONE)
        tell_later_task(watcher, index);
}

/* The smallest file that is due, or else a table that is pending; or NO_FILE. */
static size_t take_next_file(struct watcher *watcher)
{
    const struct plan *plan = &watcher->pass->plan;
    if (watcher->due.entries.count > 0)
        return heap_pop(&watcher->due);
    for (size_t task = 0; task < plan->paths.job->task_count; task++) {
        const size_t table = plan->tasks[task].table;
        if (table != NO_FILE && plan->files.items[table].pending)
            return table;
    }
    return NO_FILE;
}

/* Returns when the next file that is still waiting is due. */
static double promote_due_files(struct watcher *watcher)
{
    struct plan *plan = &watcher->pass->plan;
    const double now = clock_steady();
    while (watcher->waiting.entries.count > 0 && watcher->waiting.entries.items->key <= now) {
        const size_t index = heap_pop(&watcher->waiting);
        (void)plan_look(plan, &plan->files.items[index]); /* for its size alone */
        make_due(watcher, index);
    }
    return watcher->waiting.entries.count > 0 ? watcher->waiting.entries.items->key : INFINITY;
}

/* With nothing to make: returns whether it is time to list everything again. */
static bool idle(struct watcher *watcher, double next_due, double poll)
{
    if (!watcher->is_swept) {
        pass_sweep(watcher->pass);
        for (size_t task = 0; task < watcher->pass->job->task_count; task++)
            questions_release(&watcher->pass->plan.tasks[task].questions);
        memory_give_back();
        watcher->is_swept = true;
        watcher->listed_at = clock_steady();
    }
    const double next_poll =
        watcher->listed_at + (watcher->notifier.shortage ? fmin(poll, BLIND_POLL_SECONDS) : poll);
    const double until = fmin(next_due, next_poll);
    if (wait_for_hint(watcher->notifier.descriptor, until - clock_steady()))
        rest(fmin(GATHER_SECONDS, until - clock_steady()));
    return clock_steady() >= next_poll;
}

bool watch_run(struct pass *pass, double poll, bool only_once)
{
    struct watcher watcher = {.pass = pass, .needs_listing = true};
    bool is_over = false;
    bool has_warned = false;
    notifier_open(&watcher.notifier);
    hung_up = false;
    while (!hung_up && !is_over) {
        if (watcher.needs_listing)
            list_all(&watcher);
        if (watcher.notifier.shortage && !has_warned)
            warn_of_shortage(&watcher, poll);
        has_warned = watcher.notifier.shortage != 0;
        const double next_due = promote_due_files(&watcher);
        const size_t next = take_next_file(&watcher);
        if (next != NO_FILE) {
            make_file(&watcher, next);
        } else if (idle(&watcher, next_due, poll)) {
            watcher.needs_listing = true;
            is_over = only_once;
        }
        if (!notifier_read(&watcher.notifier, take_hint, &watcher))
            watcher.needs_listing = true;
        rest(0); /* to let a SIGHUP in */
    }
    notifier_close(&watcher.notifier);
    free(watcher.waiting.entries.items);
    free(watcher.due.entries.items);
    free(watcher.refused.items);
    queue_clear(&pass->queue);
    file_clocks_clear(&pass->clocks);
    plan_clear(&pass->plan);
    pass->plan = (struct plan){0};
    return hung_up;
}

void watch_forget(struct pass *pass)
{
    failures_clear(&pass->failures);
    pass->warned = NULL;
}
