/* A workbook's zip archive, whose parts are found however their names are spelled. */
#pragma once

#include <zip.h>

#include "base/error.h"
#include "base/map.h"

/* All zeros is closed. */
struct archive {
    zip_t *zip;
    uint64_t size;
    struct map parts; /* from a name in its plain spelling, to its index */
};

/* Takes `descriptor`. Call archive_close() in any case. */
bool archive_open(struct archive *archive, int descriptor, struct error *error);
void archive_close(struct archive *archive);

/* The index of a part, or NULL. */
const uint64_t *archive_find(const struct archive *archive, const char *name);

/* In lower case, with forward slashes, and with no . or .. left. The caller frees it. */
char *archive_spell_plainly(const char *name);

/* The errno behind an error of libzip, which may pass; or 0 if the archive is at fault. */
int archive_system_code(const zip_error_t *error);
