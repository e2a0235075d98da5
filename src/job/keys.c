/* What each task key may be set to. */
#include "job/keys.h"

#include <strings.h>

#include "io/formats.h"
#include "job/answers.h"
#include "job/asking.h"
#include "job/files.h"
#include "job/grid.h"
#include "job/marking.h"
#include "job/parameters.h"

static bool read_text(struct task_reader *reader, const struct node *value, const char **text)
{
    return node_text(value, reader->key->name, text, reader->error);
}

/* Sets the index among the key's choices. */
static bool read_choice(struct task_reader *reader, const struct node *value, int *choice)
{
    return node_choice(value, reader->key->name, key_choices(reader->key), choice, reader->error);
}

static bool read_places(struct task_reader *reader, const struct node *value, bool fixed)
{
    uint64_t places;
    if (fixed && node_find(reader->map, "digits"))
        return fail_on(reader, value, "give digits or decimals, not both");
    const uint64_t least = fixed ? 0 : 1;
    if (!node_whole(value, reader->key->name, least, MAX_PLACES, &places, reader->error))
        return false;
    reader->settings->queries.precision = (struct precision){.places = (int)places, .fixed = fixed};
    return true;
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
    return node_whole(value, reader->key->name, 1, UINT64_MAX, &reader->settings->queries.max_steps,
                      reader->error);
}

static bool read_on_error(struct task_reader *reader, const struct node *value)
{
    enum { KEEP, STOP };
    int choice;
    if (!read_choice(reader, value, &choice))
        return false;
    reader->settings->files.stop_on_error = choice == STOP;
    return true;
}

static bool read_attempts(struct task_reader *reader, const struct node *value)
{
    int choice;
    if (!read_choice(reader, value, &choice))
        return false;
    reader->settings->marking.attempts = (enum attempts)(ATTEMPTS_MEAN + choice);
    return true;
}

static bool read_input_format(struct task_reader *reader, const struct node *value)
{
    int choice;
    if (!read_choice(reader, value, &choice))
        return false;
    const struct format *format = formats[choice];
    reader->settings->files.read.format = format;
    reader->source_name = format->name;
    reader->source_traits = format->traits;
    return true;
}

static bool read_output_format(struct task_reader *reader, const struct node *value)
{
    int choice;
    if (!read_choice(reader, value, &choice))
        return false;
    reader->settings->files.write.format = formats[choice];
    return true;
}

static bool read_format(struct task_reader *reader, const struct node *value)
{
    return read_input_format(reader, value) && read_output_format(reader, value);
}

static bool read_layout(struct task_reader *reader, const struct node *value)
{
    int choice;
    if (!read_choice(reader, value, &choice))
        return false;
    reader->settings->files.read.layout = (enum layout)choice;
    reader->settings->files.write.layout = (enum layout)choice;
    return true;
}

static bool read_line(struct task_reader *reader, const struct node *value)
{
    return node_prose(value, reader->key->name, &reader->settings->files.write.line, reader->error);
}

static bool read_sheet(struct task_reader *reader, const struct node *value)
{
    return read_text(reader, value, &reader->settings->files.read.sheet);
}

static bool read_decimal_mark(struct task_reader *reader, const struct node *value)
{
    enum { POINT, COMMA };
    int choice;
    if (!read_choice(reader, value, &choice))
        return false;
    reader->settings->queries.decimal_mark = choice == COMMA ? ',' : '.';
    return true;
}

static bool read_header(struct task_reader *reader, const struct node *value)
{
    bool present;
    if (node_boolean(value, reader->key->name, &present, reader->error)) {
        reader->headless = present ? NULL : value;
        return true;
    }
    /* It is no boolean, so it is a list of names. */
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
    reader->settings->files.read.names = (struct cells){.at = names, .count = list.count};
    reader->names_key = reader->key->name;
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
    const bool is_one_ascii = strlen(text) == 1 && (unsigned char)*text < 0x80;
    if (!is_one_ascii || *text == '"' || is_line_end(*text))
        return fail_on(reader, value,
                       "delimiter is tab, or one ASCII character other than a quote or a line end");
    reader->settings->files.read.delimiter = *text;
    return true;
}

