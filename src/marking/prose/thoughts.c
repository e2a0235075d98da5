#include "marking/prose/thoughts.h"

#include <strings.h>

#include "base/memory.h"

/* Both tags begin with the same bracket. */
static const struct thought_tags {
    const char *opening, *closing;
} tags[] = {
    {.opening = "<think>", .closing = "</think>"},
    {.opening = "<thinking>", .closing = "</thinking>"},
    {.opening = "<thought>", .closing = "</thought>"},
    {.opening = "<seed:think>", .closing = "</seed:think>"},
    {.opening = "<|begin_of_thought|>", .closing = "<|end_of_thought|>"},
    {.opening = "<|channel|>analysis", .closing = "<|channel|>final"},
    {.opening = "[think]", .closing = "[/think]"},
};

static bool take_tag(struct text *text, const char *tag)
{
    if (text->size < 2 || to_lower(text->bytes[1]) != tag[1])
        return false;
    const size_t size = strlen(tag);
    if (text->size < size || strncasecmp(text->bytes, tag, size) != 0)
        return false;
    *text = text_from(*text, size);
    return true;
}

static struct text drop_tagged(struct text prose, char bracket)
{
    size_t unsearched = prose.size;
    while (unsearched > 0) {
        const char *start = memrchr(prose.bytes, bracket, unsearched);
        if (!start)
            break;
        unsearched = (size_t)(start - prose.bytes);
        struct text rest = text_from(prose, unsearched);
        for (size_t i = 0; i < COUNT_OF(tags); i++) {
            if (take_tag(&rest, tags[i].closing))
                return rest;
            if (take_tag(&rest, tags[i].opening))
                return TEXT("");
        }
    }
    return prose;
}

/* Some servers strip the tags of the channels, and leave their names glued to the text. */
static struct text drop_untagged(struct text prose)
{
    struct text thought = prose;
    if (!text_take(&thought, TEXT("analysis")) || thought.size == 0 || !is_letter(*thought.bytes))
        return prose;
    const struct text closing = TEXT("assistantfinal");
    const char *end = text_find_last(thought, closing);
    return end ? text_between(end + closing.size, prose.bytes + prose.size) : TEXT("");
}

struct text thoughts_drop(struct text prose)
{
    return drop_tagged(drop_tagged(drop_untagged(prose), '<'), '[');
}
