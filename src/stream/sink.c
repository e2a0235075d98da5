#include "stream/sink.h"

#include <fcntl.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"

/*
 * zlib gathers pieces that are smaller than its buffer, and so compresses the same chunks wherever
 * our blocks happen to end.
 */
enum { GZIP_BUFFER_SIZE = 128 << 10, GZIP_PIECE_SIZE = 16 << 10 };

static bool fail_to_write(const struct sink *sink, struct error *error)
{
    return fail_system(error, "cannot write %s",
                       path_is_standard(sink->name) ? "standard output" : sink->name);
}

bool sink_open(struct sink *sink, const char *name, int descriptor, struct error *error)
{
    *sink = (struct sink){name, descriptor};
    if (!text_ends_with(text_of(name), TEXT(".gz")))
        return true;
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        return fail_to_write(sink, error);
    /* On results, the default level takes over three times as long to save a twentieth. */
    sink->gzip = memory_require(gzdopen(copy, "wb4"));
    gzbuffer(sink->gzip, GZIP_BUFFER_SIZE);
    return true;
}

bool sink_write(struct sink *sink, struct text text, struct error *error)
{
    if (!sink->gzip)
        return file_write(sink->descriptor, text) || fail_to_write(sink, error);
    for (size_t piece; (piece = LESSER(text.size, GZIP_PIECE_SIZE)) > 0;
         text = text_from(text, piece))
        if (gzwrite(sink->gzip, text.bytes, (unsigned)piece) == 0)
            return fail_to_write(sink, error);
    return true;
}

bool sink_close(struct sink *sink, struct error *error)
{
    const bool closed = !sink->gzip || gzclose_w(sink->gzip) == Z_OK;
    sink->gzip = NULL;
    return closed || fail_to_write(sink, error);
}
