#include "marking/join.h"

static const char attachment;

/* The first of that name, unless it has another use. */
static int find_spare_column(const struct columns *columns, struct text name)
{
    const int column = columns_find(columns, name);
    return column != NOT_FOUND && !columns->is_reserved[column] ? column : NOT_FOUND;
}

/* The empty error of the run that made the questions would take the name from the result's own. */
static bool is_worth_showing(const struct bank *bank, int column)
{
    const struct bank_column *own = &bank->columns.items[column];
    return own->is_shown && (own->is_filled || !text_equal(bank->names[column], TEXT("error")));
}

static void match_twins(struct join *join, struct columns *columns)
{
    const struct bank *bank = join->bank;
    join->twins = pool_zeroed(&columns->pool, bank->columns.count, sizeof *join->twins);
    for (int i = 0; i < (int)bank->columns.count; i++) {
        const int column = columns_find(columns, bank->names[i]);
        if (is_worth_showing(bank, i) && !columns_show(columns, column)) {
            const int in_result = columns_add_cell(columns, bank->names[i]);
            ARRAY_PUSH(join->added, (struct added_column){.in_bank = i, .in_result = in_result});
        }
        join->twins[i] = find_spare_column(columns, bank->names[i]);
        if (join->twins[i] != NOT_FOUND && bank->columns.items[i].is_trusted)
            join->repeats_arguments = true;
    }
    pool_adopt(&columns->pool, join->added.items);
}

static void match_namesakes(struct join *join, struct columns *columns,
                            const struct query_settings *settings)
{
    join->namesakes = pool_zeroed(&columns->pool, settings->puzzle_count, sizeof *join->namesakes);
    for (size_t i = 0; i < settings->puzzle_count; i++) {
        const struct puzzle_settings *asked = &settings->puzzles[i];
        for (int j = 0; j < asked->puzzle->parameter_count; j++) {
            const struct text name = text_of(asked->puzzle->parameters[j].name);
            const bool is_read = parameter_is_read(asked, j);
            join->namesakes[i][j] = is_read ? find_spare_column(columns, name) : NOT_FOUND;
            if (join->namesakes[i][j] != NOT_FOUND)
                join->repeats_arguments = true;
        }
    }
}

void join_match(const struct task_input *input, struct matcher *matcher)
{
    struct join *join = columns_attach(matcher->columns, &attachment, sizeof *join);
    join->bank = input->bank;
    join->roster = input->roster;
    join->settings = matcher->settings;
    matcher->columns->shape.is_widened = true; /* a reply may have notes past its last column */
    match_twins(join, matcher->columns);
    match_namesakes(join, matcher->columns, matcher->settings);
}

const struct join *join_of(const struct columns *columns)
{
    return columns_attached(columns, &attachment);
}
