#include "io/stream/sink.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "io/stream/gzip.h"

enum { COPY_SIZE = 64 << 10 };
static bool fail_to_write(const struct sink *sink, struct error *error)
{
    return fail_system(error, "cannot write %s",
                       path_is_standard(sink->name) ? "standard output" : sink->name);
}

void sink_open(struct sink *sink, const char *name, int descriptor)
{
    *sink =
        (struct sink){.name = name, .descriptor = descriptor, .is_terminal = isatty(descriptor)};
    if (path_is_gzip(name))
        sink->gzip = gzip_open(descriptor);
}

bool sink_open_spool(struct sink *sink, struct error *error)
{
    char *path = string_format("%s/puzzlebatch-XXXXXX", path_temporary_folder());
    *sink = (struct sink){.name = "a temporary file", .descriptor = mkostemp(path, O_CLOEXEC)};
    const bool opened = sink->descriptor != NO_DESCRIPTOR;
    if (opened)
        unlink(path);
    else
        error_set_system(error, "cannot make a temporary file in %s", path_temporary_folder());
    free(path);
    return opened;
}

bool sink_copy(struct sink *sink, int descriptor, struct error *error)
{
    off_t offset = 0;
    for (;;) {
        char piece[COPY_SIZE];
        const ssize_t size = pread(descriptor, piece, sizeof piece, offset);
        if (size < 0)
            return fail_system(error, "cannot read a temporary file");
        if (size == 0)
            return true;
        if (!sink_write(sink, text_at(piece, (size_t)size), error))
            return false;
        offset += size;
    }
}

static bool write_to_terminal(int descriptor, struct text text)
{
    struct buffer harmless = {0};
    buffer_add_harmless(&harmless, text);
    const bool is_written = file_write(descriptor, buffer_text(&harmless));
    buffer_clear(&harmless);
    return is_written;
}

static bool write_text(const struct sink *sink, struct text text)
{
    if (sink->gzip)
        return gzip_write(sink->gzip, text);
    if (sink->is_terminal)
        return write_to_terminal(sink->descriptor, text);
    return file_write(sink->descriptor, text);
}

bool sink_write(struct sink *sink, struct text text, struct error *error)
{
    if (!write_text(sink, text))
        return fail_to_write(sink, error);
    return true;
}

bool sink_close(struct sink *sink, struct error *error)
{
    if (!sink->gzip)
        return true;
    const bool is_written = gzip_close(sink->gzip);
    sink->gzip = NULL;
    if (!is_written)
        return fail_to_write(sink, error);
    return true;
}
