#include "binding/sheets.h"

#include <stdlib.h>

#include "binding/header.h"

enum { MAX_LISTED_SIZE = 400 };

struct surveyed_sheet {
    const char *name;
    struct survey survey;
};

/* One that cannot be read is chosen too, so that its fault is told. */
static size_t pick(const struct surveyed_sheet *sheets, size_t count)
{
    size_t nearest = 0;
    for (size_t i = 0; i < count; i++) {
        if (sheets[i].survey.has_header || sheets[i].survey.has_failed)
            return i;
        if (sheets[i].survey.nearness > sheets[nearest].survey.nearness)
            nearest = i;
    }
    return nearest;
}

static bool check_later_sheets(const struct surveyed_sheet *sheets, size_t count,
                               struct error *error)
{
    struct buffer names = {0};
    size_t named = 0;
    for (size_t i = 0; i < count && names.size < MAX_LISTED_SIZE; i++) {
        if (sheets[i].survey.has_queries) {
            buffer_add_item(&names, text_of(sheets[i].name));
            named++;
        }
    }
    if (named > 0)
        error_set(error, NOWHERE,
                  "there are queries in the sheet%s %s too, and only one is read; name it with "
                  "the key sheet, or put all the queries on one",
                  plural(named), buffer_string(&names));
    buffer_clear(&names);
    return named == 0;
}

/* Goes backwards, since the first is most often the one to leave open. */
static void survey_all(struct reader *reader, const struct header_rules *rules,
                       struct surveyed_sheet *sheets)
{
    COUNT_DOWN(i, reader->sheet_count) {
        /* The failure is told if the sheet is chosen. */
        if (reader->methods->open_sheet(reader, i, &(struct error){0}))
            sheets[i].survey = header_survey(reader, rules);
        else
            sheets[i].survey.has_failed = true;
        sheets[i].name = reader->table_name;
    }
}

bool sheets_choose(struct reader *reader, const struct header_rules *rules, struct outcome *outcome)
{
    const size_t count = reader->sheet_count;
    struct surveyed_sheet *sheets = memory_zeroed(count, sizeof *sheets);
    survey_all(reader, rules, sheets);
    const size_t chosen = pick(sheets, count);
    outcome_name_table(outcome, sheets[chosen].name);

    bool is_open = chosen == 0 && !sheets[chosen].survey.has_failed;
    if (!is_open)
        is_open = reader->methods->open_sheet(reader, chosen, &outcome->error);
    const bool is_chosen =
        is_open && check_later_sheets(sheets + chosen + 1, count - chosen - 1, &outcome->error);
    free(sheets);
    return is_chosen;
}
