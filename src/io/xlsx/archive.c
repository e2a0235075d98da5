#include "io/xlsx/archive.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"

static void drop_last_name(struct buffer *path)
{
    const char *slash = memrchr(buffer_text(path).bytes, '/', path->size);
    path->size = slash ? (size_t)(slash - path->bytes) : 0;
}

static void add_name(struct buffer *path, struct text name)
{
    if (path->size > 0)
        buffer_add_byte(path, '/');
    for (size_t i = 0; i < name.size; i++)
        buffer_add_byte(path, (char)tolower((unsigned char)name.bytes[i]));
}

char *archive_spell_plainly(const char *name)
{
    struct buffer plain = {0};
    while (*name) {
        const struct text step = {.bytes = name, .size = strcspn(name, "/\\")};
        if (text_equal(step, TEXT("..")))
            drop_last_name(&plain);
        else if (step.size > 0 && !text_equal(step, TEXT(".")))
            add_name(&plain, step);
        name += step.size;
        name += strspn(name, "/\\");
    }
    return buffer_string(&plain);
}

int archive_system_code(const zip_error_t *error)
{
    if (zip_error_system_type(error) != ZIP_ET_SYS)
        return 0;
    /* A damaged archive may ask for a place that no file has. */
    const int code = zip_error_code_system(error);
    return code == EINVAL ? 0 : code;
}

/* `code` is libzip's, and errno is as that left it. */
static bool fail_to_open(int code, struct error *error)
{
    zip_error_t cause;
    zip_error_init_with_code(&cause, code);
    const int system_code = archive_system_code(&cause);
    zip_error_fini(&cause);
    errno = system_code;
    if (system_code != 0)
        return fail_system(error, "cannot read");
    return fail(error, "it is not an .xlsx workbook, or is cut off or damaged; if it is CSV, name "
                       "it .csv, or set input_format: csv");
}

bool archive_open(struct archive *archive, int descriptor, struct error *error)
{
    struct stat status;
    int code = ZIP_ER_READ;
    *archive = (struct archive){0};
    if (fstat(descriptor, &status) == 0) {
        archive->size = (uint64_t)status.st_size;
        errno = 0;
        archive->zip = zip_fdopen(descriptor, 0, &code);
    }
    if (!archive->zip) {
        (void)fail_to_open(code, error);
        close(descriptor);
        return false;
    }
    /* Backwards, so that the first of two that are spelled alike is the one that is kept. */
    COUNT_DOWN(i, (zip_uint64_t)zip_get_num_entries(archive->zip, 0)) {
        const char *name = zip_get_name(archive->zip, i, 0);
        if (!name)
            continue;
        char *plain = archive_spell_plainly(name);
        map_put(&archive->parts, text_of(plain), i);
        free(plain);
    }
    return true;
}

void archive_close(struct archive *archive)
{
    if (archive->zip)
        zip_discard(archive->zip);
    map_clear(&archive->parts);
}

const uint64_t *archive_find(const struct archive *archive, const char *name)
{
    char *plain = archive_spell_plainly(name);
    const uint64_t *index = map_find(&archive->parts, text_of(plain));
    free(plain);
    return index;
}
