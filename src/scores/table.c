#include "scores/table.h"

#include <stdlib.h>

#include "base/packing.h"
#include "io/summary.h"
#include "scores/missing.h"
#include "solver/solver.h"

enum { SCORE_DIGITS = 15 };
enum { ROWS, OK, WRONG, BAD, MISSING, COUNT_COLUMNS };

static const char *const count_names[COUNT_COLUMNS] = {
    [ROWS] = "rows", [OK] = "ok", [WRONG] = "wrong", [BAD] = "bad", [MISSING] = "missing"};

/* What one group claimed for one question, in all its rows. */
struct gain {
    uint64_t ok, claims;
    bool is_replied_to, counts_here;
};

struct score_table {
    const struct scores *scores;
    size_t count_columns;
    struct gain *gains;      /* zeros between groups; NULL if there are no questions */
    uint32_t first_question; /* that those are for */
    struct summary summary;
};

/* Of the questions that a group has marks for. */
struct replied {
    uint64_t all, here;
};

/* One input's table may touch only a few of millions of questions. */
static void make_room_for_gains(struct score_table *table, struct pool *pool)
{
    uint32_t first = NO_QUESTION, last = 0;
    FOR_EACH(group, table->scores->groups)
        FOR_EACH(mark, group->marks) {
            first = MIN(first, mark->question);
            last = MAX(last, mark->question);
        }
    table->first_question = first;
    table->gains = pool_zeroed(pool, EXCESS(last, first) + 1, sizeof *table->gains);
}

static struct gain *find_gain(const struct score_table *table, const struct mark *mark)
{
    return &table->gains[mark->question - table->first_question];
}

/* Sets `gained` to the sum of the fractions that are ok. */
static struct replied sum_gains(mpq_ptr gained, const struct score_table *table,
                                const struct group *group)
{
    FOR_EACH(mark, group->marks) {
        struct gain *gain = find_gain(table, mark);
        gain->ok += mark->ok;
        gain->claims += mark->claims;
        gain->is_replied_to = true;
        if (!mark->counts_elsewhere)
            gain->counts_here = true;
    }
    struct replied replied = {0};
    uint64_t all_right = 0;
    mpq_t part;
    mpq_init(part);
    FOR_EACH(mark, group->marks) {
        const struct gain gain = *find_gain(table, mark);
        *find_gain(table, mark) = (struct gain){0};
        if (gain.is_replied_to)
            replied.all++;
        if (gain.counts_here)
            replied.here++;
        if (gain.ok > 0 && gain.ok >= gain.claims) {
            all_right++;
        } else if (gain.ok > 0) {
            mpq_set_ui(part, gain.ok, gain.claims);
            mpq_canonicalize(part);
            mpq_add(gained, gained, part);
        }
    }
    mpq_set_ui(part, all_right, 1);
    mpq_add(gained, gained, part);
    mpq_clear(part);
    return replied;
}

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

/* Returns how many questions are missing. */
static uint64_t score_group(struct value *score, const struct score_table *table,
                            const struct group *group)
{
    uint64_t missing = 0;
    mpq_t gained;
    mpq_init(gained);
    if (table->gains) {
        const struct replied replied = sum_gains(gained, table, group);
        missing = EXCESS(group->asked, replied.all);
        find_score(score, gained, replied.here + missing);
    } else {
        mpq_set_ui(gained, group->counts.ok, 1);
        find_score(score, gained, group->counts.ok + group->counts.wrong);
    }
    mpq_clear(gained);
    return missing;
}

static bool add_group(struct score_table *table, const struct group *group, struct error *error)
{
    ARRAY(struct text) cells = {0};
    struct text packed = buffer_text(&group->cells);
    for (size_t i = 0; i < table->scores->labels.count; i++)
        ARRAY_PUSH(cells, unpack_sized(&packed));

    struct value score = {0};
    const uint64_t counts[COUNT_COLUMNS] = {
        [ROWS] = group->counts.rows,
        [OK] = group->counts.ok,
        [WRONG] = group->counts.wrong,
        [BAD] = group->counts.bad,
        [MISSING] = score_group(&score, table, group),
    };
    char digits[COUNT_COLUMNS][MAX_DIGITS];
    for (size_t i = 0; i < table->count_columns; i++)
        ARRAY_PUSH(cells, text_between(digits[i], write_digits(digits[i], counts[i])));

    const struct cells row = {.at = cells.items, .count = cells.count};
    bool is_added = true;
    if (!group->is_stand_in || counts[ROWS] + counts[MISSING] > 0)
        is_added = summary_add_row(&table->summary, row, &score, error);
    value_clear(&score);
    free(cells.items);
    return is_added;
}

static struct cells name_columns(const struct score_table *table, struct pool *pool)
{
    ARRAY(struct text) names = {0};
    FOR_EACH(label, table->scores->labels)
        ARRAY_PUSH(names, label->name);
    for (size_t i = 0; i < table->count_columns; i++)
        ARRAY_PUSH(names, text_of(count_names[i]));
    ARRAY_PUSH(names, TEXT("score"));
    names_make_unique(names.items, names.count, 0, pool);
    return (struct cells){.at = pool_adopt(pool, names.items), .count = names.count};
}

bool score_table_write(struct scores *scores, const struct task_input *input, struct error *error)
{
    struct pool pool = {0};
    struct score_table table = {.scores = scores, .count_columns = MISSING};
    if (input->bank) {
        if (!missing_count_asked(scores, input->bank, error))
            return false;
        table.count_columns = COUNT_COLUMNS;
        make_room_for_gains(&table, &pool);
    }

    const struct write_settings write = {
        .format = input->files.scores_format,
        .dialect = input->files.scores_dialect,
        .escape_formulas = input->files.write.escape_formulas,
    };
    const struct precision precision = {.places = SCORE_DIGITS};
    bool is_whole = summary_begin(&table.summary, &write, name_columns(&table, &pool), precision,
                                  input->scores, error);
    for (size_t i = 0; is_whole && i < scores->groups.count; i++)
        is_whole = add_group(&table, &scores->groups.items[i], error);
    const bool is_written = summary_finish(&table.summary, is_whole, error);
    pool_clear(&pool);
    return is_written;
}
