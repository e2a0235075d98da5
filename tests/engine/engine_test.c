/* Random tables in random dialects. Each is written beside the result that it must give. */
#include "../support/unit.h"

#include "../support/in_memory.h"
#include "job/job.h"

#define PICK(...)                                                                                  \
    (((const char *const[]){__VA_ARGS__})[random_between(                                          \
        0, sizeof(const char *const[]){__VA_ARGS__} / sizeof(char *) - 1)])

struct example {
    char delimiter;
    bool tidy; /* nothing to unquote or trim, so that blocks are verbatim */
    struct buffer typed, expected;
    uint64_t rows, bad_lines[MAX_SHOWN_ROWS];
    size_t bad_count;
};

static void end_line(struct example *table)
{
    buffer_add_string(&table->typed, PICK("\n", "\n", "\r\n", "\r", "\r\r\n", "\n\n"));
}

static void note_bad_line(struct example *table)
{
    uint64_t line = 1;
    const char *typed = buffer_string(&table->typed);
    for (size_t i = 0; typed[i]; i++)
        line += typed[i] == '\n' || (typed[i] == '\r' && typed[i + 1] != '\n');
    if (table->bad_count < MAX_SHOWN_ROWS)
        table->bad_lines[table->bad_count++] = line;
}

static void add_quoted(struct buffer *out, const char *cell)
{
    buffer_add_byte(out, '"');
    for (; *cell; cell++)
        buffer_add_repeated(out, *cell, *cell == '"' ? 2 : 1);
    buffer_add_byte(out, '"');
}

static void expect_cell(struct example *table, const char *cell, char after)
{
    struct buffer escaped = {0};
    buffer_format(&escaped, "%s%s", *cell == '=' ? "'" : "", cell);
    if (strpbrk(cell, ",\"\r\n") || text_ends_with(text_of(cell), TEXT(" ")))
        add_quoted(&table->expected, buffer_string(&escaped));
    else
        buffer_add(&table->expected, buffer_text(&escaped));
    buffer_add_byte(&table->expected, after);
    buffer_clear(&escaped);
}

/* A letter follows each quote that is typed singly, so none can close an open cell by chance. */
static void add_note(struct example *table)
{
    const char *cell = table->tidy
                           ? PICK("a", "", "two words", "2024-03-01", "é",
                                  "a rather long note, or not;", "a", "=1+1")
                           : PICK("a", "", "6\"die", "a,b", "a;b", "a|b", "a\tb", "two\nlines",
                                  "a\r\n\r\nb", "end ", "=1+1", "say \"x\"y", "a\rb");
    const bool must_quote = strchr(cell, table->delimiter) || strpbrk(cell, "\r\n") ||
                            text_ends_with(text_of(cell), TEXT(" "));
    const char *padding = table->tidy ? "" : PICK("", "", " ");
    buffer_add_string(&table->typed, padding);
    if (must_quote || (!table->tidy && *cell && random_between(0, 2) == 0))
        add_quoted(&table->typed, cell);
    else
        buffer_add_string(&table->typed, cell);
    buffer_format(&table->typed, "%s%c", padding, table->delimiter);
    expect_cell(table, cell, ',');
}

static void add_broken_row(struct example *table)
{
    struct buffer line = {0}, reason = {0};
    buffer_format(&line, "%s%c5", PICK("\"a\"b", "\"open", "\"a\" \"b"), table->delimiter);
    note_bad_line(table);
    buffer_add(&table->typed, buffer_text(&line));
    buffer_format(&reason, "a quoted cell goes on after its closing quote: %s",
                  buffer_string(&line));
    buffer_add_string(&table->expected, ",,,,");
    expect_cell(table, buffer_string(&reason), '\n');
    buffer_clear(&line);
    buffer_clear(&reason);
}

