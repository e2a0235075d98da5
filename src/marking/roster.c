#include "marking/roster.h"

#include <stdlib.h>

#include "base/name.h"
#include "binding/table_walk.h"
#include "io/formats.h"
#include "marking/bank.h"
#include "marking/keys.h"

enum { MAX_ROSTER_ROWS = 2000000, MAX_ROSTER_SIZE = 256 << 20 };

static const char attachment;

/* What a header has for each name in scores_by. */
struct found_columns {
    ARRAY(struct person_column) by;
};

static struct person_column find_person_column(struct matcher *matcher, struct text name)
{
    struct person_column found = {.source = NAMED_BY_CELL};
    if (text_equal(name, TEXT(STEM))) {
        found.source = NAMED_BY_STEM;
        name = TEXT("stem");
    } else if (text_equal(name, TEXT(DIR_NAME))) {
        found.source = NAMED_BY_DIR;
        name = TEXT("dir");
    }
    struct columns *columns = matcher->columns;
    found.column = matcher_find_named(matcher, name);
    columns_reserve(columns, found.column);
    if (found.column != NOT_FOUND)
        return found;
    if (columns->missing_count == 0)
        buffer_format(&matcher->lack,
                      "scores_by names the person by %.*s, which is no column among %s; call it so "
                      "in the roster too",
                      TEXT_FORMAT(text_clip(name, 60)), columns_list_names(columns));
    columns->missing_count++;
    return found;
}

static void match(const struct header_rules *rules, struct matcher *matcher)
{
    const struct settings *settings = rules->context;
    struct columns *columns = matcher->columns;
    struct found_columns *found = columns_attach(columns, &attachment, sizeof *found);
    FOR_EACH(list, settings->scores_by) {
        const struct cells names = columns_split_names(columns, *list);
        for (size_t i = 0; i < names.count; i++)
            ARRAY_PUSH(found->by, find_person_column(matcher, names.at[i]));
    }
    pool_adopt(&columns->pool, found->by.items);
}

struct reading {
    struct roster *roster;
    struct header_rules rules;
    struct buffer key;
    size_t size; /* of all the cells */
};

static struct cells keep_cells(struct roster *roster, struct cells cells)
{
    return cells_copy(cells, pool_zeroed(&roster->pool, cells.count, sizeof *cells.at),
                      &roster->pool);
}

static bool take_heading(void *context, struct heading heading, struct error *error)
{
    struct reading *reading = context;
    struct roster *roster = reading->roster;
    struct columns columns;
    const bool can_serve = columns_match(&columns, &reading->rules, heading, error);
    const struct found_columns *found = columns_attached(&columns, &attachment);
    FOR_EACH(column, found->by)
        ARRAY_PUSH(roster->by, *column);
    roster->names = keep_cells(roster, heading.names);
    roster->set_column = columns_find(&columns, TEXT("set"));
    if (roster->set_column == NOT_FOUND)
        roster->set_column =
            columns_find(&columns, keys_name_set(reading->rules.context, &columns));
    columns_clear(&columns);
    return can_serve;
}

void roster_add_to_key(struct buffer *key, struct text cell)
{
    name_add_to_key(key, key_spell(cell));
}

static bool fail_on_twin(const struct roster *roster, struct cells cells, struct error *error)
{
    struct buffer name = {0};
    buffer_add_quoted(&name, cell_at(cells, (size_t)roster->by.items->column));
    error_set(error, NOWHERE,
              "%s is on the roster twice; in scores_by, name columns that tell people apart",
              buffer_string(&name));
    buffer_clear(&name);
    return false;
}

static bool take_row(void *context, struct result_row *row, struct error *error)
{
    struct reading *reading = context;
    struct roster *roster = reading->roster;
    for (size_t i = 0; i < row->cells.count; i++)
        reading->size += row->cells.at[i].size + sizeof *row->cells.at;
    if (roster->rows.count == MAX_ROSTER_ROWS || reading->size > MAX_ROSTER_SIZE)
        return fail(error, "it is past the limit of 2,000,000 rows, or of 256 MiB");

    struct roster_row kept = {.cells = keep_cells(roster, row->cells)};
    reading->key.size = 0;
    FOR_EACH(by, roster->by) {
        roster_add_to_key(&reading->key, row_cell(row, by->column));
        if (!text_is_blank(row_cell(row, by->column)))
            kept.is_person = true;
    }
    const struct text key = buffer_text(&reading->key);
    if (kept.is_person && roster_find(roster, key))
        return fail_on_twin(roster, row->cells, error);
    if (kept.is_person)
        map_put(&roster->people, key, roster->rows.count);
    ARRAY_PUSH(roster->rows, kept);
    roster->hash = hash_combine(roster->hash, text_hash(key));
    roster->hash = hash_combine(roster->hash, text_hash(roster_find_set(roster, &kept)));
    return true;
}

struct roster *roster_read(const struct settings *settings, int descriptor, struct outcome *outcome)
{
    struct roster *roster = memory_zeroed(1, sizeof *roster);
    struct reading reading = {.roster = roster, .rules = rules_for_names(match, settings)};
    const struct table_visitor visitor = {.rules = reading.rules,
                                          .take_heading = take_heading,
                                          .take_row = take_row,
                                          .context = &reading};
    const struct read_settings by_name = {0};
    struct reader *reader = format_open(&by_name, outcome->input, descriptor, &outcome->error);
    bool is_read = reader && table_walk(&visitor, reader, outcome);
    if (is_read && roster->people.count == 0)
        is_read = fail(&outcome->error, "it names nobody");
    reader_close(reader);
    buffer_clear(&reading.key);
    if (is_read)
        return roster;
    roster_destroy(roster);
    return NULL;
}

void roster_destroy(struct roster *roster)
{
    if (!roster)
        return;
    free(roster->by.items);
    free(roster->rows.items);
    map_clear(&roster->people);
    pool_clear(&roster->pool);
    free(roster);
}

const struct roster_row *roster_find(const struct roster *roster, struct text key)
{
    const uint64_t *index = map_find(&roster->people, key);
    return index ? &roster->rows.items[*index] : NULL;
}

struct text roster_find_set(const struct roster *roster, const struct roster_row *person)
{
    if (roster->set_column == NOT_FOUND)
        return TEXT("");
    return key_spell(cell_at(person->cells, (size_t)roster->set_column));
}
