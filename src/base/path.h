/* File names. Every `char *` that is returned belongs to the caller. */
#pragma once

#include "base/error.h"

/* True for "-", which stands for standard input or output. */
static inline bool path_is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

/* TMPDIR, or else /tmp. */
const char *path_temporary_folder(void);

/* What follows the last slash. */
const char *path_name(const char *path);

/* What precedes the name, with its slash: "" for a bare name. */
char *path_folder(const char *path);

/* A folder from path_folder(), as system calls want it. */
static inline const char *path_or_dot(const char *folder)
{
    return *folder ? folder : ".";
}

/* Takes the last name off a folder that ends in a slash. */
void path_go_up(char *folder);

/* `path` as seen from `folder`, which is empty or ends in a slash. */
char *path_within(const char *folder, const char *path);

/* True if it ends in .gz, in either letter case. */
bool path_is_gzip(const char *path);

/* The name without its folder, `.gz` and extension. */
struct text path_stem(const char *path);

/* What follows the stem and its dot, before any `.gz`. */
struct text path_extension(const char *path);

/* True if the name ends so, in either letter case, before any `.gz`. */
bool path_has_extension(const char *path, const char *extension);

/* One absolute spelling, ending in a slash, for a folder that need not exist yet. */
char *path_canonical_folder(const char *folder);

/* In that spelling, the folder of `path`, or the nearest one above it that exists. */
char *path_nearest_folder(const char *path);

/* Where a write to `path` would land: symbolic links are followed, even dangling ones. */
char *path_follow_links(const char *path);

/* Until this is done, a power cut can undo a new name. False, with errno set, on failure. */
bool path_sync_folder_of(const char *path);

/* Makes the folders that lead to `path`, where they are missing. */
bool path_make_folders_for(const char *path, struct error *error);
