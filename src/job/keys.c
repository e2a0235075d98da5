/* What each task key may be set to. */
#include "job/keys.h"

#include <strings.h>

#include "base/path.h"
#include "value/real.h"

static bool read_text(struct task_reader *reader, const struct node *value, const char **text)
{
    return node_text(value, reader->key->name, text, reader->error);
}

/* The index of the choice, or NOT_FOUND. */
static int read_choice(struct task_reader *reader, const struct node *value)
{
    return node_choice(value, reader->key->name, key_choices(reader->key), reader->error);
}

static bool read_path(struct task_reader *reader, const struct node *value, const char **path)
{
    return read_text(reader, value, path) &&
           (!text_starts_with(text_of(*path), TEXT("~/")) ||
            fail_on(reader, value, "%s: only a shell knows ~; write the folder out",
                    reader->key->name));
}

static bool read_input(struct task_reader *reader, const struct node *value)
{
    return read_path(reader, value, &reader->task->input);
}

static bool read_output(struct task_reader *reader, const struct node *value)
{
    reader->task->output_position = value->position;
    if (!read_path(reader, value, &reader->task->output))
        return false;
    if (value->is_bare && (strcmp(value->text, "~") == 0 || strcasecmp(value->text, "null") == 0))
        return fail_on(reader, value, "output: %s means no value in YAML; name a file, or '-'",
                       value->text);
    if (strpbrk(value->text, "\r\n"))
        return fail_on(reader, value,
                       "output holds a line end; write it on one line, with no | or >");
    return *path_name(value->text) ||
           fail_on(reader, value, "output names a folder; add a file's name, or " STEM ".csv");
}

static bool read_places(struct task_reader *reader, const struct node *value, bool fixed)
{
    uint64_t places;
    if (reader->has_digits)
        return fail_on(reader, value, "give digits or decimals, not both");
    if (!node_whole(value, reader->key->name, !fixed, MAX_PLACES, &places, reader->error))
        return false;
    reader->settings->precision = (struct precision){(int)places, fixed};
    return reader->has_digits = true;
}

static bool read_digits(struct task_reader *reader, const struct node *value)
{
    return read_places(reader, value, false);
}

static bool read_decimals(struct task_reader *reader, const struct node *value)
{
    return read_places(reader, value, true);
}

static bool read_max_steps(struct task_reader *reader, const struct node *value)
{
    return node_whole(value, reader->key->name, 1, UINT64_MAX, &reader->settings->max_steps,
                      reader->error);
}

static bool read_on_error(struct task_reader *reader, const struct node *value)
{
    const int choice = read_choice(reader, value);
    reader->settings->stop_on_error = choice == 1;
    return choice != NOT_FOUND;
}

static bool read_format(struct task_reader *reader, const struct node *value)
{
    const int choice = read_choice(reader, value);
    if (choice == NOT_FOUND)
        return false;
    reader->settings->read.format = reader->settings->write.format = formats[choice];
    reader->headless = formats[choice]->traits & READS_NAMES ? NULL : value;
    return true;
}

static bool read_decimal_mark(struct task_reader *reader, const struct node *value)
{
    return read_choice(reader, value) != NOT_FOUND &&
           (reader->settings->decimal_mark = *value->text);
}

static bool read_header(struct task_reader *reader, const struct node *value)
{
    bool present;
    if (node_boolean(value, reader->key->name, &present, reader->error)) {
        reader->headless = present ? NULL : value;
        return true;
    }
    struct node list;
    if (!node_list(value, reader->key->name, reader->pool, &list, reader->error))
        return false;
    if (list.count > MAX_COLUMNS)
        return fail_on(reader, value, "header is past the limit of 16,384 columns");
    struct text *names = pool_zeroed(reader->pool, list.count, sizeof *names);
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].kind != NODE_TEXT)
            return fail_on(reader, &list.items[i], "a column's name must be text");
        names[i] = text_of(list.items[i].text);
    }
    reader->settings->read.names = (struct cells){names, list.count};
    reader->headless = value;
    return true;
}

