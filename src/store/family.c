#include "store/family.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/pattern.h"
#include "store/state.h"

struct family family_of(const char *path)
{
    const char *name = strstr(path, PART_PLACEHOLDER);
    while (name > path && name[-1] != '/')
        name--;
    return (struct family){
        .path = path, .fixed_size = (size_t)(name - path), .id = text_hash(text_of(name))};
}

/* Takes what stands before the next placeholder, and that too. False if there is none. */
static bool take_until_part(struct text *path, struct text *before)
{
    const char *placeholder = strstr(path->bytes, PART_PLACEHOLDER);
    if (!placeholder)
        return false;
    *before = text_between(path->bytes, placeholder);
    *path = text_from(*path, before->size + strlen(PART_PLACEHOLDER));
    return true;
}

char *family_name_part(const struct family *family, uint64_t number)
{
    struct buffer out = {0};
    struct text path = text_of(family->path);
    struct text before;
    while (take_until_part(&path, &before))
        buffer_format(&out, "%.*s%0*" PRIu64, TEXT_FORMAT(before), family->width, number);
    buffer_add(&out, path);
    return buffer_string(&out);
}

char *family_name_state(const struct family *family)
{
    return string_format("%.*s" ALL_PARTS "%016" PRIx64, (int)family->fixed_size, family->path,
                         family->id);
}

char *family_pattern(const struct family *family)
{
    struct buffer out = {0};
    struct text path = text_of(family->path + family->fixed_size);
    struct text before;
    while (take_until_part(&path, &before)) {
        pattern_add_literal(&out, before);
        buffer_add_string(&out, "[0-9]*");
    }
    pattern_add_literal(&out, path);
    return buffer_string(&out);
}

bool family_has(const struct family *family, const char *path, uint64_t *number)
{
    const size_t offset = (size_t)(strstr(family->path, PART_PLACEHOLDER) - family->path);
    char *end;
    *number = strtoull(path + offset, &end, 10);
    struct family padded = *family;
    padded.width = (int)(end - (path + offset));
    char *name = family_name_part(&padded, *number);
    const bool is_it = strcmp(name, path) == 0;
    free(name);
    return is_it;
}
