#include "marking/sender.h"

static const char attachment;

struct sender_columns {
    const struct task_input *input;
    int *columns; /* for each that names a person on the roster; or NOT_FOUND */
};

void sender_match(const struct task_input *input, struct matcher *matcher)
{
    const struct roster *roster = input->roster;
    if (!roster)
        return;
    struct columns *columns = matcher->columns;
    struct sender_columns *sender = columns_attach(columns, &attachment, sizeof *sender);
    sender->input = input;
    sender->columns = pool_zeroed(&columns->pool, roster->by.count, sizeof *sender->columns);
    for (size_t i = 0; i < roster->by.count; i++) {
        const struct person_column by = roster->by.items[i];
        sender->columns[i] = NOT_FOUND;
        if (by.source != NAMED_BY_CELL)
            continue;
        sender->columns[i] = matcher_find_named(matcher, roster->names.at[by.column]);
        columns_reserve(columns, sender->columns[i]);
    }
}

static struct text find_cell(const struct sender_columns *sender, const struct result_row *row,
                             size_t index)
{
    switch (sender->input->roster->by.items[index].source) {
    case NAMED_BY_STEM:
        return sender->input->stem;
    case NAMED_BY_DIR:
        return sender->input->dir;
    default:
        return row_cell(row, sender->columns[index]);
    }
}

static void explain_stranger(const struct sender_columns *sender, struct result_row *row)
{
    const struct roster *roster = sender->input->roster;
    buffer_add_string(&row->reason, "nobody on the roster has ");
    for (size_t i = 0; i < roster->by.count; i++) {
        buffer_add_string(&row->reason, i > 0 ? " and the " : "the ");
        buffer_add_excerpt(&row->reason, roster->names.at[roster->by.items[i].column]);
        buffer_add_byte(&row->reason, ' ');
        buffer_add_quoted(&row->reason, find_cell(sender, row, i));
    }
}

const struct roster_row *sender_find(const struct columns *columns, struct result_row *row,
                                     struct buffer *scratch)
{
    const struct sender_columns *sender = columns_attached(columns, &attachment);
    const struct roster *roster = sender->input->roster;
    scratch->size = 0;
    for (size_t i = 0; i < roster->by.count; i++)
        roster_add_to_key(scratch, find_cell(sender, row, i));
    const struct roster_row *person = roster_find(roster, buffer_text(scratch));
    if (!person)
        explain_stranger(sender, row);
    return person;
}