static bool read_quotes(struct task_reader *reader, const struct node *value)
{
    bool quotes;
    if (!node_boolean(value, reader->key->name, &quotes, reader->error))
        return false;
    reader->settings->files.read.quotes = quotes ? QUOTES_ENCLOSE : QUOTES_ARE_TEXT;
    return true;
}

static bool read_output_dialect(struct task_reader *reader, const struct node *value)
{
    int choice;
    if (!read_choice(reader, value, &choice))
        return false;
    reader->settings->files.write.dialect = choice;
    reader->settings->files.scores_dialect = choice;
    reader->task->has_dialect = true;
    return true;
}

static bool read_encoding(struct task_reader *reader, const struct node *value)
{
    if (!read_text(reader, value, &reader->settings->files.read.encoding))
        return false;
    if (!input_knows_encoding(value->text))
        return fail_on(
            reader, value,
            "unknown encoding '%.60s'; iconv -l lists them, such as WINDOWS-1252 and UTF-16",
            value->text);
    return true;
}

static bool read_escape_formulas(struct task_reader *reader, const struct node *value)
{
    return node_boolean(value, reader->key->name, &reader->settings->files.write.escape_formulas,
                        reader->error);
}

enum { EXPLAIN_AND_TEST = KEY_FOR_EXPLAIN | KEY_FOR_TEST };

/*
 * Keys are read in this order, each after those that it depends on: the puzzle before anything that
 * names its parameters or answers, a sample before its grid, and formats before files.
 */
