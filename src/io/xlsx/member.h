/* The bytes of one part of a workbook. ISA-L inflates them four times as fast as libzip would. */
#pragma once

#include "io/xlsx/archive.h"

/* All zeros is closed. */
struct member {
    const char *name;
    uint64_t offset, size; /* unpacked */
    bool ended;

    zip_file_t *file;
    struct member_inflater *inflater; /* NULL unless it is deflated */
};

/* Call member_close() in any case. One that `is_trusted` may unpack to any size. */
bool member_open(struct member *member, const struct archive *archive, const char *name,
                 bool is_trusted, struct error *error);
void member_close(struct member *member);

/* `*size` is the room, and is then set to what came. That is 0 at the end. */
bool member_read(struct member *member, void *bytes, size_t *size, struct error *error);

/* Sets the error, and returns false. */
bool member_fail(const struct member *member, const char *cause, struct error *error);
