#include "base/pattern.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/path.h"

void pattern_add_literal(struct buffer *pattern, struct text literal)
{
    for (const char *c = literal.bytes; c < literal.bytes + literal.size; c++) {
        buffer_add_repeated(pattern, '\\', strchr(WILDCARDS "\\", *c) != NULL);
        buffer_add_byte(pattern, *c);
    }
}

bool pattern_matches(const char *pattern, const char *path)
{
    return fnmatch(pattern, path, FNM_PATHNAME | FNM_PERIOD) == 0;
}

/* The bytes of the character, wildcard or set that `pattern` begins with. */
static size_t token_size(const char *pattern)
{
    const char *set_end = *pattern == '[' && pattern[1] ? strchr(pattern + 2, ']') : NULL;
    return set_end ? (size_t)(set_end - pattern) + 1 : *pattern == '\\' && pattern[1] ? 2 : 1;
}

static bool token_matches(const char *token, char c)
{
    const size_t size = token_size(token);
    if (*token != '[' || size == 1)
        return *token == '*' || *token == '?' ? c != '/' : token[size - 1] == c;
    char *set = text_duplicate((struct text){token, size});
    const bool matches = fnmatch(set, (char[]){c, '\0'}, FNM_PATHNAME) == 0;
    free(set);
    return matches;
}

static bool tokens_overlap(const char *a, const char *b)
{
    for (int c = 1; c < 256; c++)
        if (token_matches(a, (char)c) && token_matches(b, (char)c))
            return true;
    return false;
}

bool patterns_overlap(const char *a, const char *b)
{
    /* reached[i * width + j]: some text takes a as far as i, and b as far as j. */
    const size_t width = strlen(b) + 1, count = (strlen(a) + 1) * width;
    bool *reached = memory_zeroed(count, sizeof *reached);
    reached[0] = true;
    for (size_t at = 0; at < count; at++) {
        const char *x = a + at / width, *y = b + at % width;
        if (!reached[at])
            continue;
        const size_t past_x = *x ? token_size(x) * width : 0, past_y = *y ? token_size(y) : 0;
        reached[at + (*x == '*' ? past_x : 0)] = reached[at + (*y == '*' ? past_y : 0)] = true;
        if (*x && *y && tokens_overlap(x, y))
            reached[at + (*x == '*' ? 0 : past_x) + (*y == '*' ? 0 : past_y)] = true;
    }
    const bool overlap = reached[count - 1];
    free(reached);
    return overlap;
}

char *pattern_example(const char *pattern)
{
    struct buffer out = {0};
    for (; *pattern; pattern += token_size(pattern))
        buffer_add_byte(&out,
                        *(strchr("*?", *pattern) ? "x" : pattern + (token_size(pattern) > 1)));
    return buffer_string(&out);
}

/* Goes on from a name that matched, with the rest of the pattern: nothing, or a slash and more. */
/* NOLINTBEGIN(misc-no-recursion): each call goes one folder deeper */
static bool search_below(const char *folder, const char *name, const char *rest,
                         const struct pattern_visitor *visitor, struct error *error)
{
    char *path = string_format("%s%s%s", folder, name, *rest ? "/" : "");
    const bool readable = !*rest || pattern_search(path, rest + strspn(rest, "/"), visitor, error);
    if (!*rest && visitor->match)
        visitor->match(visitor->context, path);
    free(path);
    return readable;
}

bool pattern_search(const char *folder, const char *pattern, const struct pattern_visitor *visitor,
                    struct error *error)
{
    if (visitor->folder)
        visitor->folder(visitor->context, folder);
    const char *rest = pattern + strcspn(pattern, "/");
    char *first = text_duplicate((struct text){pattern, (size_t)(rest - pattern)});
    struct dirent **entries = NULL;
    int count = 0;
    bool readable = true;
    if (!strpbrk(first, WILDCARDS "\\"))
        readable = search_below(folder, first, rest, visitor, error);
    else if ((count = scandir(path_or_dot(folder), &entries, NULL, alphasort)) < 0)
        readable = errno == ENOENT || errno == ENOTDIR ||
                   fail_system(error, "%s: cannot read a folder", path_or_dot(folder));
    for (int i = 0; i < count; free(entries[i++]))
        if (pattern_matches(first, entries[i]->d_name))
            readable &= search_below(folder, entries[i]->d_name, rest, visitor, error);
    free(entries);
    free(first);
    return readable;
}
/* NOLINTEND(misc-no-recursion) */
