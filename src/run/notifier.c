#include "run/notifier.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/search.h"

#define ARRIVALS (IN_CREATE | IN_MOVED_TO)
#define EVENTS                                                                                     \
    (ARRIVALS | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE | IN_MOVED_FROM |               \
     IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR)

enum { MAX_READS = 64 };

void notifier_open(struct notifier *notifier)
{
    *notifier = (struct notifier){.descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
    notifier->shortage = notifier->descriptor < 0 ? errno : 0;
}

void notifier_close(struct notifier *notifier)
{
    file_close(notifier->descriptor);
    free(notifier->folders.items);
}

struct following {
    struct notifier *notifier;
    struct pool *pool;
    const struct path_set *input;
};

/* An input's folder that is missing will show up in the nearest one above it. */
static void watch_nearest(void *context, const char *folder)
{
    const struct following *following = context;
    struct notifier *notifier = following->notifier;
    const struct path_set *input = following->input;
    const bool is_fixed = strcmp(folder, input->folder) == 0;
    char *nearest = pool_adopt(following->pool, string_duplicate(folder));
    struct watched_folder watched = {.input = input, .path = nearest};
    for (;;) {
        watched.watch = inotify_add_watch(notifier->descriptor, path_or_dot(nearest), EVENTS);
        if (watched.watch >= 0)
            break;
        if (errno == ENOSPC || errno == ENOMEM) {
            notifier->shortage = errno;
            return;
        }
        if (!is_fixed || !*nearest)
            return;
        path_go_up(nearest);
        watched.awaited = input->folder + strlen(nearest);
    }
    ARRAY_PUSH(notifier->folders, watched);
}

/* The folders of a glob are those that its last name is sought in, and all on the way there. */
static void follow_input(struct notifier *notifier, const struct path_set *input, struct pool *pool)
{
    struct following following = {.notifier = notifier, .pool = pool, .input = input};
    const struct pattern_visitor visitor = {
        .folder = watch_nearest, .context = &following, .fences = input->fences};
    char *folders = path_folder(input->glob ? input->glob : "");
    /* The listing tells of a folder that cannot be read. */
    (void)pattern_search(input->folder, folders, &visitor, &(struct error){0});
    free(folders);
}

static int compare_watches(const void *a, const void *b)
{
    return ((const struct watched_folder *)a)->watch - ((const struct watched_folder *)b)->watch;
}

/* The first folder with that watch, or NULL. Several inputs may share one. */
static const struct watched_folder *find_folder(const struct notifier *notifier, int watch)
{
    const struct watched_folder *first = notifier->folders.items;
    if (!first)
        return NULL;
    const struct watched_folder wanted = {.watch = watch};
    const struct watched_folder *found =
        bsearch(&wanted, first, notifier->folders.count, sizeof *first, compare_watches);
    while (found && found > first && found[-1].watch == watch)
        found--;
    return found;
}

void notifier_follow(struct notifier *notifier, struct paths *paths)
{
    if (notifier->descriptor < 0)
        return;
    const struct notifier before = *notifier;
    *notifier = (struct notifier){.descriptor = before.descriptor};
    FOR_EACH(input, paths->inputs.sets)
        follow_input(notifier, input, &paths->pool);
    if (notifier->folders.items)
        qsort(notifier->folders.items, notifier->folders.count, sizeof *notifier->folders.items,
              compare_watches);
    FOR_EACH(folder, before.folders)
        if (!find_folder(notifier, folder->watch))
            inotify_rm_watch(notifier->descriptor, folder->watch);
    free(before.folders.items);
}

/* True if the event is about a folder in which there could be inputs. */
static bool changes_folders(const struct watched_folder *folder, const struct inotify_event *event,
                            const char *path)
{
    const char *glob = folder->input->glob;
    if (event->len == 0)
        return true;
    if (folder->awaited)
        return text_equal(text_of(event->name),
                          text_at(folder->awaited, strcspn(folder->awaited, "/")));
    if (!glob || !strchr(glob, '/'))
        return false;
    const bool names_hidden_folder = *glob == '.' || strstr(glob, "/.");
    if (*event->name == '.' && !names_hidden_folder)
        return false;
    if (event->mask & IN_ISDIR)
        return true;

    /* It may be a link to one. */
    struct stat status;
    return event->mask & ARRIVALS && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_input(const struct watched_folder *folder, const char *path)
{
    const struct path_set *input = folder->input;
    if (folder->awaited)
        return false;
    if (input->glob)
        return pattern_matches_within(input->glob, path + strlen(input->folder), input->fences);
    return strcmp(path, input->shown) == 0;
}

/* False if the event says more than hints can. */
static bool handle(const struct notifier *notifier, const struct inotify_event *event,
                   hint_taker *hint, void *context)
{
    if (event->mask & IN_Q_OVERFLOW)
        return false;
    const struct watched_folder *folder = find_folder(notifier, event->wd);
    if (!folder)
        return true;
    const struct watched_folder *end = notifier->folders.items + notifier->folders.count;
    for (; folder < end && folder->watch == event->wd; folder++) {
        char *path = path_within(folder->path, event->len > 0 ? event->name : "");
        const bool needs_listing = changes_folders(folder, event, path);
        if (!needs_listing && is_input(folder, path))
            hint(context, folder->input, path);
        free(path);
        if (needs_listing)
            return false;
    }
    return true;
}

/* A file that is being written sends a stream of events, and the first says all. */
static bool is_repeat(const struct inotify_event *event, const struct inotify_event *last)
{
    if (!last || event->mask & ARRIVALS || event->len == 0)
        return false;
    return event->wd == last->wd && event->len == last->len && strcmp(event->name, last->name) == 0;
}

static bool handle_all(const struct notifier *notifier, struct text events, hint_taker *hint,
                       void *context)
{
    const struct inotify_event *last = NULL;
    while (events.size > 0) {
        const struct inotify_event *event = (const struct inotify_event *)events.bytes;
        if (!is_repeat(event, last) && !handle(notifier, event, hint, context))
            return false;
        events = text_from(events, sizeof *event + event->len);
        last = event;
    }
    return true;
}

bool notifier_read(struct notifier *notifier, hint_taker *hint, void *context)
{
    bool is_told = true;
    for (int reads = 0; reads < MAX_READS; reads++) {
        _Alignas(struct inotify_event) char events[64 << 10];
        const ssize_t size = read(notifier->descriptor, events, sizeof events);
        if (size <= 0)
            break;
        /* Once a listing is due, the rest are only read away. */
        if (is_told)
            is_told = handle_all(notifier, text_at(events, (size_t)size), hint, context);
    }
    return is_told;
}
