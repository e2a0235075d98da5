#include "batch/report.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "table/writer.h"

#define HEADER TEXT("time,input,output,status,rows,bad,wrong,seconds,memo_hits,memo_misses\n")

static void format_row(struct buffer *row, const struct outcome *outcome)
{
    static const char *const statuses[] = {
        [OUTCOME_DONE] = "done",
        [OUTCOME_FAILED] = "failed",
        [OUTCOME_SKIPPED] = "skipped",
        [OUTCOME_PLANNED] = "skipped",
    };
    const struct writer writer = {dialects[0], .escape_formulas = true};
    const struct tally *tally = &outcome->tally;
    const time_t now = time(NULL);
    struct tm utc;
    row->size += strftime(buffer_reserve(row, 32), 32, "%Y-%m-%dT%H:%M:%SZ,", gmtime_r(&now, &utc));
    write_cell(row, &writer, text_of(outcome->input ? outcome->input : ""));
    buffer_add_byte(row, ',');
    write_cell(row, &writer, text_of(outcome->output));
    buffer_format(row, ",%s,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%.3f,%" PRIu64 ",%" PRIu64 "\n",
                  statuses[outcome->status], tally->rows, tally->bad, tally->wrong,
                  outcome->seconds, tally->memo_hits, tally->memo_misses);
}

static bool append(int descriptor, struct text row)
{
    /* The lock lets only one process write the header, and orders appends over NFS. */
    flock(descriptor, LOCK_EX);
    const off_t size = lseek(descriptor, 0, SEEK_END);
    if ((size != 0 || file_write(descriptor, HEADER)) && file_write(descriptor, row))
        return true;
    /* Half a row would spoil the next one too. */
    const int code = errno;
    if (size >= 0 && ftruncate(descriptor, size) != 0)
        errno = code;
    return false;
}

bool report_append(const char *path, const struct outcome *outcome, struct error *error)
{
    char *folder = path_folder(path);
    const bool has_folder = path_make_folders(folder, error);
    free(folder);
    if (!has_folder)
        return false;
    const int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_NOCTTY, 0666);
    if (descriptor < 0)
        return fail_system(error, "cannot write the report");
    struct buffer row = {0};
    format_row(&row, outcome);
    bool written =
        append(descriptor, buffer_text(&row)) || fail_system(error, "cannot write the report");
    if (close(descriptor) != 0 && written)
        written = fail_system(error, "cannot write the report");
    buffer_clear(&row);
    return written;
}
