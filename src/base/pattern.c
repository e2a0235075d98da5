#include "base/pattern.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/path.h"

void pattern_add_literal(struct buffer *pattern, struct text literal)
{
    for (const char *c = literal.bytes; c < literal.bytes + literal.size; c++) {
        if (strchr(WILDCARDS "\\", *c))
            buffer_add_byte(pattern, '\\');
        buffer_add_byte(pattern, *c);
    }
}

/* True if `c` would only repeat the star or the slash that the pattern ends in. */
static bool is_redundant(struct text pattern, char c)
{
    if (c != '*' && c != '/')
        return false;
    if (pattern.size == 0)
        return c == '/';
    const bool is_escaped = pattern.size > 1 && pattern.bytes[pattern.size - 2] == '\\';
    return pattern.bytes[pattern.size - 1] == c && !is_escaped;
}

static void add_any_folders(struct buffer *pattern)
{
    if (!text_ends_with(buffer_text(pattern), TEXT(ANY_FOLDERS)))
        buffer_add_string(pattern, ANY_FOLDERS);
}

char *pattern_tidy(const char *glob)
{
    struct buffer out = {0};
    struct text rest = text_of(glob);
    while (rest.size > 0) {
        const bool begins_name = out.size == 0 || text_ends_with(buffer_text(&out), TEXT("/"));
        if (begins_name && text_equal(rest, TEXT("**"))) {
            add_any_folders(&out);
            buffer_add_byte(&out, '*');
            break;
        }
        if (begins_name && text_take(&rest, TEXT(ANY_FOLDERS))) {
            add_any_folders(&out);
            continue;
        }
        if (!is_redundant(buffer_text(&out), *rest.bytes))
            buffer_add_byte(&out, *rest.bytes);
        rest = text_from(rest, 1);
    }
    return buffer_string(&out);
}

static bool matches_flat(const char *pattern, const char *path)
{
    return fnmatch(pattern, path, FNM_PATHNAME | FNM_PERIOD) == 0;
}

char *pattern_fold_extension(const char *pattern)
{
    const struct text stem = path_stem(pattern);
    const char *extension = stem.bytes + stem.size;
    if (strpbrk(extension, "[]\\"))
        return string_duplicate(pattern);
    struct buffer out = {0};
    buffer_add(&out, text_between(pattern, extension));
    for (const char *c = extension; *c; c++) {
        if (is_letter(*c))
            buffer_format(&out, "[%c%c]", *c, *c ^ ('a' - 'A'));
        else
            buffer_add_byte(&out, *c);
    }
    return buffer_string(&out);
}

bool fences_have(struct fences fences, struct text folder)
{
    for (size_t i = 0; i < fences.count; i++)
        if (text_equal(folder, text_of(fences.folders[i])))
            return true;
    return false;
}

/*
 * A deep pattern is matched one folder at a time. For each offset in the path, `reached` tells
 * whether the pattern so far can match just what stands before it.
 */
struct deep_match {
    const char *path;
    size_t size;
    bool *reached;
};

static void take_any_folders(const struct deep_match *match, struct fences fences)
{
    for (size_t start = 0; start < match->size; start++) {
        const char *slash = match->reached[start] ? strchr(match->path + start, '/') : NULL;
        if (!slash || match->path[start] == '.')
            continue;
        const struct text folder = text_between(match->path, slash + 1);
        if (!fences_have(fences, folder))
            match->reached[folder.size] = true;
    }
}

static bool name_fits(struct text name, struct text pattern)
{
    char *name_alone = text_duplicate(name);
    char *pattern_alone = text_duplicate(pattern);
    const bool fits = matches_flat(pattern_alone, name_alone);
    free(name_alone);
    free(pattern_alone);
    return fits;
}

static void take_folder(const struct deep_match *match, struct text pattern)
{
    COUNT_DOWN(start, match->size) {
        const char *slash = match->reached[start] ? strchr(match->path + start, '/') : NULL;
        match->reached[start] = false;
        if (slash && name_fits(text_between(match->path + start, slash), pattern))
            match->reached[slash + 1 - match->path] = true;
    }
}

