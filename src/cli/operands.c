#include "cli/operands.h"

#include <glob.h>
#include <sys/stat.h>

#include "base/unicode.h"
#include "job/parameters.h"
#include "job/settings.h"

static bool ends_operand(char c)
{
    return is_letter(c) || is_digit(c) || c == ')' || c == ' ';
}

static bool begins_operand(char c)
{
    return is_letter(c) || is_digit(c) || c == '(' || c == ' ';
}

/* True if each * and / stands between two operands, and nothing is like a file's extension. */
static bool is_arithmetic(const char *word)
{
    for (const char *c = word + 1; *c; c++) {
        const bool is_sign = *c == '*' || *c == '/';
        if (is_sign && !(ends_operand(c[-1]) && begins_operand(c[1])))
            return false;
        if (*c == '.' && c[-1] != '.' && is_letter(c[1]))
            return false;
    }
    return true;
}

static bool matches_files(const char *pattern)
{
    glob_t found;
    const bool matches = glob(pattern, GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    return matches;
}

/* No values have what a glob or a path has, as players=*.csv and n=5/a.csv do. */
static bool names_files(const char *word)
{
    if (strpbrk(word, "?[") || strstr(word, "}."))
        return true;
    if (strpbrk(word, "*/"))
        return !is_arithmetic(word) || matches_files(word);
    struct stat status;
    return stat(word, &status) == 0 && !S_ISDIR(status.st_mode);
}

/* Empty unless the word is of the form NAME=VALUES. */
static struct text name_in(const char *word)
{
    const size_t size = strcspn(word, "=");
    if (word[size] != '=' || names_files(word))
        return TEXT("");
    return text_at(word, size);
}

static bool has_parameter(const struct puzzle *puzzle, struct text name)
{
    if (puzzle != &mixed_puzzle)
        return puzzle_find_parameter(puzzle, name) != NOT_FOUND;
    for (size_t i = 0; puzzles[i]; i++)
        if (puzzle_find_parameter(puzzles[i], name) != NOT_FOUND)
            return true;
    return false;
}

static bool is_in_expression(struct options *options, struct text name)
{
    const struct node *columns = node_find(&options->task, "columns");
    for (size_t i = 1; columns && i < columns->count; i += 2) {
        const struct text text = text_of(columns->items[i].text);
        struct expression expression;
        if (!expression_read(&expression, text, &options->pool, &(struct error){0}))
            continue;
        if (expression_uses(&expression, name))
            return true;
    }
    return false;
}

static bool names_any_parameter(struct options *options, size_t count)
{
    const struct node name = {.text = options->operands.items[0]};
    const struct puzzle *puzzle;
    struct error error; /* which reading the task will give again */
    if (!read_puzzle_name(&name, &puzzle, &error))
        return false;
    for (size_t i = 1; i < count; i++) {
        const struct text key = name_in(options->operands.items[i]);
        if (key.size > 0 && (has_parameter(puzzle, key) || is_in_expression(options, key)))
            return true;
    }
    return false;
}

/* Moves the last entry of a mapping up, so that `place` entries come before it. */
static void move_last_entry(struct node *map, size_t place)
{
    struct node *target = map->items + 2 * place;
    struct node *last = map->items + map->count - 2;
    const struct node entry[2] = {last[0], last[1]};
    memmove(target + 2, target, (size_t)(last - target) * sizeof *target);
    memcpy(target, entry, sizeof entry);
}

/* A grid's keys keep the order in which they were typed, as operands or after --grid. */
static void add_parameters(struct options *options, size_t count)
{
    const bool is_grid = !node_find(&options->task, "input");
    const char *key = is_grid ? "grid" : "defaults";
    size_t added = 0;
    for (size_t i = 1; i < count; i++) {
        const char *word = options->operands.items[i];
        const struct text name = name_in(word);
        if (name.size == 0)
            continue;
        options_add_pair(options, key, name, word + name.size + 1);
        struct node *map = node_find(&options->task, key);
        map->items[map->count - 1].is_operand = true;
        if (is_grid)
            move_last_entry(map, options->grid_flags_before.items[i] + added);
        added++;
    }
}

void operands_read(struct options *options, size_t count)
{
    if (count == 0)
        return;
    options_set(options, "puzzle", options->operands.items[0]);

    /* Beside a parameter, dye=d6 is a misspelt one, and not a missing file. */
    const bool has_parameters = names_any_parameter(options, count);
    for (size_t i = 1; i < count; i++) {
        const char *word = options->operands.items[i];
        if (!has_parameters || name_in(word).size == 0)
            options_add_item(options, "input", word);
    }
    if (has_parameters)
        add_parameters(options, count);
}
