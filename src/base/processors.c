#include "base/processors.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

enum { STACK_SIZE = 1 << 20, MAX_FILE_SIZE = 16 << 10 };

/* The file has "max PERIOD" or "QUOTA PERIOD". */
static size_t read_quota(const char *root, struct text group)
{
    char *path = string_format("%s%.*s/cpu.max", root, TEXT_FORMAT(group));
    struct buffer contents = {0};
    size_t count = SIZE_MAX;
    if (file_read_small(path, MAX_FILE_SIZE, &contents)) {
        char *rest;
        const size_t quota = strtoul(buffer_string(&contents), &rest, 10);
        const size_t period = strtoul(rest, NULL, 10);
        if (quota > 0 && period > 0)
            count = (quota - 1) / period + 1;
    }
    buffer_clear(&contents);
    free(path);
    return count;
}

size_t processors_of_cgroup(const char *root, const char *group)
{
    struct text rest = text_of(group);
    size_t least = read_quota(root, rest);
    while (text_has(rest, '/')) {
        rest = text_between(rest.bytes, memrchr(rest.bytes, '/', rest.size));
        const size_t count = read_quota(root, rest);
        least = MIN(least, count);
    }
    return least;
}

static size_t count_by_quota(void)
{
    struct buffer groups = {0};
    size_t count = SIZE_MAX;
    (void)file_read_small("/proc/self/cgroup", MAX_FILE_SIZE, &groups); /* then there is no quota */
    for (struct text rest = buffer_text(&groups); rest.size > 0;) {
        struct text line = text_take_line(&rest);
        if (!text_take(&line, TEXT("0::")))
            continue;
        char *group = text_duplicate(line);
        count = processors_of_cgroup("/sys/fs/cgroup", group);
        free(group);
    }
    buffer_clear(&groups);
    return count;
}

size_t processors_count(void)
{
    cpu_set_t allowed;
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
    if (count <= 1)
        return 1;
    const size_t quota = count_by_quota();
    return MIN((size_t)count, quota);
}

bool thread_start(pthread_t *thread, void *(*work)(void *context), void *context)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    const bool has_started = pthread_create(thread, &attributes, work, context) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

bool thread_start_without_signals(pthread_t *thread, void *(*work)(void *context), void *context)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const bool has_started = thread_start(thread, work, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started;
}
