#include "store/backup.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"

enum { MAX_NUMBER_SIZE = 9 };

void backups_clear(struct backups *backups)
{
    map_clear(&backups->folders);
    map_clear(&backups->last_numbers);
}

static void note_if_backup(struct backups *backups, const char *folder, const char *name)
{
    const char *dot = strrchr(name, '.');
    struct text rest = text_of(dot ? dot : "");
    if (!text_take(&rest, TEXT(".~")))
        return;
    const struct text digits = text_take_digits(&rest);
    if (digits.size > MAX_NUMBER_SIZE || !text_equal(rest, TEXT("~")))
        return;
    const uint64_t number = strtoul(digits.bytes, NULL, 10);
    char *path = string_format("%s%.*s", folder, (int)(dot - name), name);
    const uint64_t *last = map_find(&backups->last_numbers, text_of(path));
    if (!last || *last < number)
        map_put(&backups->last_numbers, text_of(path), number);
    free(path);
}

static void list_folder(struct backups *backups, const char *path)
{
    map_put(&backups->folders, text_of(path), 0);
    DIR *folder = opendir(path_or_dot(path));
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        note_if_backup(backups, path, entry->d_name);
    closedir(folder);
}

static unsigned long find_last_number(struct backups *backups, const char *path)
{
    char *folder = path_folder(path);
    if (!map_find(&backups->folders, text_of(folder)))
        list_folder(backups, folder);
    free(folder);
    const uint64_t *last = map_find(&backups->last_numbers, text_of(path));
    return last ? *last : 0;
}

/* A link keeps the file in its place meanwhile. FAT has none, and another's file may allow none. */
static bool give_name(const char *path, const char *backup)
{
    if (link(path, backup) == 0)
        return true;
    if (access(backup, F_OK) == 0)
        errno = EEXIST;
    return errno != EEXIST && rename(path, backup) == 0;
}

char *backup_make(struct backups *backups, const char *path, struct error *error)
{
    for (unsigned long number = find_last_number(backups, path) + 1;; number++) {
        char *backup = string_format("%s.~%lu~", path, number);
        if (give_name(path, backup) && path_sync_folder_of(backup))
            return backup;
        const bool is_taken = errno == EEXIST;
        if (!is_taken)
            error_set_system(error, "cannot write %s, since what is there cannot be kept", path);
        free(backup);
        if (!is_taken)
            return NULL;
    }
}
