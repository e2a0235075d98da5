/* The table of task keys, and what each may be set to. */
#include <strings.h>

#include "base/name.h"
#include "base/path.h"
#include "job/task_reader.h"
#include "table/input.h"
#include "table/number.h"

bool task_read_puzzle(const struct node *name, const struct puzzle **puzzle, struct error *error)
{
    struct suggestion suggestion = {0};
    if (!node_text(name, "puzzle", &suggestion.typed, error))
        return false;
    *puzzle = puzzle_find(text_of(name->text));
    if (*puzzle || name_matches(text_of(name->text), TEXT(MIXED_PUZZLE)))
        return true;
    for (size_t i = 0; puzzles[i]; i++)
        suggestion_offer(&suggestion, puzzles[i]->name);
    suggestion_offer(&suggestion, MIXED_PUZZLE);
    return fail_at(error, name->position, "unknown puzzle '%.60s'%s", name->text,
                   strpbrk(name->text, "./") ? "; name the puzzle, and then the file"
                                             : suggestion_phrase(&suggestion, ""));
}

static bool read_puzzle(struct task_reader *reader, const char *key, const struct node *value,
                        struct error *error)
{
    struct task *task = reader->task;
    struct request *request = &task->request;
    if (!task_read_puzzle(value, &task->puzzle, error))
        return false;
    request->puzzle_column = task->puzzle ? NULL : key;
    request->topics =
        pool_zeroed(reader->pool, task->puzzle ? 1 : MAX_PUZZLES, sizeof(struct topic));
    for (size_t i = 0; puzzles[i]; i++)
        if (!task->puzzle || task->puzzle == puzzles[i])
            request->topics[request->topic_count++] = (struct topic){puzzles[i], ANSWER_BIT(0)};
    return true;
}

static bool read_path(const struct node *value, const char *key, const char **path,
                      struct error *error)
{
    return node_text(value, key, path, error) &&
           (!text_starts_with(text_of(*path), TEXT("~/")) ||
            fail_at(error, value->position, "%s: only a shell knows ~; write the folder out", key));
}

static bool read_input(struct task_reader *reader, const char *key, const struct node *value,
                       struct error *error)
{
    return read_path(value, key, &reader->task->input, error);
}

static bool read_output(struct task_reader *reader, const char *key, const struct node *value,
                        struct error *error)
{
    reader->task->output_position = value->position;
    if (!read_path(value, key, &reader->task->output, error))
        return false;
    return *path_name(value->text) ||
           fail_at(error, value->position,
                   "output names a folder; add a file's name, or " STEM ".csv");
}

static bool read_answer(struct task *task, const struct node *name, struct error *error)
{
    struct suggestion suggestion = {0};
    if (!node_text(name, "an answer", &suggestion.typed, error))
        return false;
    const int index = puzzle_find_answer(task->puzzle, text_of(name->text));
    if (index == NOT_FOUND) {
        for (const struct answer *answer = task->puzzle->answers; answer->name; answer++)
            suggestion_offer(&suggestion, answer->name);
        return fail_at(error, name->position, "%s has no answer '%.60s'%s", task->puzzle->name,
                       name->text, suggestion_phrase(&suggestion, ""));
    }
    if (task->request.topics->wanted & ANSWER_BIT(index))
        return fail_at(error, name->position, "the answer %s is given twice", name->text);
    task->request.topics->wanted |= ANSWER_BIT(index);
    task->answers[task->answer_count++] = index;
    return true;
}

static bool read_answers(struct task_reader *reader, const char *key, const struct node *value,
                         struct error *error)
{
    struct task *task = reader->task;
    struct node list;
    if (!task->puzzle)
        return fail_at(error, value->position, "mixed rows get their first answers: remove %s",
                       key);
    if (!node_list(value, key, reader->pool, &list, error))
        return false;
    task->answer_count = task->request.topics->wanted = 0;
    for (size_t i = 0; i < list.count; i++)
        if (!read_answer(task, &list.items[i], error))
            return false;
    return true;
}

static bool read_places(struct task_reader *reader, const char *key, const struct node *value,
                        struct error *error)
{
    const bool fixed = strcmp(key, "decimals") == 0;
    uint64_t places;
    if (reader->has_digits)
        return fail_at(error, value->position, "give digits or decimals, not both");
    if (!node_whole(value, key, fixed ? 0 : 1, MAX_PLACES, &places, error))
        return false;
    reader->has_digits = true;
    reader->task->precision = (struct precision){(int)places, fixed};
    return true;
}

static bool read_max_steps(struct task_reader *reader, const char *key, const struct node *value,
                           struct error *error)
{
    return node_whole(value, key, 1, UINT64_MAX, &reader->task->max_steps, error);
}

/* `*second` tells which of the two words it is. */
static bool read_either(const struct node *value, const char *key, const char *const words[3],
                        bool *second, struct error *error)
{
    int choice;
    if (!node_choice(value, key, words, &choice, error))
        return false;
    *second = choice;
    return true;
}

static bool read_on_error(struct task_reader *reader, const char *key, const struct node *value,
                          struct error *error)
{
    return read_either(value, key, (const char *[]){"keep", "stop", NULL},
                       &reader->task->stop_on_error, error);
}

static bool read_format(struct task_reader *reader, const char *key, const struct node *value,
                        struct error *error)
{
    struct task *task = reader->task;
    bool judge;
    if (!read_either(value, key, (const char *[]){"csv", "judge", NULL}, &judge, error))
        return false;
    if (judge) {
        task->source = FROM_JUDGE;
        task->stop_on_error = true;
        reader->headless = value;
    }
    return true;
}

