#include "io/stream/input.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "io/stream/gunzip.h"
#include "io/stream/sink.h"

enum { READ_SIZE = 256 << 10, MAX_SPOOLED_SIZE = 1 << 30, MAX_SPOOLED_EXPANSION = 100 };

#define NO_DECODER ((iconv_t)-1) /* NOLINT(performance-no-int-to-ptr): POSIX defines it so */

struct input {
    struct gunzip file;
    off_t file_size; /* 0 if unknown */

    const char *encoding;
    iconv_t decoder;
    struct buffer undecoded;
    uint64_t decoded_size;

    struct buffer window;
    size_t start;
    uint64_t consumed;
    bool is_text;
};

bool input_knows_encoding(const char *encoding)
{
    iconv_t decoder = iconv_open("UTF-8", encoding);
    if (decoder == NO_DECODER)
        return false;
    iconv_close(decoder);
    return true;
}

static bool decode(struct input *input, struct error *error)
{
    char *from = input->undecoded.bytes;
    size_t left = input->undecoded.size;
    bool stuck;
    do {
        size_t room = 2 * left + 16;
        char *to = buffer_reserve(&input->window, room);
        stuck = iconv(input->decoder, &from, &left, &to, &room) == (size_t)-1;
        /* Some decoders hold a letter back, in case an accent follows. */
        if (!stuck && input->file.ended)
            stuck = iconv(input->decoder, NULL, NULL, &to, &room) == (size_t)-1;
        buffer_end_at(&input->window, to);
    } while (stuck && errno == E2BIG);

    input->decoded_size += input->undecoded.size - left;
    if (stuck && (errno != EINVAL || input->file.ended))
        return fail(error, "byte %" PRIu64 " is not valid %s; check encoding",
                    input->decoded_size + 1, input->encoding);
    memmove(input->undecoded.bytes, from, left);
    input->undecoded.size = left;
    return true;
}

/* Windows ends the text files that `copy a+b` joins with Ctrl-Z. */
static void drop_end_mark(struct input *input)
{
    if (input->is_text && input_ended(input) && text_ends_with(input_pending(input), TEXT("\x1a")))
        input->window.size--;
}

static bool read_and_decode(struct input *input, size_t size, struct error *error)
{
    if (input->decoder == NO_DECODER)
        return gunzip_read(&input->file, &input->window, size, error);
    return gunzip_read(&input->file, &input->undecoded, size, error) && decode(input, error);
}

bool input_read_more(struct input *input, struct error *error)
{
    const struct text pending = input_pending(input);
    if (input->start > 0)
        memmove(input->window.bytes, pending.bytes, pending.size);
    input->window.size = pending.size;
    input->start = 0;

    if (!read_and_decode(input, MAX(pending.size, READ_SIZE), error))
        return false;
    drop_end_mark(input);
    return true;
}

/* True while what has come could still turn out to be a byte order mark. */
static bool may_begin_mark(const struct input *input)
{
    const struct text pending = input_pending(input);
    return !input_ended(input) && pending.size < BYTE_ORDER_MARK.size &&
           text_starts_with(BYTE_ORDER_MARK, pending);
}

static bool read_start(struct input *input, struct error *error)
{
    while (may_begin_mark(input))
        if (!input_read_more(input, error))
            return false;
    return true;
}

struct input *input_open(int descriptor, struct error *error)
{
    struct input *input = memory_zeroed(1, sizeof *input);
    input->decoder = NO_DECODER;
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        input->file_size = status.st_size;
    if (gunzip_open(&input->file, descriptor, error) && read_start(input, error))
        return input;
    input_close(input);
    return NULL;
}

struct input *input_of_text(struct text text)
{
    struct input *input = memory_zeroed(1, sizeof *input);
    input->decoder = NO_DECODER;
    input->file.ended = true;
    buffer_add(&input->window, text);
    return input;
}

bool input_decode(struct input *input, const char *encoding, struct error *error)
{
    if (encoding) {
        input->encoding =
            text_starts_with(input_pending(input), BYTE_ORDER_MARK) ? "UTF-8" : encoding;
        input->decoder = iconv_open("UTF-8", input->encoding);
        if (input->decoder == NO_DECODER)
            return fail_system(error, "cannot read %s", encoding);
        buffer_add(&input->undecoded, input_pending(input));
        input->window.size = 0;
        if (!decode(input, error) || !read_start(input, error))
            return false;
    }
    if (text_starts_with(input_pending(input), BYTE_ORDER_MARK))
        input_consume(input, BYTE_ORDER_MARK.size);
    input->is_text = true;
    drop_end_mark(input);
    return true;
}

static bool spool(struct input *input, struct sink *copy, struct error *error)
{
    for (;;) {
        const struct text pending = input_pending(input);
        input_consume(input, pending.size);
        /* A workbook is packed already, so this is no size that a real one unpacks to. */
        if (input->consumed > MAX_SPOOLED_SIZE ||
            input->consumed > MAX_SPOOLED_EXPANSION * input->file.offset + READ_SIZE * 64UL)
            return fail(error, "it unpacks past the limit of 1 GiB, or of 100 times its size");
        if (!sink_write(copy, pending, error))
            return false;
        if (input_ended(input))
            return true;
        if (!input_read_more(input, error))
            return false;
    }
}

int input_as_file(struct input *input, struct error *error)
{
    if (input->file_size > 0 && !input->file.inflater) {
        const int copy = fcntl(input->file.descriptor, F_DUPFD_CLOEXEC, 0);
        if (copy < 0)
            error_set_system(error, "cannot read");
        return copy;
    }
    struct sink copy;
    if (!sink_open_spool(&copy, error))
        return NO_DESCRIPTOR;
    if (!spool(input, &copy, error)) {
        close(copy.descriptor);
        return NO_DESCRIPTOR;
    }
    return copy.descriptor;
}

void input_abandon_on(struct input *input, const atomic_bool *flag)
{
    input->file.abandoned = flag;
}

void input_close(struct input *input)
{
    if (!input)
        return;
    gunzip_close(&input->file);
    if (input->decoder != NO_DECODER)
        iconv_close(input->decoder);
    buffer_clear(&input->undecoded);
    buffer_clear(&input->window);
    free(input);
}

struct text input_pending(const struct input *input)
{
    return text_from(buffer_text(&input->window), input->start);
}

void input_consume(struct input *input, size_t size)
{
    input->start += size;
    input->consumed += size;
}

bool input_ended(const struct input *input)
{
    return input->file.ended;
}

double input_progress(const struct input *input)
{
    if (input->file_size == 0 || input->consumed == 0)
        return UNKNOWN_PROGRESS;
    const double read =
        (double)(input->file.offset - input->file.unused.size) / (double)input->file_size;
    return read * (double)input->consumed / (double)(input->consumed + input_pending(input).size);
}
