#include "store/backup.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"

/* 0 unless the entry is a backup of `name`. */
static unsigned long number_of(const char *entry, const char *name)
{
    struct text rest = text_of(entry);
    if (!text_take(&rest, text_of(name)) || !text_take(&rest, TEXT(".~")))
        return 0;
    const struct text digits = text_take_digits(&rest);
    return digits.size < 10 && text_equal(rest, TEXT("~")) ? strtoul(digits.bytes, NULL, 10) : 0;
}

static unsigned long find_last_number(const char *path)
{
    char *folder_name = path_folder(path);
    DIR *folder = opendir(path_or_dot(folder_name));
    free(folder_name);
    if (!folder)
        return 0;
    unsigned long last = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        const unsigned long number = number_of(entry->d_name, path_name(path));
        last = GREATER(last, number);
    }
    closedir(folder);
    return last;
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

char *backup_make(const char *path, struct error *error)
{
    for (unsigned long number = find_last_number(path) + 1;; number++) {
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
