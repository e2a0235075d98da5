#include "tester/descendants.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/unicode.h"

/* The fields of a stat file, as proc(5) numbers them. */
enum {
    STATE_FIELD = 3,
    PARENT_FIELD = 4,
    USER_TIME_FIELD = 14,
    SYSTEM_TIME_FIELD = 15,
    CHILDREN_USER_TIME_FIELD = 16,
    CHILDREN_SYSTEM_TIME_FIELD = 17,
    RESIDENT_PAGES_FIELD = 24,
};
enum { MAX_PATH = 80, MAX_STATUS = 1024 };

struct processes {
    ARRAY(pid_t) list;
};

static FILE *open_thread_file(pid_t process, pid_t thread, const char *name)
{
    char path[MAX_PATH];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", process, thread, name);
    return fopen(path, "re");
}

struct status {
    struct usage usage;
    pid_t parent;
};

/* Closes the stat file, which is NULL if its process has gone. */
static struct status read_status(FILE *file)
{
    struct status status = {0};
    if (!file)
        return status;
    char line[MAX_STATUS];
    const size_t size = fread(line, 1, sizeof line - 1, file);
    line[size] = '\0';
    fclose(file);

    /* The command's name comes before the state, in brackets, and may hold anything. */
    const char *name_end = strrchr(line, ')');
    if (!name_end)
        return status;
    struct text rest = text_trim(text_of(name_end + 1));
    status.usage.is_runnable = text_starts_with(rest, TEXT("R"));
    uint64_t fields[RESIDENT_PAGES_FIELD + 1];
    for (int number = STATE_FIELD; number <= RESIDENT_PAGES_FIELD; number++)
        fields[number] = strtoull(text_take_until(&rest, ' ').bytes, NULL, 10);

    const uint64_t user_ticks = fields[USER_TIME_FIELD] + fields[CHILDREN_USER_TIME_FIELD];
    const uint64_t system_ticks = fields[SYSTEM_TIME_FIELD] + fields[CHILDREN_SYSTEM_TIME_FIELD];
    const double ticks_per_second = (double)sysconf(_SC_CLK_TCK);
    status.parent = (pid_t)fields[PARENT_FIELD];
    status.usage.seconds = (double)(user_ticks + system_ticks) / ticks_per_second;
    status.usage.user_seconds = (double)user_ticks / ticks_per_second;
    status.usage.memory = fields[RESIDENT_PAGES_FIELD] * (uint64_t)getpagesize();
    return status;
}

/* 0 after the last of a folder of /proc. */
static pid_t next_id(DIR *folder)
{
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (is_digit(entry->d_name[0]))
            return (pid_t)strtol(entry->d_name, NULL, 10);
    return 0;
}

/* It reads the status of every process there is. */
static void search_for_children(struct processes *found, pid_t parent)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return;
    for (pid_t process = next_id(processes); process != 0; process = next_id(processes))
        if (read_status(open_thread_file(process, process, "stat")).parent == parent)
            ARRAY_PUSH(found->list, process);
    closedir(processes);
}

/* A kernel lists a thread's children only if it was built with CONFIG_PROC_CHILDREN. */
static void add_children(struct processes *found, pid_t process, pid_t thread)
{
    FILE *file = open_thread_file(process, thread, "children");
    if (!file) {
        if (thread == process)
            search_for_children(found, process);
        return;
    }
    char *word = NULL;
    size_t capacity = 0;
    while (getdelim(&word, &capacity, ' ', file) > 1)
        ARRAY_PUSH(found->list, (pid_t)strtol(word, NULL, 10));
    free(word);
    fclose(file);
}

/* A process's own file has the time of all its threads, and of the children that it has reaped. */
static void visit(pid_t process, struct usage *usage, struct processes *found)
{
    char path[MAX_PATH];
    snprintf(path, sizeof path, "/proc/%d/stat", process);
    const struct usage own = read_status(fopen(path, "re")).usage;
    usage->seconds += own.seconds;
    usage->user_seconds += own.user_seconds;
    usage->memory += own.memory;

    snprintf(path, sizeof path, "/proc/%d/task", process);
    DIR *threads = opendir(path);
    if (!threads)
        return;
    for (pid_t thread = next_id(threads); thread != 0; thread = next_id(threads)) {
        if (read_status(open_thread_file(process, thread, "stat")).usage.is_runnable)
            usage->is_runnable = true;
        add_children(found, process, thread);
    }
    closedir(threads);
}

static bool is_repeated(const struct processes *found, size_t index)
{
    for (size_t earlier = 0; earlier < index; earlier++)
        if (found->list.items[earlier] == found->list.items[index])
            return true;
    return false;
}

/* Its resident bytes, with each page divided among those who share it. The kernel walks them all.
 */
static uint64_t read_proportional_size(pid_t process)
{
    FILE *file = open_thread_file(process, process, "smaps_rollup");
    if (!file)
        return 0;
    uint64_t kibibytes = 0;
    char line[MAX_STATUS];
    while (fgets(line, sizeof line, file)) {
        struct text rest = text_of(line);
        if (text_take(&rest, TEXT("Pss:")))
            kibibytes = strtoull(rest.bytes, NULL, 10);
    }
    fclose(file);
    return kibibytes << 10;
}

static uint64_t count_pages_once(const struct processes *found)
{
    uint64_t memory = 0;
    for (size_t i = 0; i < found->list.count; i++)
        if (!is_repeated(found, i))
            memory += read_proportional_size(found->list.items[i]);
    return memory;
}

/* Parents come first, since a child's time passes to its parent when it is reaped. */
struct usage descendants_measure(uint64_t memory_limit)
{
    struct usage usage = {0};
    uint64_t largest = 0;
    struct processes found = {0};
    add_children(&found, getpid(), getpid());
    for (size_t i = 0; i < found.list.count; i++) {
        /* A child moves to another thread's list when its own thread ends. */
        if (is_repeated(&found, i))
            continue;
        const uint64_t before = usage.memory;
        visit(found.list.items[i], &usage, &found);
        largest = MAX(largest, usage.memory - before);
    }
    if (usage.memory > memory_limit && largest <= memory_limit)
        usage.memory = count_pages_once(&found);
    free(found.list.items);
    return usage;
}

/* False if there are none. */
static bool kill_children(void)
{
    struct processes children = {0};
    add_children(&children, getpid(), getpid());
    FOR_EACH(child, children.list)
        kill(*child, SIGKILL);
    free(children.list.items);
    return children.list.count > 0;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

struct usage descendants_end(void)
{
    /* The others become children as their parents end, if this process is a subreaper. */
    while (kill_children())
        if (wait(NULL) <= 0)
            break;
    struct rusage ended = {0};
    getrusage(RUSAGE_CHILDREN, &ended);
    return (struct usage){.seconds = seconds_of(ended.ru_utime) + seconds_of(ended.ru_stime),
                          .memory = (uint64_t)ended.ru_maxrss << 10};
}