static bool read_delimiter(struct task_reader *reader, const struct node *value)
{
    const char *text;
    if (!read_text(reader, value, &text))
        return false;
    if (strcasecmp(text, "tab") == 0 || strcmp(text, "\\t") == 0)
        text = "\t";
    reader->settings->read.delimiter = *text;
    return (!text[1] && (unsigned char)*text < 0x80 && *text != '"' && !is_line_end(*text)) ||
           fail_on(reader, value,
                   "delimiter is tab, or one ASCII character other than a quote or a line end");
}

static bool read_quotes(struct task_reader *reader, const struct node *value)
{
    bool quotes;
    const bool valid = node_boolean(value, reader->key->name, &quotes, reader->error);
    reader->settings->read.plain_quotes = !quotes;
    return valid;
}

static bool read_output_dialect(struct task_reader *reader, const struct node *value)
{
    return (reader->settings->write.dialect = read_choice(reader, value)) != NOT_FOUND;
}

static bool read_encoding(struct task_reader *reader, const struct node *value)
{
    return read_text(reader, value, &reader->settings->read.encoding) &&
           (input_knows_encoding(value->text) ||
            fail_on(reader, value, "unknown encoding '%.60s'; iconv -l lists them", value->text));
}

static bool read_escape_formulas(struct task_reader *reader, const struct node *value)
{
    return node_boolean(value, reader->key->name, &reader->settings->write.escape_formulas,
                        reader->error);
}

static bool read_expect(struct task_reader *reader, const struct node *value)
{
    return read_text(reader, value, &reader->settings->claim_column);
}

static bool read_tolerance(struct task_reader *reader, const struct node *value)
{
    if (!read_text(reader, value, &reader->settings->tolerance))
        return false;
    mpq_t tolerance;
    mpq_init(tolerance);
    const bool valid = real_read(text_of(value->text), 0, tolerance) && mpq_sgn(tolerance) >= 0;
    mpq_clear(tolerance);
    return valid ||
           fail_on(reader, value, "tolerance: '%.60s' is not a number of 0 or more", value->text);
}

const struct task_key task_keys[] = {
    {"puzzle", "NAME", NULL, read_puzzle},
    {"answers", "A,B", "the answers to append (the puzzle's first)", read_answers},
    {"digits", "N", "significant digits, 1 to 100 (15)", read_digits, KEY_SHAPES_ANSWERS},
    {"decimals", "N", "instead: decimal places, 0 to 100", read_decimals, KEY_SHAPES_ANSWERS},
    {"max_steps", "N", "the most work for one row (1e9)", read_max_steps, KEY_SHAPES_ANSWERS},
    {"on_error", "WHAT", "at a bad row", read_on_error, .choices = "keep|stop"},
    {"format", "NAME", "of the input and the result", read_format},
    {"grid", "NAME=1..9", "sweep these values, with no input", read_grid, KEY_IS_MAPPING},
    {"input", "FILE", NULL, read_input, KEY_NAMES_FILE, READS_FILES},
    {"output", "FILE", "where the result goes (-)", read_output, KEY_NAMES_FILE, .letter = 'o'},
    {"columns", "NAME=COL", "read a parameter from this column", read_columns, KEY_IS_MAPPING,
     READS_NAMES},
    {"defaults", "NAME=N", "for a missing column or empty cell", read_defaults, KEY_IS_MAPPING},
    {"header", "A,B|false", "the columns of a file with no header", read_header, 0, READS_NAMES},
    {"delimiter", "CHAR", "one character, or tab (found)", read_delimiter, 0, READS_DELIMITERS},
    {"quotes", "BOOL", "false makes quotes plain text", read_quotes, 0, READS_DELIMITERS,
     "true|false"},
    {"decimal_mark", "MARK", "in the numbers read", read_decimal_mark, .choices = ".|,"},
    {"encoding", "NAME", "the input's, such as UTF-16", read_encoding, 0, READS_FILES},
    {"output_dialect", "NAME", "of CSV", read_output_dialect, 0, WRITES_DIALECTS, DIALECT_NAMES},
    {"escape_formulas", "BOOL", "put ' before formulas", read_escape_formulas,
     .choices = "true|false"},
    {"expect", "COL", "grade the claims in this column", read_expect, 0, READS_NAMES},
    {"tolerance", "X", "for real claims (1e-5)", read_tolerance},
    {0},
};

const char *key_choices(const struct task_key *key)
{
    return key->read == read_format ? format_names() : key->choices;
}
