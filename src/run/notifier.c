#include "run/notifier.h"

#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/path.h"
#include "base/pattern.h"
#include "run/paths.h"

#define EVENTS                                                                                     \
    (IN_CREATE | IN_MOVED_TO | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE |                \
     IN_MOVED_FROM | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR)

void notifier_open(struct notifier *notifier)
{
    *notifier = (struct notifier){.descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
}

void notifier_close(struct notifier *notifier)
{
    if (notifier->descriptor >= 0)
        close(notifier->descriptor);
    free(notifier->watches.items);
}

static bool watch_folder(struct notifier *notifier, const char *folder)
{
    const int watch = inotify_add_watch(notifier->descriptor, path_or_dot(folder), EVENTS);
    if (watch >= 0)
        ARRAY_PUSH(notifier->watches, watch);
    return watch >= 0;
}

/* A folder that is missing will show up in the nearest one above it. */
static void watch_nearest(void *notifier, const char *folder)
{
    char *nearest = string_duplicate(folder);
    for (size_t size; !watch_folder(notifier, nearest) && (size = strlen(nearest)) > 0;) {
        nearest[size - 1] = '\0';
        nearest[path_name(nearest) - nearest] = '\0';
    }
    free(nearest);
}

static int compare_watches(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

void notifier_follow(struct notifier *notifier, const struct job *job)
{
    if (notifier->descriptor < 0)
        return;
    /* What the events say does not matter, so an overflow is one more hint. */
    char events[16384];
    while (read(notifier->descriptor, events, sizeof events) > (ssize_t)sizeof events / 2)
        continue;

    const struct notifier before = *notifier;
    *notifier = (struct notifier){.descriptor = before.descriptor};
    struct paths paths;
    paths_init(&paths, job);
    FOR_EACH(input, paths.inputs.sets)
        pattern_search(input->folder, input->glob && strchr(input->glob, '/') ? input->glob : "",
                       &(struct pattern_visitor){NULL, watch_nearest, notifier},
                       &(struct error){0});
    paths_clear(&paths);

    int *now = notifier->watches.items;
    if (now)
        qsort(now, notifier->watches.count, sizeof *now, compare_watches);
    FOR_EACH(watch, before.watches)
        if (!now || !bsearch(watch, now, notifier->watches.count, sizeof *now, compare_watches))
            inotify_rm_watch(notifier->descriptor, *watch);
    free(before.watches.items);
}
