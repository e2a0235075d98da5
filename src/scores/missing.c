/*
 * Some of a group's cells may come from its questions, as their size does. The others tell who
 * replied. Whoever replied to a set was asked all of it, and each question counts for the group
 * that has their cells and its own. A missing question has no answer or verdict, so for groups by
 * those it counts in the one in which such cells are empty.
 */
#include "scores/missing.h"

#include <stdlib.h>

#include "base/packing.h"
#include "scores/grouping.h"

#define NO_PORTION SIZE_MAX

/* Beyond one for each question. */
enum { MAX_ADDED_GROUPS = 1000000 };

/* The questions of one set that have the same cells. */
struct portion {
    struct buffer cells;
    uint64_t count;
    size_t next; /* of its set */
};

/* For the groups that have just the same cells from their questions. */
struct counter {
    struct scores *scores;
    const struct bank *bank;
    uint64_t from_question;
    ARRAY(struct portion) portions;
    struct map first_portions; /* of the sets that have been divided */
    struct map counted;        /* a set's number, and the cells of someone who was asked it */
    size_t most_groups;
    struct buffer key, respondent;
};

static bool has_bit(uint64_t bits, size_t index)
{
    return index < MAX_GROUP_COLUMNS && (bits >> index & 1) != 0;
}

static void pack_cells_of_question(struct counter *counter, struct question *question,
                                   uint32_t index)
{
    question_unpack(question, counter->bank, index);
    for (size_t i = 0; i < counter->scores->labels.count; i++)
        if (has_bit(counter->from_question, i))
            grouping_pack_cell_of_question(&counter->key, &counter->scores->labels.items[i],
                                           question);
}

static void add_portion(struct counter *counter, size_t *first, struct text cells, uint64_t count)
{
    struct portion portion = {.count = count, .next = *first};
    buffer_add(&portion.cells, cells);
    *first = counter->portions.count;
    ARRAY_PUSH(counter->portions, portion);
}

/* Returns its first portion. Going backwards leaves them in the order of their last questions. */
static size_t divide_set(struct counter *counter, struct bank_set set)
{
    size_t first = NO_PORTION;
    if (counter->from_question == 0) {
        add_portion(counter, &first, TEXT(""), set.count);
        return first;
    }
    struct map known_portions = {0};
    struct question question = {0};
    const struct bank_entry *entries = counter->bank->entries.items;
    for (uint32_t index = set.last; index != NO_QUESTION; index = entries[index].earlier) {
        counter->key.size = 0;
        pack_cells_of_question(counter, &question, index);
        const struct text cells = buffer_text(&counter->key);
        const uint64_t *known = map_find(&known_portions, cells);
        if (known) {
            counter->portions.items[*known].count++;
        } else {
            add_portion(counter, &first, cells, 1);
            map_put(&known_portions, cells, first);
        }
    }
    question_clear(&question);
    map_clear(&known_portions);
    return first;
}

/* A table may be about one set among thousands, so each is divided only when it is needed. */
static size_t find_first_portion(struct counter *counter, uint32_t set)
{
    const uint64_t *known = map_find(&counter->first_portions, BYTES_OF(set));
    if (known)
        return *known;
    const size_t first = divide_set(counter, counter->bank->members.items[set]);
    map_put(&counter->first_portions, BYTES_OF(set), first);
    return first;
}

/* Packs a group's cells, with `others` in the place of those that come from its questions. */
static void pack_with_others(struct counter *counter, struct text cells, struct text others)
{
    for (size_t i = 0; cells.size > 0; i++) {
        const struct text own = unpack_sized(&cells);
        pack_sized(&counter->key, has_bit(counter->from_question, i) ? unpack_sized(&others) : own);
    }
}

/* Counts the set for whoever the group with these cells stands for, unless that is done. */
static void count_set(struct counter *counter, struct text cells, uint32_t set)
{
    counter->key.size = 0;
    pack_with_others(counter, cells, TEXT(""));
    struct buffer *who = &counter->respondent;
    who->size = 0;
    pack_count(who, set);
    cells_pack_caseless(who, buffer_text(&counter->key));
    if (map_find(&counter->counted, buffer_text(who)))
        return;
    map_put(&counter->counted, buffer_text(who), 0);

    size_t index = find_first_portion(counter, set);
    while (index != NO_PORTION && counter->scores->groups.count <= counter->most_groups) {
        const struct portion *portion = &counter->portions.items[index];
        counter->key.size = 0;
        pack_with_others(counter, cells, buffer_text(&portion->cells));
        struct group *group = scores_find_group(counter->scores, buffer_text(&counter->key));
        if (group->marks.count == 0 && group->asked == 0)
            group->from_question = counter->from_question;
        /* Otherwise it is counted through its own replies. */
        if (group->from_question == counter->from_question)
            group->asked += portion->count;
        index = portion->next;
    }
}

