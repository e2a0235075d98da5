#include "run/ageing.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "store/state.h"

#define SECONDS_BETWEEN_READINGS 60.0

/* How far apart a file system's stamps may lie: on FAT, and where they have nanoseconds. */
#define COARSE_TICK_SECONDS 2.0
#define FINE_TICK_SECONDS 0.02

void file_clocks_clear(struct file_clocks *clocks)
{
    free(clocks->list.items);
    *clocks = (struct file_clocks){0};
}

/* NFS has no files without a name. */
static int open_scratch_file(const char *folder)
{
    int file = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0600);
    if (file != NO_DESCRIPTOR)
        return file;
    char *path = path_within(folder, NEWBORN_PREFIX "clock" TEMPORARY_SUFFIX);
    unlink(path);
    file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    unlink(path);
    free(path);
    return file;
}

static bool read_clock_near(struct file_clock *clock, const char *path)
{
    char *folder = path_nearest_folder(path);
    struct stat status;
    const bool is_on_device = stat(folder, &status) == 0 && status.st_dev == clock->device;
    const int file = is_on_device ? open_scratch_file(folder) : NO_DESCRIPTOR;
    const bool is_read = file != NO_DESCRIPTOR && fstat(file, &status) == 0;
    if (is_read)
        clock->lead = seconds_of(status.st_ctim) - clock_read(CLOCK_REALTIME);
    file_close(file);
    free(folder);
    return is_read;
}

static struct file_clock *find_clock(struct file_clocks *clocks, dev_t device)
{
    FOR_EACH(clock, clocks->list)
        if (clock->device == device)
            return clock;
    ARRAY_PUSH(clocks->list, (struct file_clock){.device = device, .read_at = -INFINITY});
    return ARRAY_LAST(clocks->list);
}

static double age_by_our_clock(const struct stat *status)
{
    return clock_read(CLOCK_REALTIME) - seconds_of(status->st_ctim);
}

double age_of(struct file_clocks *clocks, const char *path, const struct stat *status,
              const char *result)
{
    struct file_clock *clock = find_clock(clocks, status->st_dev);
    if (clock_steady() - clock->read_at > SECONDS_BETWEEN_READINGS) {
        if (!read_clock_near(clock, path))
            read_clock_near(clock, result);
        clock->read_at = clock_steady();
    }
    /* Even where it cannot be read, the clock has come as far as any date that it gave. */
    const double age = age_by_our_clock(status);
    clock->lead = fmax(clock->lead, -age);
    return age + clock->lead;
}

/*
 * A second write within one tick of the file system's clock would leave the version as it is. Files
 * are stamped by the coarse clock, which lags, so that is the one to wait for. A stamp in the
 * future is not waited for.
 */
void outlast_clock_tick(const struct stat *status)
{
    const bool has_nanoseconds = status->st_ctim.tv_nsec != 0;
    const double tick = has_nanoseconds ? FINE_TICK_SECONDS : COARSE_TICK_SECONDS;
    const double next_stamp = seconds_of(status->st_ctim) + tick;
    const struct timespec pause = timespec_of(0.005);
    while (age_by_our_clock(status) >= 0 && clock_read(CLOCK_REALTIME_COARSE) < next_stamp)
        nanosleep(&pause, NULL);
}