static void add_row(struct example *table)
{
    const uint64_t kind = random_between(0, 11);
    if (kind == 0) {
        buffer_add_repeated(&table->typed, table->delimiter, random_between(0, 4));
        return;
    }
    table->rows++;
    if (kind == 1 && !table->tidy) {
        add_broken_row(table);
        return;
    }
    if (kind == 2)
        note_bad_line(table);
    add_note(table);
    /* With an interval of 1, the last seat survives. */
    const int players = kind == 2 ? 0 : (int)random_of_any_size(30);
    buffer_format(&table->typed, "%d", players);
    buffer_format(&table->expected, "%d,", players);
    if (kind == 3) {
        buffer_add_byte(&table->expected, ',');
    } else {
        buffer_add_byte(&table->typed, table->delimiter);
        add_note(table);
        table->typed.size -= kind != 4; /* now and then a delimiter trails */
    }
    if (players > 0)
        buffer_format(&table->expected, "%d,\n", players);
    else
        buffer_add_string(&table->expected,
                          ",\"players: 0 is out of range, 1 to 9223372036854775807\"\n");
}

static struct example random_table(void)
{
    struct example table = {.delimiter = *PICK(",", ",", ";", "\t", "|"),
                            .tidy = random_between(0, 2) == 0};
    buffer_add_string(&table.typed,
                      PICK("", "\xef\xbb\xbf", "A title\n", "\"Two\nlines\"\r\n\r\n", "Players\n"));
    buffer_format(&table.typed, "note%cplayers%cmore", table.delimiter, table.delimiter);
    buffer_add_string(&table.expected, "note,players,more,survivor,error\n");
    for (uint64_t rows = random_between(0, 40); rows > 0; rows--) {
        end_line(&table);
        add_row(&table);
    }
    end_line(&table);
    buffer_format(&table.typed, "%s%c7%s", table.tidy ? "last" : "\"last\"", table.delimiter,
                  PICK("", "\n", "\r"));
    buffer_add_string(&table.expected, "last,7,,7,\n");
    table.rows++;
    return table;
}

static void check_conversion(const struct task *task, struct example *table, size_t threads,
                             size_t block_size)
{
    struct conversion conversion =
        convert_in_memory(task, buffer_text(&table->typed), threads, block_size);
    assert_true(conversion.succeeded);
    assert_string_equal(buffer_string(&conversion.output), buffer_string(&table->expected));
    assert_int_equal(conversion.outcome.tally.rows, table->rows);
    size_t shown = 0;
    FOR_EACH(message, conversion.outcome.messages)
        if (message->kind == MESSAGE_BAD_ROW)
            assert_int_equal(message->line, table->bad_lines[shown++]);
    assert_int_equal(shown, table->bad_count);
    conversion_clear(&conversion);
}

static void check_everywhere(const char *yaml, struct example (*make)(void))
{
    struct job job;
    struct error error;
    assert_true(job_parse(&job, text_of(yaml), "job.yaml", &error));
    for (int round = 0; round < 400; round++) {
        struct example table = make();
        check_conversion(job.tasks, &table, 1, 1 << 16);
        check_conversion(job.tasks, &table, 1, 1);
        check_conversion(job.tasks, &table, 2, 0);
        check_conversion(job.tasks, &table, random_between(2, 5), random_between(1, 40));
        buffer_clear(&table.typed);
        buffer_clear(&table.expected);
    }
    job_clear(&job);
}

TEST(tables_give_the_same_bytes_and_lines_with_any_threads_and_blocks)
{
    check_everywhere("tasks: [{puzzle: josephus, input: a, output: b, defaults: {interval: 1}}]",
                     random_table);
}

static struct example random_judge_file(void)
{
    struct example table = {.rows = random_between(0, 30)};
    for (uint64_t row = 0; row < table.rows; row++) {
        const int players = (int)random_of_any_size(30);
        const char *before = PICK(" ", "\n", "\r\n", "\t \n\n");
        /* Only a query that begins a line may go on to the next. */
        const char *between = *before == ' ' ? PICK(" ", "  ") : PICK(" ", "\n", "  ");
        buffer_format(&table.typed, "%s%d%s1", before, players, between);
        buffer_format(&table.expected, "%d\n", players);
    }
    buffer_add_string(&table.typed, PICK("", "\n", " \r"));
    return table;
}

TEST(judge_files_are_grouped_the_same_with_any_threads_and_blocks)
{
    check_everywhere("tasks: [{puzzle: josephus, input: a, output: b, format: judge}]",
                     random_judge_file);
}

RUN_TESTS(cmocka_unit_test(tables_give_the_same_bytes_and_lines_with_any_threads_and_blocks),
          cmocka_unit_test(judge_files_are_grouped_the_same_with_any_threads_and_blocks))