/* The groups may move meanwhile, though their cells and marks do not. */
static void count_group(struct counter *counter, struct group group)
{
    const struct text cells = buffer_text(&group.cells);
    if (!counter->bank->has_sets) {
        count_set(counter, cells, 0);
        return;
    }
    uint32_t last_set = UINT32_MAX;
    FOR_EACH(mark, group.marks) {
        const uint32_t set = counter->bank->entries.items[mark->question].set;
        if (set != last_set)
            count_set(counter, cells, set);
        last_set = set;
    }
}

/* A group that was asked questions, with the cells that it takes from them. */
struct respondent {
    size_t group;
    uint64_t from_question;
};

struct respondents {
    ARRAY(struct respondent) list;
};

/* For those that take just the counter's cells from their questions. It frees the counter. */
static void count_respondents(struct counter *counter, const struct respondents *respondents)
{
    FOR_EACH(respondent, respondents->list)
        if (respondent->from_question == counter->from_question)
            count_group(counter, counter->scores->groups.items[respondent->group]);

    FOR_EACH(portion, counter->portions)
        buffer_clear(&portion->cells);
    free(counter->portions.items);
    map_clear(&counter->first_portions);
    map_clear(&counter->counted);
    buffer_clear(&counter->key);
    buffer_clear(&counter->respondent);
}

/* A group whose rows all lack a question has no mark to tell which cells would be its. */
static uint64_t find_cells_from_question(const struct scores *scores, const struct group *group)
{
    if (group->marks.count > 0)
        return group->from_question;
    uint64_t from_question = 0;
    for (size_t i = 0; i < MIN(scores->labels.count, MAX_GROUP_COLUMNS); i++)
        if (scores->labels.items[i].bank_column != NOT_FOUND)
            from_question |= UINT64_C(1) << i;
    return from_question;
}

/*
 * False if the group's missing questions count in itself. It may add another, which then comes
 * last.
 */
static bool hand_to_stand_in(struct scores *scores, size_t index)
{
    const struct group group = scores->groups.items[index];
    struct text cells = buffer_text(&group.cells);
    scores->scratch.size = 0;
    FOR_EACH(label, scores->labels) {
        const struct text cell = unpack_sized(&cells);
        pack_sized(&scores->scratch, label->needs_row ? TEXT("") : cell);
    }
    if (text_equal(buffer_text(&scores->scratch), buffer_text(&group.cells)))
        return false;

    struct group *stand_in = scores_find_group(scores, buffer_text(&scores->scratch));
    stand_in->is_stand_in = true;
    FOR_EACH(mark, group.marks) {
        const enum mark_kind kind =
            mark->kind == MARK_OF_FAILURE ? MARK_OF_FAILURE : MARK_ELSEWHERE;
        group_add_mark(stand_in, (struct mark){.question = mark->question, .kind = kind},
                       group.from_question);
    }
    return true;
}

static struct respondents list_respondents(struct scores *scores)
{
    struct respondents respondents = {0};
    for (size_t i = 0; i < scores->groups.count; i++)
        if (!hand_to_stand_in(scores, i))
            ARRAY_PUSH(respondents.list, (struct respondent){.group = i});
    FOR_EACH(respondent, respondents.list)
        respondent->from_question =
            find_cells_from_question(scores, &scores->groups.items[respondent->group]);
    return respondents;
}

bool missing_count_asked(struct scores *scores, const struct bank *bank, struct error *error)
{
    const struct respondents respondents = list_respondents(scores);
    const size_t most_groups = scores->groups.count + bank->entries.count + MAX_ADDED_GROUPS;
    struct map done = {0};
    FOR_EACH(respondent, respondents.list) {
        if (map_find(&done, BYTES_OF(respondent->from_question)))
            continue;
        map_put(&done, BYTES_OF(respondent->from_question), 0);
        struct counter counter = {
            .scores = scores,
            .bank = bank,
            .from_question = respondent->from_question,
            .most_groups = most_groups,
        };
        count_respondents(&counter, &respondents);
    }
    map_clear(&done);
    free(respondents.list.items);
    if (scores->groups.count > most_groups)
        return fail(error, "scores_by gives over a million groups that have no rows, and only "
                           "miss questions; group by fewer columns");
    return true;
}

uint64_t missing_count_all(const struct bank *bank, struct text set)
{
    const uint64_t *number = map_find(&bank->sets, set);
    return bank->members.items[number ? *number : 0].count;
}
