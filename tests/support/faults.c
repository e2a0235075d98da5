/*
 * Linked into puzzlebatch-faulty, where it stands between the program and the system. A step is a
 * write, fsync, rename or ftruncate of a file; the first is number 1.
 *
 *   FAULT_KILL=N        die of SIGKILL at step N
 *   FAULT_FULL=N        step N finds the disk full
 *   FAULT_FULL_WHILE=F  every step does, while the file F exists
 *   FAULT_PAUSE=F       at step 1, make the file F, and wait until it is gone
 *   FAULT_GROW=F        at each step, add a row to the file F
 *   FAULT_TRACE=F       add each step, and the paths that it is about, to the file F
 *   FAULT_NFS=1         an exclusive lock needs a descriptor that is open for writing
 *   FAULT_COARSE=1      files' times are kept to two seconds, as on FAT
 *   FAULT_CLOCK=N       files' times are N seconds ahead of the clock, as on a share
 *   FAULT_CHMOD=1       a file's mode cannot be set, as on FAT
 *   FAULT_ZIP=F         a workbook's parts cannot be read while the file F exists; open, nor itself
 *   FAULT_STACK=1       a thread's stack has 128 KiB unless more is asked for, as in musl
 *   FAULT_CHILDREN=1    /proc lists no thread's children
 *   FAULT_INOTIFY=absent; full, which has no more watches; or deaf, which loses every event
 */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names */
#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

static bool step_succeeds(const char *call, const char *path);

static bool step_succeeds_on(const char *call, int descriptor)
{
    char link[64], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return step_succeeds(call, readlink(link, path, sizeof path - 1) > 0 ? path : "?");
}

WRAP(int, flock, (int descriptor, int operation))
{
    const bool reads_only = (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY;
    errno = EBADF;
    return getenv("FAULT_NFS") && operation & LOCK_EX && reads_only
               ? -1
               : __real_flock(descriptor, operation);
}

WRAP(ssize_t, write, (int descriptor, const void *bytes, size_t size))
{
    return descriptor <= STDERR_FILENO || size == 0 || step_succeeds_on("write", descriptor)
               ? __real_write(descriptor, bytes, size)
               : -1;
}

WRAP(int, fsync, (int descriptor))
{
    return step_succeeds_on("fsync", descriptor) ? __real_fsync(descriptor) : -1;
}

WRAP(int, rename, (const char *from, const char *to))
{
    char paths[8192];
    snprintf(paths, sizeof paths, "%s %s", from, to);
    return step_succeeds("rename", paths) ? __real_rename(from, to) : -1;
}

WRAP(int, ftruncate, (int descriptor, off_t size))
{
    return step_succeeds_on("ftruncate", descriptor) ? __real_ftruncate(descriptor, size) : -1;
}

static int change_times(int result, struct stat *status)
{
    const char *lead = getenv("FAULT_CLOCK");
    if (result == 0 && lead)
        status->st_ctim.tv_sec += strtol(lead, NULL, 10);
    if (result == 0 && getenv("FAULT_COARSE"))
        status->st_mtim = status->st_ctim =
            (struct timespec){.tv_sec = status->st_ctime / 2 * 2, .tv_nsec = 0};
    return result;
}

WRAP(int, fchmod, (int descriptor, mode_t mode))
{
    errno = EPERM;
    return getenv("FAULT_CHMOD") ? -1 : __real_fchmod(descriptor, mode);
}

WRAP(int, stat, (const char *path, struct stat *status))
{
    return change_times(__real_stat(path, status), status);
}

WRAP(int, fstat, (int descriptor, struct stat *status))
{
    return change_times(__real_fstat(descriptor, status), status);
}

static bool inotify_is(const char *fault)
{
    const char *setting = getenv("FAULT_INOTIFY");
    return setting && strcmp(setting, fault) == 0;
}

WRAP(int, inotify_init1, (int flags))
{
    return inotify_is("absent") ? -1 : __real_inotify_init1(flags);
}

WRAP(int, inotify_add_watch, (int descriptor, const char *path, unsigned events))
{
    errno = ENOSPC;
    return inotify_is("full")   ? -1
           : inotify_is("deaf") ? 1
                                : __real_inotify_add_watch(descriptor, path, events);
}

WRAP(zip_t *, zip_fdopen, (int descriptor, int flags, int *code))
{
    const char *fault = getenv("FAULT_ZIP");
    if (!fault || strcmp(fault, "open") != 0)
        return __real_zip_fdopen(descriptor, flags, code);
    *code = ZIP_ER_READ;
    errno = EIO;
    return NULL;
}

WRAP(zip_int64_t, zip_fread, (zip_file_t * file, void *bytes, zip_uint64_t size))
{
    const char *fault = getenv("FAULT_ZIP");
    if (!fault || access(fault, F_OK) != 0)
        return __real_zip_fread(file, bytes, size);
    zip_error_set(zip_file_get_error(file), ZIP_ER_READ, EIO);
    return -1;
}

WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *attributes, void *(*work)(void *), void *context))
{
    if (attributes || !getenv("FAULT_STACK"))
        return __real_pthread_create(thread, attributes, work, context);
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 128 << 10);
    return __real_pthread_create(thread, &small, work, context);
}

WRAP(FILE *, fopen, (const char *path, const char *mode))
{
    errno = ENOENT;
    return getenv("FAULT_CHILDREN") && strstr(path, "/children") ? NULL : __real_fopen(path, mode);
}

static bool is_set_to(const char *variable, long step)
{
    const char *setting = getenv(variable);
    return setting && strtol(setting, NULL, 10) == step;
}

static bool step_succeeds(const char *call, const char *path)
{
    const char *trace_path = getenv("FAULT_TRACE");
    FILE *trace = trace_path ? fopen(trace_path, "ae") : NULL;
    if (trace) {
        fprintf(trace, "%s %s\n", call, path);
        fclose(trace);
    }
    static _Atomic long steps;
    const long step = ++steps;
    const char *pause = getenv("FAULT_PAUSE"), *grow = getenv("FAULT_GROW"),
               *full = getenv("FAULT_FULL_WHILE");
    if (is_set_to("FAULT_KILL", step))
        raise(SIGKILL);
    if (pause && step == 1) {
        close(creat(pause, 0666));
        while (access(pause, F_OK) == 0)
            usleep(2000);
    }
    if (grow) {
        const int file = open(grow, O_WRONLY | O_APPEND);
        __real_write(file, "1\n", 2);
        close(file);
    }
    const bool is_full = is_set_to("FAULT_FULL", step) || (full && access(full, F_OK) == 0);
    errno = ENOSPC;
    return !is_full;
}

/* NOLINTEND(bugprone-reserved-identifier) */