bool pattern_matches_within(const char *pattern, const char *path, struct fences fences)
{
    if (!pattern_is_deep(pattern))
        return matches_flat(pattern, path);
    const char *name = path_name(path);
    if (!matches_flat(path_name(pattern), name))
        return false;

    struct deep_match match = {.path = path, .size = (size_t)(name - path) + 1};
    match.reached = memory_zeroed(match.size, sizeof *match.reached);
    match.reached[0] = true;
    struct text folders = text_between(pattern, path_name(pattern));
    while (folders.size > 0) {
        if (text_take(&folders, TEXT(ANY_FOLDERS)))
            take_any_folders(&match, fences);
        else
            take_folder(&match, text_take_until(&folders, '/'));
    }
    const bool matches = match.reached[match.size - 1];
    free(match.reached);
    return matches;
}

bool pattern_matches(const char *pattern, const char *path)
{
    return pattern_matches_within(pattern, path, (struct fences){0});
}

/* The bytes of the character, wildcard or set that `pattern` begins with. */
static size_t token_size(const char *pattern)
{
    if (pattern_begins_deep(pattern))
        return strlen(ANY_FOLDERS);
    if (!pattern[1])
        return 1;
    if (*pattern == '\\')
        return 2;
    const char *set_end = *pattern == '[' ? strchr(pattern + 2, ']') : NULL;
    return set_end ? (size_t)(set_end - pattern) + 1 : 1;
}

static bool token_matches(const char *token, char c)
{
    if (pattern_begins_deep(token))
        return true;
    if (*token == '*' || *token == '?')
        return c != '/';
    const size_t size = token_size(token);
    if (*token != '[' || size == 1)
        return token[size - 1] == c;

    char *set = text_duplicate(text_at(token, size));
    const char name[] = {c, '\0'};
    const bool matches = fnmatch(set, name, FNM_PATHNAME) == 0;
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

/* For each offset in `a` and each in `b`: whether some text takes both patterns just that far. */
struct overlap {
    const char *a, *b;
    size_t width;
    bool *reached;
};

static bool *reached_at(const struct overlap *overlap, size_t in_a, size_t in_b)
{
    return &overlap->reached[in_a * overlap->width + in_b];
}

/* Marks all that one step leads to. A star may be passed over, or take a character and stay. */
static void step_from(const struct overlap *overlap, size_t in_a, size_t in_b)
{
    const char *a = overlap->a + in_a;
    const char *b = overlap->b + in_b;
    if (*a == '*')
        *reached_at(overlap, in_a + token_size(a), in_b) = true;
    if (*b == '*')
        *reached_at(overlap, in_a, in_b + token_size(b)) = true;
    if (!*a || !*b || !tokens_overlap(a, b))
        return;
    const size_t next_in_a = *a == '*' ? in_a : in_a + token_size(a);
    const size_t next_in_b = *b == '*' ? in_b : in_b + token_size(b);
    *reached_at(overlap, next_in_a, next_in_b) = true;
}

bool patterns_overlap(const char *a, const char *b)
{
    const size_t a_size = strlen(a);
    const size_t b_size = strlen(b);
    struct overlap overlap = {.a = a, .b = b, .width = b_size + 1};
    overlap.reached = memory_zeroed((a_size + 1) * overlap.width, sizeof *overlap.reached);
    *reached_at(&overlap, 0, 0) = true;
    for (size_t in_a = 0; in_a <= a_size; in_a++)
        for (size_t in_b = 0; in_b <= b_size; in_b++)
            if (*reached_at(&overlap, in_a, in_b))
                step_from(&overlap, in_a, in_b);
    const bool reaches_both_ends = *reached_at(&overlap, a_size, b_size);
    free(overlap.reached);
    return reaches_both_ends;
}

char *pattern_example(const char *pattern)
{
    struct buffer out = {0};
    for (const char *token = pattern; *token; token += token_size(token)) {
        if (pattern_begins_deep(token))
            continue;
        if (*token == '*' || *token == '?')
            buffer_add_byte(&out, 'x');
        else if (token_size(token) > 1)
            buffer_add_byte(&out, token[1]); /* what is escaped, or the first of a set */
        else
            buffer_add_byte(&out, *token);
    }
    return buffer_string(&out);
}
