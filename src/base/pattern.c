#include "base/pattern.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/path.h"

void pattern_add_literal(struct buffer *pattern, struct text literal)
{
    for (const char *c = literal.bytes; c < literal.bytes + literal.size; c++) {
        buffer_add_repeated(pattern, '\\', strchr(WILDCARDS "\\", *c) != NULL);
        buffer_add_byte(pattern, *c);
    }
}

static bool begins_deep(const char *pattern)
{
    return strncmp(pattern, "**/", 3) == 0;
}

char *pattern_tidy(const char *glob)
{
    struct buffer out = {0};
    for (const char *c = glob; *c; c++) {
        const char before = (char)(out.size > 0 ? out.bytes[out.size - 1] : '/');
        if (before == '/' && strspn(c, "*") == 2 && (!c[2] || c[2] == '/')) {
            if (!text_ends_with(buffer_text(&out), TEXT("**/")))
                buffer_add_string(&out, "**/");
            buffer_add_string(&out, c[2] ? "" : "*");
            c += 1 + (c[2] == '/');
        } else if (*c != before || (*c != '*' && *c != '/') ||
                   (out.size > 1 && out.bytes[out.size - 2] == '\\')) {
            buffer_add_byte(&out, *c);
        }
    }
    return buffer_string(&out);
}

static bool matches_flat(const char *pattern, const char *path)
{
    return fnmatch(pattern, path, FNM_PATHNAME | FNM_PERIOD) == 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): each call takes a folder off the pattern */
bool pattern_matches(const char *pattern, const char *path)
{
    if (!pattern_is_deep(pattern))
        return matches_flat(pattern, path);
    const size_t name_size = strcspn(path, "/"), first_size = strcspn(pattern, "/");
    if (begins_deep(pattern)) {
        while (!pattern_matches(pattern + 3, path)) {
            if (*path == '.' || !(path = strchr(path, '/')))
                return false;
            path++;
        }
        return true;
    }
    char *first = text_duplicate((struct text){pattern, first_size});
    char *name = text_duplicate((struct text){path, name_size});
    const bool matches = path[name_size] && matches_flat(first, name) &&
                         pattern_matches(pattern + first_size + 1, path + name_size + 1);
    free(first);
    free(name);
    return matches;
}

/* The bytes of the character, wildcard or set that `pattern` begins with. */
static size_t token_size(const char *pattern)
{
    if (begins_deep(pattern))
        return 3;
    const char *set_end = *pattern == '[' && pattern[1] ? strchr(pattern + 2, ']') : NULL;
    return set_end ? (size_t)(set_end - pattern) + 1 : *pattern == '\\' && pattern[1] ? 2 : 1;
}

static bool token_matches(const char *token, char c)
{
    const size_t size = token_size(token);
    if (*token != '[' || size == 1)
        return *token == '*' || *token == '?' ? c != '/' || size > 1 : token[size - 1] == c;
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
        if (!begins_deep(pattern))
            buffer_add_byte(&out,
                            *(strchr("*?", *pattern) ? "x" : pattern + (token_size(pattern) > 1)));
    return buffer_string(&out);
}

/* After a folder could not be listed: true if that is only because there is none. */
static bool check_unlisted(const char *folder, struct error *error)
{
    return errno == ENOENT || errno == ENOTDIR ||
           fail_system(error, "%s: cannot read a folder", path_or_dot(folder));
}

/* NOLINTBEGIN(misc-no-recursion): each call goes one folder deeper */

/*
 * Goes on from a name that matched, with the rest of the pattern: nothing, or a slash and more.
 */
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

/* A link to a folder could lead in a circle. */
static bool is_true_folder(const char *folder, const struct dirent *entry)
{
    if (entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    struct stat status;
    char *path = path_within(folder, entry->d_name);
    const bool is_folder = lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
    free(path);
    return is_folder;
}

static bool search_deep(const char *folder, const char *pattern,
                        const struct pattern_visitor *visitor, struct error *error)
{
    bool readable = pattern_search(folder, pattern + 3, visitor, error);
    struct dirent **entries = NULL;
    const int count = scandir(path_or_dot(folder), &entries, NULL, alphasort);
    readable &= count >= 0 || check_unlisted(folder, error);
    for (int i = 0; i < count; free(entries[i++])) {
        if (*entries[i]->d_name != '.' && is_true_folder(folder, entries[i])) {
            char *below = string_format("%s%s/", folder, entries[i]->d_name);
            readable &= search_deep(below, pattern, visitor, error);
            free(below);
        }
    }
    free(entries);
    return readable;
}

bool pattern_search(const char *folder, const char *pattern, const struct pattern_visitor *visitor,
                    struct error *error)
{
    if (begins_deep(pattern))
        return search_deep(folder, pattern, visitor, error);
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
        readable = check_unlisted(folder, error);
    for (int i = 0; i < count; free(entries[i++]))
        if (pattern_matches(first, entries[i]->d_name))
            readable &= search_below(folder, entries[i]->d_name, rest, visitor, error);
    free(entries);
    free(first);
    return readable;
}
/* NOLINTEND(misc-no-recursion) */
