#include "store/family.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/part.h"
#include "base/pattern.h"
#include "store/state.h"

struct family family_of(const char *path)
{
    const char *name = part_find(path).bytes;
    while (name > path && name[-1] != '/')
        name--;
    return (struct family){
        .path = path, .fixed_size = (size_t)(name - path), .id = text_hash(text_of(name))};
}

/* Takes what stands before the next placeholder. False if there is none. */
static bool take_until_part(struct text *path, struct text *before)
{
    const struct text placeholder = part_find(path->bytes);
    if (placeholder.size == 0)
        return false;
    *before = text_between(path->bytes, placeholder.bytes);
    *path = text_from(*path, before->size);
    return true;
}

char *family_name_part(const struct family *family, uint64_t number)
{
    struct buffer out = {0};
    struct text path = text_of(family->path);
    struct text before;
    while (take_until_part(&path, &before)) {
        int width = family->width;
        part_take(&path, &width);
        buffer_format(&out, "%.*s%0*" PRIu64, TEXT_FORMAT(before), width, number);
    }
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
        part_take(&path, &(int){0});
        pattern_add_literal(&out, before);
        buffer_add_string(&out, "[0-9]*");
    }
    pattern_add_literal(&out, path);
    return buffer_string(&out);
}

bool family_has(const struct family *family, const char *path, uint64_t *number)
{
    struct text model = text_of(family->path);
    struct text rest = text_of(path);
    *number = strtoull(path + (part_find(family->path).bytes - family->path), NULL, 10);
    struct text before;
    while (take_until_part(&model, &before)) {
        part_take(&model, &(int){0});
        if (!text_take(&rest, before) || !is_digit(*rest.bytes))
            return false;
        if (strtoull(text_take_digits(&rest).bytes, NULL, 10) != *number)
            return false;
    }
    return text_equal(rest, model);
}
