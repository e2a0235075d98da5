#include "run/placeholders.h"

#include "base/path.h"
#include "job/task.h"

static bool take_placeholder(const char **path, const char *placeholder)
{
    const size_t size = strlen(placeholder);
    if (strncmp(*path, placeholder, size) != 0)
        return false;
    *path += size;
    return true;
}

/* Takes one that an input's name fills. */
static bool take_input_placeholder(const char **path)
{
    return take_placeholder(path, STEM) || take_placeholder(path, EXTENSION) ||
           take_placeholder(path, DIR_NAME);
}

static bool take_part(const char **path)
{
    struct text rest = text_of(*path);
    if (!part_take(&rest, &(int){0}))
        return false;
    *path = rest.bytes;
    return true;
}

static bool begins_placeholder(const char *path)
{
    return take_input_placeholder(&path) || take_part(&path);
}

const char *placeholders_find(const char *path)
{
    for (; *path; path++)
        if (begins_placeholder(path))
            return path;
    return NULL;
}

static bool take_idle_name(const char **path)
{
    return take_placeholder(path, "/") || take_placeholder(path, "./");
}

char *placeholders_fill(const char *output, const char *input, const struct path_set *set)
{
    const struct text folders = path_set_dir(set, input);
    struct buffer out = {0};
    const char *rest = output;
    while (*rest) {
        const bool begins_name = out.size == 0 || text_ends_with(buffer_text(&out), TEXT("/"));
        if (set && take_placeholder(&rest, STEM)) {
            buffer_add(&out, path_stem(input));
        } else if (set && take_placeholder(&rest, EXTENSION)) {
            buffer_add(&out, path_extension(input));
        } else if (take_placeholder(&rest, DIR_NAME)) {
            buffer_add(&out, folders);
            /* A name that comes to nothing takes its slash with it. */
            if (folders.size == 0 && begins_name && *rest == '/')
                rest++;
        } else if (begins_name && has_part(buffer_string(&out)) && take_idle_name(&rest)) {
            continue; /* parts are known by the spelling from there on */
        } else {
            buffer_add_byte(&out, *rest++);
        }
    }

    /* An input called "-.csv" must not send its result to standard output. */
    if (path_is_standard(buffer_string(&out)) && !path_is_standard(output)) {
        out.size = 0;
        buffer_add_string(&out, "./-");
    }
    return buffer_string(&out);
}

char *placeholders_pattern(const char *output)
{
    struct buffer out = {0};
    const char *rest = output;
    while (*rest) {
        const bool begins_name = rest == output || rest[-1] == '/';
        if (begins_name && take_placeholder(&rest, DIR_NAME "/")) {
            buffer_add_string(&out, ANY_FOLDERS);
        } else if (take_input_placeholder(&rest)) {
            if (!text_ends_with(buffer_text(&out), TEXT("*")))
                buffer_add_byte(&out, '*');
        } else if (take_part(&rest)) {
            buffer_add_string(&out, "[0-9]*");
        } else {
            pattern_add_literal(&out, text_at(rest, 1));
            rest++;
        }
    }
    return buffer_string(&out);
}

/* True for the start of $HOME, %TEMP%, {name}, ~/ and the like. */
static bool seems_expandable(const char *path, const char *c)
{
    const size_t word = strspn(c + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_");
    switch (*c) {
    case '$':
        return word > 0 || c[1] == '{' || c[1] == '(';
    case '%':
        return word > 1 && c[word + 1] == '%';
    case '{':
        return strchr(c, '}') && !begins_placeholder(c);
    case '~':
        return c == path && strchr(c, '/');
    default:
        return *c == '*' || *c == '\\';
    }
}

const char *placeholders_find_foreign(const char *path)
{
    for (const char *c = path; *c; c++)
        if (seems_expandable(path, c))
            return c;
    return NULL;
}
