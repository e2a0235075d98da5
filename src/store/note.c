#include "store/note.h"

#include <errno.h>
#include <unistd.h>

#include "store/results.h"

bool note_write(const char *path, struct text text, struct recipe recipe, bool *is_new,
                struct error *error)
{
    struct results note = {0};
    bool busy;
    recipe.settings ^= text_hash(text);
    bool written = results_add(&note, path, NULL, true, error);
    *is_new = !written || !results_are_current(&note, recipe);
    if (written && *is_new) {
        written = results_lock(&note, true, &busy, error) && results_open(&note, error) &&
                  sink_write(&note.files.items->sink, text, error) &&
                  results_commit(&note, error) && results_stamp(&note, recipe, error);
        results_close(&note);
    }
    results_clear(&note);
    return written;
}

bool note_remove(const char *path, struct error *error)
{
    struct stat status;
    return lstat(path, &status) != 0 || !S_ISREG(status.st_mode) || unlink(path) == 0 ||
           errno == ENOENT || fail_system(error, "cannot remove %s", path);
}
