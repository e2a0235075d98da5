#include "watch/notifier.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "config.h"
#include "job/routes.h"

#ifdef HAVE_SYS_INOTIFY_H
#include <sys/inotify.h>

#define EVENTS                                                                                     \
    (IN_CREATE | IN_MOVED_TO | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE |                \
     IN_MOVED_FROM | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR)
#else
#define inotify_init1(flags) (-1)
#define inotify_add_watch(descriptor, path, events) ((void)(path), -1)
#define inotify_rm_watch(descriptor, watch) ((void)0)
#endif

void notifier_open(struct notifier *notifier)
{
    *notifier = (struct notifier){.descriptor = inotify_init1(IN_NONBLOCK)};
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
static void watch_nearest(struct notifier *notifier, const char *folder)
{
    char *nearest = string_duplicate(folder);
    for (size_t size; !watch_folder(notifier, nearest) && (size = strlen(nearest)) > 0;) {
        nearest[size - 1] = '\0';
        nearest[path_name(nearest) - nearest] = '\0';
    }
    free(nearest);
}

/* For a glob with wildcards in its folders: each folder that they match, at each level. */
static void watch_matching_folders(struct notifier *notifier, const struct route *route)
{
    const char *slash = route->glob + strlen(route->input_folder);
    while ((slash = strchr(slash, '/'))) {
        char *pattern = text_duplicate((struct text){route->glob, (size_t)(++slash - route->glob)});
        glob_t folders;
        glob(pattern, GLOB_NOSORT, NULL, &folders);
        for (size_t i = 0; i < folders.gl_pathc; i++)
            watch_folder(notifier, folders.gl_pathv[i]);
        globfree(&folders);
        free(pattern);
    }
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
    struct routes routes;
    routes_init(&routes, job);
    for (const struct route *route = routes.of_task; route < routes.of_task + job->task_count;
         route++) {
        if (route->input)
            watch_nearest(notifier, route->input_folder);
        if (route->glob)
            watch_matching_folders(notifier, route);
    }
    routes_clear(&routes);

    int *now = notifier->watches.items;
    if (now)
        qsort(now, notifier->watches.count, sizeof *now, compare_watches);
    FOR_EACH(watch, before.watches)
        if (!now || !bsearch(watch, now, notifier->watches.count, sizeof *now, compare_watches))
            inotify_rm_watch(notifier->descriptor, *watch);
    free(before.watches.items);
}