const struct task_key task_keys[] = {
    {.name = "puzzle",
     .placeholder = "NAME",
     .summary = "the puzzle that the rows ask about",
     .value = TAKES_PUZZLE,
     .read = read_puzzle,
     .group = GROUP_ANSWERS,
     .uses = KEY_FOR_TEST | KEY_IS_OPERAND},
    {.name = "answers",
     .placeholder = "A,B|none",
     .summary = "the answers to append (the puzzle's first)",
     .value = TAKES_ANSWERS,
     .read = read_answers,
     .group = GROUP_ANSWERS,
     .uses = KEY_FOR_TEST | KEY_IS_COMMON | KEY_IS_COMMON_IN_TEST},
    {.name = "digits",
     .placeholder = "N",
     .summary = "significant digits, 1 to 100 (15)",
     .value = TAKES_NUMBER,
     .read = read_digits,
     .group = GROUP_ANSWERS,
     .uses = EXPLAIN_AND_TEST | KEY_IS_COMMON},
    {.name = "decimals",
     .placeholder = "N",
     .summary = "decimal places, 0 to 100, in place of digits",
     .value = TAKES_NUMBER,
     .read = read_decimals,
     .group = GROUP_ANSWERS,
     .uses = EXPLAIN_AND_TEST | KEY_IS_COMMON},
    {.name = "max_steps",
     .placeholder = "N",
     .summary = "the most work for one row (1e9)",
     .value = TAKES_NUMBER,
     .read = read_max_steps,
     .group = GROUP_ANSWERS,
     .uses = EXPLAIN_AND_TEST},
    {.name = "time_limit",
     .placeholder = "SECONDS",
     .summary = "for a file; in test, a run's CPU time (2)",
     .value = TAKES_NUMBER,
     .read = read_time_limit,
     .group = GROUP_ANSWERS,
     .uses = KEY_SHAPES_NOTHING | KEY_FOR_TEST | KEY_IS_COMMON_IN_TEST},
    {.name = "on_error",
     .placeholder = "WHAT",
     .summary = "what a bad row does to its file (keep)",
     .read = read_on_error,
     .group = GROUP_ANSWERS,
     .choices = "keep|stop"},
    {.name = "columns",
     .placeholder = "NAME=COL",
     .summary = "a parameter's column, as in interval=k+1",
     .value = TAKES_PARAMETERS,
     .read = read_columns,
     .group = GROUP_READING,
     .uses = KEY_IS_MAPPING | KEY_FOR_TEST | KEY_IS_COMMON},
    {.name = "defaults",
     .placeholder = "NAME=VALUE",
     .summary = "the value for a missing column or empty cell",
     .value = TAKES_PARAMETERS,
     .read = read_defaults,
     .group = GROUP_READING,
     .uses = KEY_IS_MAPPING | KEY_FOR_TEST | KEY_IS_COMMON},
    {.name = "format",
     .placeholder = "NAME",
     .summary = "the format of input and result (by name)",
     .read = read_format,
     .group = GROUP_READING,
     .uses = KEY_IS_COMMON},
    {.name = "input_format",
     .placeholder = "NAME",
     .summary = "the format of the input alone",
     .read = read_input_format,
     .group = GROUP_READING,
     .traits = READS_FILES},
    {.name = "output_format",
     .placeholder = "NAME",
     .summary = "the format of the result alone",
     .read = read_output_format,
     .group = GROUP_WRITING},
    {.name = "header",
     .placeholder = "A,B|false",
     .summary = "the columns of a file with no header",
     .value = TAKES_LIST,
     .read = read_header,
     .group = GROUP_READING,
     .uses = KEY_FOR_TEST | KEY_IS_COMMON_IN_TEST,
     .traits = READS_FIELDS},
    {.name = "handout",
     .placeholder = "BOOL",
     .summary = "write a sheet of questions to give out",
     .value = TAKES_BOOLEAN,
     .read = read_handout,
     .group = GROUP_CASES,
     .choices = "true|false"},
    {.name = "sample",
     .placeholder = "N",
     .summary = "take N rows of the grid",
     .value = TAKES_NUMBER,
     .read = read_sample,
     .group = GROUP_CASES,
     .uses = KEY_FOR_TEST | KEY_IS_COMMON | KEY_IS_COMMON_IN_TEST},
    {.name = "seed",
     .placeholder = "N",
     .summary = "fixes the sample (0)",
     .value = TAKES_NUMBER,
     .read = read_seed,
     .group = GROUP_CASES,
     .uses = KEY_FOR_TEST},
    {.name = "grid",
     .placeholder = "NAME=1..9",
     .summary = "sweep these values, with no input",
     .value = TAKES_GRID,
     .read = read_grid,
     .group = GROUP_CASES,
     .uses = KEY_IS_MAPPING | KEY_FOR_TEST},
    {.name = "input",
     .placeholder = "FILE",
     .summary = "a path, a glob, or a list of those",
     .value = TAKES_LIST,
     .read = read_input,
     .group = GROUP_READING,
     .uses = KEY_SHAPES_NOTHING | KEY_IS_LIST | KEY_FOR_TEST | KEY_IS_OPERAND,
     .traits = READS_FILES},
    {.name = "sheet",
     .placeholder = "NAME",
     .summary = "a workbook's sheet (the first with a header)",
     .read = read_sheet,
     .group = GROUP_READING,
     .traits = READS_SHEETS},
    {.name = "delimiter",
     .placeholder = "CHAR",
     .summary = "one character, or tab (found)",
     .read = read_delimiter,
     .group = GROUP_READING,
     .traits = READS_DELIMITERS},
    {.name = "quotes",
     .placeholder = "BOOL",
     .summary = "false makes quotes plain text",
     .value = TAKES_BOOLEAN,
     .read = read_quotes,
     .group = GROUP_READING,
     .traits = READS_DELIMITERS,
     .choices = "true|false"},
    {.name = "decimal_mark",
     .placeholder = "MARK",
     .summary = "the decimal mark of the numbers that are read",
     .read = read_decimal_mark,
     .group = GROUP_READING,
     .choices = ".|,"},
    {.name = "encoding",
     .placeholder = "NAME",
     .summary = "the input's encoding, such as UTF-16",
     .read = read_encoding,
     .group = GROUP_READING,
     .traits = READS_TEXT},
    {.name = "output",
     .placeholder = "FILE",
     .summary = "where the result goes (-)",
     .read = read_output,
     .group = GROUP_WRITING,
     .uses = KEY_SHAPES_NOTHING | KEY_IS_COMMON,
     .letter = 'o'},
    {.name = "output_dialect",
     .placeholder = "NAME",
     .summary = "the kind of CSV that is written",
     .read = read_output_dialect,
     .group = GROUP_WRITING,
     .traits = WRITES_DIALECTS,
     .choices = DIALECT_NAMES},
    {.name = "escape_formulas",
     .placeholder = "BOOL",
     .summary = "put ' before formulas in CSV",
     .value = TAKES_BOOLEAN,
     .read = read_escape_formulas,
     .group = GROUP_WRITING,
     .choices = "true|false"},
    {.name = "failure_note",
     .placeholder = "FILE",
     .summary = "holds the reason while an input fails",
     .read = read_failure_note,
     .group = GROUP_WRITING,
     .uses = KEY_SHAPES_NOTHING},
    {.name = "split",
     .placeholder = "N",
     .summary = "N rows to each {part}; in test, to a run (1)",
     .value = TAKES_NUMBER,
     .read = read_split,
     .group = GROUP_CASES,
     .uses = KEY_FOR_TEST | KEY_IS_COMMON_IN_TEST},
    {.name = "instruction",
     .placeholder = "TEXT",
     .summary = "text that ends each question",
     .read = read_instruction,
     .group = GROUP_CASES},
    {.name = "layout",
     .placeholder = "NAME",
     .summary = "how a judge's queries stand (bare)",
     .read = read_layout,
     .group = GROUP_JUDGES,
     .uses = KEY_FOR_TEST | KEY_IS_COMMON_IN_TEST,
     .traits = HAS_LAYOUTS,
     .choices = LAYOUT_NAMES},
    {.name = "line",
     .placeholder = "TEXT",
     .summary = "a judge's line, as 'Case {row}: {survivor}'",
     .read = read_line,
     .group = GROUP_JUDGES,
     .uses = KEY_FOR_TEST | KEY_IS_COMMON_IN_TEST,
     .traits = WRITES_LINES},
    {.name = "questions",
     .placeholder = "FILE",
     .summary = "the questions that the input replies to",
     .value = TAKES_LIST,
     .read = read_questions,
     .group = GROUP_MARKING,
     .uses = KEY_IS_LIST,
     .traits = READS_FILES},
    {.name = "reply_columns",
     .placeholder = "NAME*",
     .summary = "a form's columns that hold the replies",
     .value = TAKES_LIST,
     .read = read_reply_columns,
     .group = GROUP_MARKING,
     .uses = KEY_IS_LIST},
    {.name = "expect",
     .placeholder = "[ANSWER=]COL",
     .summary = "grade the claims in this column",
     .value = TAKES_CLAIMS,
     .read = read_expect,
     .group = GROUP_MARKING,
     .uses = KEY_IS_LIST | KEY_IS_COMMON,
     .traits = READS_FILES},
    {.name = "extract",
     .placeholder = "BOOL",
     .summary = "find each claim in prose",
     .value = TAKES_BOOLEAN,
     .read = read_extract,
     .group = GROUP_MARKING,
     .choices = "true|false"},
    {.name = "tolerance",
     .placeholder = "X",
     .summary = "how far a real claim may be off (1e-5)",
     .value = TAKES_NUMBER,
     .read = read_tolerance,
     .group = GROUP_MARKING,
     .uses = KEY_FOR_TEST | KEY_IS_COMMON_IN_TEST},
    {.name = "correct_digits",
     .placeholder = "N",
     .summary = "the significant digits that a claim must have",
     .value = TAKES_NUMBER,
     .read = read_correct_digits,
     .group = GROUP_MARKING},
    {.name = "scores",
     .placeholder = "FILE",
     .summary = "also write a table of scores",
     .read = read_scores,
     .group = GROUP_MARKING,
     .uses = KEY_SHAPES_NOTHING},
    {.name = "scores_by",
     .placeholder = "COL,COL",
     .summary = "the columns that group the scores",
     .value = TAKES_LIST,
     .read = read_scores_by,
     .group = GROUP_MARKING,
     .uses = KEY_IS_LIST},
    {.name = "roster",
     .placeholder = "FILE",
     .summary = "a table of the people whom scores_by names",
     .read = read_roster,
     .group = GROUP_MARKING},
    {.name = "attempts",
     .placeholder = "WHICH",
     .summary = "which of repeated replies counts",
     .read = read_attempts,
     .group = GROUP_MARKING,
     .choices = ATTEMPTS_NAMES},
    {0},
};

const char *key_choices(const struct task_key *key)
{
    const bool names_format = key->read == read_format || key->read == read_input_format ||
                              key->read == read_output_format;
    return names_format ? format_names() : key->choices;
}
