#include "scores/table.h"

#include <stdlib.h>

#include "base/packing.h"
#include "io/summary.h"
#include "scores/attempts.h"
#include "scores/missing.h"
#include "solver/solver.h"

enum { SCORE_DIGITS = 15 };
enum { ROWS, OK, WRONG, BAD, MISSING, COUNT_COLUMNS };

static const char *const count_names[COUNT_COLUMNS] = {
    [ROWS] = "rows", [OK] = "ok", [WRONG] = "wrong", [BAD] = "bad", [MISSING] = "missing"};

struct score_table {
    struct scores *scores;
    const struct task_input *input;
    struct outcome *outcome;
    size_t count_columns;
    struct attempts_sheet attempts; /* if there are questions */
    struct summary summary;
    ARRAY(struct text) cells; /* of the next row */
};
/* It is empty if there was nothing to gain. */
static void find_score(struct value *score, mpq_ptr gained, uint64_t possible)
{
    if (possible == 0) {
        value_make_text(score);
        return;
    }
    mpz_mul_ui(mpq_denref(gained), mpq_denref(gained), possible);
    mpq_canonicalize(gained);
    value_set_rounded(score, gained, (struct precision){.places = SCORE_DIGITS});
}

static bool score_group(const struct score_table *table, const struct group *group,
                        struct standing *standing, struct value *score)
{
    mpq_t gained;
    mpq_init(gained);
    bool is_scored = true;
    if (table->input->bank) {
        is_scored = attempts_sum(&table->attempts, group, standing, gained, &table->outcome->error);
        find_score(score, gained, standing->replied + standing->missing);
    } else {
        *standing = (struct standing){.ok = group->counts.ok, .wrong = group->counts.wrong};
        mpq_set_ui(gained, standing->ok, 1);
        find_score(score, gained, standing->ok + standing->wrong);
    }
    mpq_clear(gained);
    return is_scored;
}

static bool end_row(struct score_table *table, struct value *score)
{
    const struct cells row = {.at = table->cells.items, .count = table->cells.count};
    return summary_add_row(&table->summary, row, score, &table->outcome->error);
}

/* The table has the cells that come before the counts. */
static bool add_group(struct score_table *table, const struct group *group)
{
    struct value score = {0};
    struct standing standing = {0};
    bool is_added = score_group(table, group, &standing, &score);
    const uint64_t counts[COUNT_COLUMNS] = {
        [ROWS] = group->counts.rows, [OK] = standing.ok,           [WRONG] = standing.wrong,
        [BAD] = group->counts.bad,   [MISSING] = standing.missing,
    };
    char digits[COUNT_COLUMNS][MAX_DIGITS];
    for (size_t i = 0; i < table->count_columns; i++)
        ARRAY_PUSH(table->cells, text_between(digits[i], write_digits(digits[i], counts[i])));
    table->outcome->tally.missing += standing.missing;

    if (is_added && (!group->is_stand_in || counts[ROWS] + counts[MISSING] > 0))
        is_added = end_row(table, &score);
    value_clear(&score);
    return is_added;
}

static bool add_groups(struct score_table *table)
{
    FOR_EACH(group, table->scores->groups) {
        table->cells.count = 0;
        struct text packed = buffer_text(&group->cells);
        for (size_t i = 0; i < table->scores->labels.count; i++)
            ARRAY_PUSH(table->cells, unpack_sized(&packed));
        if (!add_group(table, group))
            return false;
    }
    return true;
}

static bool add_row_of_nobody(struct score_table *table)
{
    for (size_t i = 0; i < table->count_columns; i++)
        ARRAY_PUSH(table->cells, TEXT(""));
    struct value score = {0};
    value_make_text(&score);
    const bool is_added = end_row(table, &score);
    value_clear(&score);
    return is_added;
}

static bool add_person(struct score_table *table, const struct roster_row *person)
{
    const struct roster *roster = table->input->roster;
    struct buffer *cells = &table->scores->scratch;
    cells->size = 0;
    FOR_EACH(by, roster->by)
        pack_sized(cells, cell_at(person->cells, (size_t)by->column));
    struct group *group = scores_find_group(table->scores, buffer_text(cells));
    if (group->asked == 0)
        group->asked = missing_count_all(table->input->bank, roster_find_set(roster, person));
    return add_group(table, group);
}

static bool add_roster(struct score_table *table)
{
    const struct roster *roster = table->input->roster;
    FOR_EACH(row, roster->rows) {
        table->cells.count = 0;
        for (size_t i = 0; i < roster->names.count; i++)
            ARRAY_PUSH(table->cells, cell_at(row->cells, i));
        const bool is_added = row->is_person ? add_person(table, row) : add_row_of_nobody(table);
        if (!is_added)
            return false;
    }
    return true;
}

static struct cells name_columns(const struct score_table *table, struct pool *pool)
{
    ARRAY(struct text) names = {0};
    const struct roster *roster = table->input->roster;
    for (size_t i = 0; roster && i < roster->names.count; i++)
        ARRAY_PUSH(names, roster->names.at[i]);
    const size_t kept_count = names.count;
    for (size_t i = 0; !roster && i < table->scores->labels.count; i++)
        ARRAY_PUSH(names, table->scores->labels.items[i].name);
    for (size_t i = 0; i < table->count_columns; i++)
        ARRAY_PUSH(names, text_of(count_names[i]));
    ARRAY_PUSH(names, TEXT("score"));
    names_make_unique(names.items, names.count, kept_count, pool);
    return (struct cells){.at = pool_adopt(pool, names.items), .count = names.count};
}

bool score_table_write(struct scores *scores, const struct task_input *input,
                       struct outcome *outcome)
{
    struct error *error = &outcome->error;
    struct pool pool = {0};
    struct score_table table = {
        .scores = scores, .input = input, .outcome = outcome, .count_columns = MISSING};
    if (input->bank) {
        if (!missing_count_asked(scores, input->bank, error))
            return false;
        table.count_columns = COUNT_COLUMNS;
        attempts_sheet_init(&table.attempts, scores, input, &pool);
    }

    const struct write_settings write = {
        .format = input->files.scores_format,
        .dialect = input->files.scores_dialect,
        .escape_formulas = input->files.write.escape_formulas,
    };
    const struct precision precision = {.places = SCORE_DIGITS};
    bool is_whole = summary_begin(&table.summary, &write, name_columns(&table, &pool), precision,
                                  input->scores, error);
    if (is_whole)
        is_whole = input->roster ? add_roster(&table) : add_groups(&table);
    const bool is_written = summary_finish(&table.summary, is_whole, error);
    free(table.cells.items);
    pool_clear(&pool);
    return is_written;
}
