#include "run/report.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/links.h"
#include "base/path.h"
#include "io/csv/writer.h"

#define HEADER "time,input,output,status,rows,bad,wrong,seconds,memo_hits,memo_misses"

/* A spreadsheet may have saved it since, with a byte-order mark or quotes. */
static bool begins_like_report(int descriptor)
{
    char start[2 * sizeof HEADER];
    const ssize_t size = read(descriptor, start, sizeof start);
    if (size <= 0)
        return true;
    size_t kept = 0;
    for (ssize_t i = 0; i < size; i++)
        if (start[i] != '"')
            start[kept++] = start[i];
    struct text text = text_at(start, kept);
    text_take(&text, TEXT("\xEF\xBB\xBF"));
    return text_starts_with(text, TEXT(HEADER));
}

bool report_check(const char *path, struct error *error)
{
    if (strpbrk(path, "\r\n"))
        return fail(error, "the path of the report holds a line end");
    struct stat status;
    if (!links_check(path, &status, error))
        return false;
    if (!S_ISREG(status.st_mode) || file_descriptor_named(path) != NO_DESCRIPTOR)
        return true;
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    const bool may_be_report = descriptor == NO_DESCRIPTOR || begins_like_report(descriptor);
    file_close(descriptor);
    if (!may_be_report)
        return fail(error, "--report would add rows to %.400s, which is no report", path);
    return true;
}

void report_add_text(struct buffer *row, const char *text)
{
    struct buffer printable = {0};
    buffer_add_printable(&printable, text_of(text ? text : ""));
    csv_add_cell(row, &(struct write_settings){.escape_formulas = true}, buffer_text(&printable));
    buffer_clear(&printable);
}

static void format_row(struct buffer *row, const struct outcome *outcome)
{
    static const char *const statuses[] = {
        [OUTCOME_DONE] = "done",
        [OUTCOME_FAILED] = "failed",
        [OUTCOME_SKIPPED] = "skipped",
        [OUTCOME_PLANNED] = "skipped",
    };
    const struct tally *tally = &outcome->tally;
    const time_t now = time(NULL);
    struct tm utc;
    row->size += strftime(buffer_reserve(row, 32), 32, "%Y-%m-%dT%H:%M:%SZ,", gmtime_r(&now, &utc));
    report_add_text(row, outcome->input);
    buffer_add_byte(row, ',');
    report_add_text(row, outcome->output);
    buffer_format(row, ",%s,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%.3f,%" PRIu64 ",%" PRIu64 "\n",
                  statuses[outcome->status], tally->rows, tally->bad, tally->wrong,
                  outcome->seconds, tally->memo_hits, tally->memo_misses);
}

static bool append(struct report *report, int descriptor, const struct outcome *outcome)
{
    /* The lock lets only one process write the header, and orders appends over NFS. */
    flock(descriptor, LOCK_EX);
    struct stat before;
    const bool is_file = fstat(descriptor, &before) == 0 && S_ISREG(before.st_mode);
    struct buffer text = {0};
    const bool needs_header = is_file ? before.st_size == 0 : !report->begun;
    if (needs_header)
        buffer_add_string(&text, HEADER "\n");
    format_row(&text, outcome);
    report->begun = true;

    const bool written = file_write(descriptor, buffer_text(&text));
    const int code = errno;
    /* Half a row would spoil the next one too. */
    if (!written && is_file && ftruncate(descriptor, before.st_size) != 0)
        errno = code;
    flock(descriptor, LOCK_UN);
    buffer_clear(&text);
    return written;
}

static int open_report(const char *path)
{
    const int inherited = file_descriptor_named(path);
    if (inherited != NO_DESCRIPTOR)
        return fcntl(inherited, F_DUPFD_CLOEXEC, 0);
    return open(path, O_WRONLY | O_APPEND | O_CREAT | O_NOCTTY | O_CLOEXEC, 0666);
}

bool report_append(struct report *report, const struct outcome *outcome, struct error *error)
{
    if (!report_check(report->path, error) || !path_make_folders_for(report->path, error))
        return false;
    const int descriptor = open_report(report->path);
    if (descriptor == NO_DESCRIPTOR)
        return fail_system(error, "cannot write the report");
    const bool is_written = append(report, descriptor, outcome);
    const bool is_closed = close(descriptor) == 0;
    if (!is_written || !is_closed)
        return fail_system(error, "cannot write the report");
    return true;
}
