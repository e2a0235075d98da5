/* The names of the files that a split result is cut into. */
#pragma once

#include "base/text.h"

struct family {
    const char *path;  /* with the placeholder, as seen from the working folder */
    size_t fixed_size; /* of the folders above the first name that varies */
    uint64_t id;       /* follows from the rest, so it is the same however those are spelled */
    int width;         /* to which a plain {part} is padded with zeros */
    bool has_siblings; /* other inputs' parts may lie in its folder, by the thousand */
};

/* It borrows the path. */
struct family family_of(const char *path);

/* These three are for the caller to free. */
char *family_name_part(const struct family *family, uint64_t number);

/* The path of the state that stands for all the parts. */
char *family_name_state(const struct family *family);

/* A pattern below the fixed folders, which matches each part's name and some others. */
char *family_pattern(const struct family *family);

/* True if a match of that pattern is a part's name, however its number is padded. */
bool family_has(const struct family *family, const char *path, uint64_t *number);
