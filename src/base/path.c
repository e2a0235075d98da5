#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"

enum { MAX_LINKS = 40 };

const char *path_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(const char *path)
{
    return text_duplicate(text_at(path, (size_t)(path_name(path) - path)));
}

void path_go_up(char *folder)
{
    folder[strlen(folder) - 1] = '\0';
    const size_t size = (size_t)(path_name(folder) - folder);
    folder[size] = '\0';
}

char *path_within(const char *folder, const char *path)
{
    return string_format("%s%s", *path == '/' ? "" : folder, path);
}

bool path_is_gzip(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".gz") == 0;
}

static struct text name_without_gz(const char *path)
{
    struct text name = text_of(path_name(path));
    if (path_is_gzip(path))
        name.size -= strlen(".gz");
    return name;
}

struct text path_stem(const char *path)
{
    const struct text name = name_without_gz(path);
    const char *dot = memrchr(name.bytes, '.', name.size);
    const bool has_extension = dot && dot != name.bytes;
    return has_extension ? text_between(name.bytes, dot) : name;
}

struct text path_extension(const char *path)
{
    struct text rest = text_from(name_without_gz(path), path_stem(path).size);
    text_take(&rest, TEXT("."));
    return rest;
}

bool path_has_extension(const char *path, const char *extension)
{
    const struct text name = name_without_gz(path);
    const size_t size = strlen(extension);
    return name.size >= size && strncasecmp(name.bytes + name.size - size, extension, size) == 0;
}

/* Resolves the folder in `path` if it exists, and ends it with a slash. */
static void resolve(struct buffer *path)
{
    char resolved[PATH_MAX];
    if (realpath(buffer_string(path), resolved)) {
        path->size = 0;
        buffer_add_string(path, resolved);
    }
    if (!text_ends_with(buffer_text(path), TEXT("/")))
        buffer_add_byte(path, '/');
}

/* The path ends in a slash, before and after. The root stays. */
static void drop_last_folder(struct buffer *path)
{
    if (path->size > 1)
        path->size--;
    while (path->size > 1 && path->bytes[path->size - 1] != '/')
        path->size--;
}

char *path_canonical_folder(const char *folder)
{
    struct buffer path = {0};
    buffer_add_byte(&path, *folder == '/' ? '/' : '.');
    resolve(&path);
    struct text rest = text_of(folder);
    while (rest.size > 0) {
        const struct text name = text_take_until(&rest, '/');
        if (text_equal(name, TEXT(".."))) {
            drop_last_folder(&path);
        } else if (name.size > 0 && !text_equal(name, TEXT("."))) {
            buffer_add(&path, name);
            resolve(&path);
        }
    }
    return buffer_string(&path);
}

char *path_nearest_folder(const char *path)
{
    char *folder = path_folder(path);
    char *nearest = path_canonical_folder(folder);
    free(folder);
    while (strcmp(nearest, "/") != 0 && access(nearest, F_OK) != 0 && errno == ENOENT)
        path_go_up(nearest);
    return nearest;
}

char *path_follow_links(const char *path)
{
    char *current = string_duplicate(path);
    for (int links = 0; links < MAX_LINKS; links++) {
        char target[PATH_MAX];
        const ssize_t size = readlink(current, target, sizeof target - 1);
        if (size < 0)
            break;
        target[size] = '\0';
        char *folder = path_folder(current);
        free(current);
        current = path_within(folder, target);
        free(folder);
    }
    return current;
}

bool path_sync_folder_of(const char *path)
{
    char *folder = path_folder(path);
    const int descriptor = open(path_or_dot(folder), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(folder);
    if (descriptor < 0)
        return errno == EACCES; /* a drop box, which we may write but not read */
    const bool synced = fsync(descriptor) == 0 || errno == EINVAL;
    close(descriptor);
    return synced;
}

static bool make_folder(const char *path, struct error *error)
{
    if (access(path, F_OK) == 0)
        return true;
    const bool is_there = mkdir(path, 0777) == 0 || errno == EEXIST;
    if (!is_there || !path_sync_folder_of(path))
        return fail_system(error, "cannot make the folder %s", path);
    return true;
}

bool path_make_folders_for(const char *path, struct error *error)
{
    for (const char *end = path; *end; end++) {
        if (*end != '/' || end == path)
            continue;
        char *folder = text_duplicate(text_between(path, end));
        const bool is_made = make_folder(folder, error);
        free(folder);
        if (!is_made)
            return false;
    }
    return true;
}