static bool read_decimal_mark(struct task_reader *reader, const char *key, const struct node *value,
                              struct error *error)
{
    bool comma;
    if (!read_either(value, key, (const char *[]){".", ",", NULL}, &comma, error))
        return false;
    reader->task->request.decimal_mark = comma ? ',' : '.';
    return true;
}

static bool read_header(struct task_reader *reader, const char *key, const struct node *value,
                        struct error *error)
{
    bool present;
    if (node_boolean(value, key, &present, error)) {
        reader->headless = present ? NULL : value;
        return true;
    }
    struct node list;
    if (!node_list(value, key, reader->pool, &list, error))
        return false;
    if (list.count > MAX_COLUMNS)
        return fail_at(error, value->position, "header is past the limit of 16,384 columns");
    struct text *names = pool_zeroed(reader->pool, list.count, sizeof *names);
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].kind != NODE_TEXT)
            return fail_at(error, list.items[i].position, "a column's name must be text");
        names[i] = text_of(list.items[i].text);
    }
    reader->task->names = (struct cells){names, list.count};
    reader->headless = value;
    return true;
}

static bool read_delimiter(struct task_reader *reader, const char *key, const struct node *value,
                           struct error *error)
{
    const char *text;
    if (!node_text(value, key, &text, error))
        return false;
    if (strcasecmp(text, "tab") == 0 || strcmp(text, "\\t") == 0)
        text = "\t";
    reader->task->delimiter = *text;
    return (!text[1] && (unsigned char)*text < 0x80 && *text != '"' && !is_line_end(*text)) ||
           fail_at(error, value->position,
                   "%s is tab, or one ASCII character other than a quote or a line end", key);
}

static bool read_output_dialect(struct task_reader *reader, const char *key,
                                const struct node *value, struct error *error)
{
    const char *names[DIALECT_COUNT + 1] = {0};
    for (size_t i = 0; i < DIALECT_COUNT; i++)
        names[i] = dialects[i].name;
    int choice;
    if (!node_choice(value, key, names, &choice, error))
        return false;
    reader->task->writer.dialect = dialects[choice];
    return true;
}

static bool read_encoding(struct task_reader *reader, const char *key, const struct node *value,
                          struct error *error)
{
    if (!node_text(value, key, &reader->task->encoding, error))
        return false;
    return input_knows_encoding(value->text) ||
           fail_at(error, value->position, "unknown encoding '%.60s'; iconv -l lists them",
                   value->text);
}

static bool read_escape_formulas(struct task_reader *reader, const char *key,
                                 const struct node *value, struct error *error)
{
    return node_boolean(value, key, &reader->task->writer.escape_formulas, error);
}

static bool read_expect(struct task_reader *reader, const char *key, const struct node *value,
                        struct error *error)
{
    return node_text(value, key, &reader->task->request.claim_column, error);
}

static bool read_tolerance(struct task_reader *reader, const char *key, const struct node *value,
                           struct error *error)
{
    if (!node_text(value, key, &reader->task->tolerance, error))
        return false;
    mpq_t tolerance;
    mpq_init(tolerance);
    const bool valid =
        number_read_real(text_of(value->text), 0, tolerance) && mpq_sgn(tolerance) >= 0;
    mpq_clear(tolerance);
    return valid || fail_at(error, value->position, "%s: '%.60s' is not a number of 0 or more", key,
                            value->text);
}

#define TABLES_ONLY (FROM_JUDGE | FROM_GRID)

const struct task_key task_keys[MAX_TASK_KEYS + 1] = {
    {"puzzle", "NAME", NULL, read_puzzle},
    {"answers", "A,B", "the answers to append (the puzzle's first)", read_answers},
    {"digits", "N", "significant digits, 1 to 100 (15)", read_places},
    {"decimals", "N", "instead: decimal places, 0 to 100", read_places},
    {"max_steps", "N", "the most work for one row (1e9)", read_max_steps},
    {"on_error", "WHAT", "keep a bad row, or stop", read_on_error},
    {"format", "NAME", "csv, or judge: bare numbers in and out", read_format},
    {"grid", "NAME=1..9", "sweep these values, with no input", read_grid, FROM_JUDGE},
    {"input", "FILE", NULL, read_input, FROM_GRID},
    {"output", "FILE", "where the result goes (-)", read_output},
    {"columns", "NAME=COL", "read a parameter from this column", read_columns, TABLES_ONLY},
    {"defaults", "NAME=N", "for a missing column or empty cell", read_defaults},
    {"header", "A,B|false", "the columns of a file with no header", read_header, TABLES_ONLY},
    {"delimiter", "CHAR", "one character, or tab (found)", read_delimiter, TABLES_ONLY},
    {"decimal_mark", "MARK", ". or , in the numbers read", read_decimal_mark},
    {"encoding", "NAME", "the input's, such as UTF-16", read_encoding, FROM_GRID},
    {"output_dialect", "NAME", "csv, tsv, excel or excel-semicolon", read_output_dialect,
     FROM_JUDGE},
    {"escape_formulas", "BOOL", "put ' before formulas (true)", read_escape_formulas},
    {"expect", "COL", "grade the claims in this column", read_expect, TABLES_ONLY},
    {"tolerance", "X", "for real claims (1e-5)", read_tolerance},
};
