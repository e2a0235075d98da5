#include "store/record.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/packing.h"

#define FORMAT_LINE "format 1\n"

enum { MAX_RECORD_SIZE = 8 << 10 };

static void pack_record(struct buffer *out, const struct record *record)
{
    struct buffer body = {0};
    pack_count(&body, record->recipe.settings);
    pack_count(&body, record->recipe.input_version);
    pack_sized(&body, record->input);
    pack_count(&body, record->bad);
    pack_count(&body, record->wrong);
    pack_count(&body, record->line);
    pack_sized(&body, record->reason);

    buffer_add_string(out, FORMAT_LINE);
    pack_count(out, text_hash(buffer_text(&body)));
    buffer_add(out, buffer_text(&body));
    buffer_clear(&body);
}

static bool unpack_record(struct text packed, struct record *record)
{
    if (!text_take(&packed, TEXT(FORMAT_LINE)))
        return false;
    const uint64_t checksum = unpack_count(&packed);
    if (checksum != text_hash(packed))
        return false;
    record->recipe.settings = unpack_count(&packed);
    record->recipe.input_version = unpack_count(&packed);
    record->input = unpack_sized(&packed);
    record->bad = unpack_count(&packed);
    record->wrong = unpack_count(&packed);
    record->line = unpack_count(&packed);
    record->reason = unpack_sized(&packed);
    return true;
}

static bool read_whole(const char *path, struct buffer *contents)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return false;
    errno = EBADMSG;
    return S_ISREG(status.st_mode) && file_read_small(path, MAX_RECORD_SIZE, contents);
}

void record_write(const char *path, const struct record *record, const struct audience *audience)
{
    unlink(path);
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    const int file = open(path, flags, audience_first_mode(audience));
    if (file == NO_DESCRIPTOR)
        return;
    audience_admit(audience, file);
    struct buffer packed = {0};
    pack_record(&packed, record);
    if (!file_write(file, buffer_text(&packed)))
        unlink(path);
    close(file);
    buffer_clear(&packed);
}

bool record_read(const char *path, struct record *record, struct buffer *room)
{
    if (!read_whole(path, room))
        return false;
    errno = EBADMSG;
    return unpack_record(buffer_text(room), record);
}
