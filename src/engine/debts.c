/*
 * Some of a group's cells may come from its questions, as their size does. The others tell who
 * replied. Whoever replied to a set owes all of it, and each question is owed by the group that
 * has their cells and its own. A missing question has no answer or verdict, so groups by those
 * leave their debts to the one in which such cells are empty.
 */
#include "engine/debts.h"

#include <stdlib.h>

#include "base/packing.h"
#include "engine/grouping.h"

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
struct ledger {
    struct scores *scores;
    const struct bank *bank;
    uint64_t from_question;
    ARRAY(struct portion) portions;
    struct map first_portions; /* of the sets that have been divided */
    struct map charged;        /* a set's number, and the cells of someone who owes it */
    size_t most_groups;
    struct buffer key;
};

static bool has_bit(uint64_t bits, size_t index)
{
    return index < MAX_GROUP_COLUMNS && (bits >> index & 1) != 0;
}

static void pack_cells_of_question(struct ledger *ledger, struct question *question, uint32_t index)
{
    question_unpack(question, ledger->bank, index);
    for (size_t i = 0; i < ledger->scores->labels.count; i++)
        if (has_bit(ledger->from_question, i))
            grouping_pack_question_s_cell(&ledger->key, &ledger->scores->labels.items[i], question);
}

static void add_portion(struct ledger *ledger, size_t *first, struct text cells, uint64_t count)
{
    struct portion portion = {.count = count, .next = *first};
    buffer_add(&portion.cells, cells);
    *first = ledger->portions.count;
    ARRAY_PUSH(ledger->portions, portion);
}

/* Returns its first portion. Going backwards leaves them in the order of their last questions. */
static size_t divide_set(struct ledger *ledger, struct bank_set set)
{
    size_t first = NO_PORTION;
    if (ledger->from_question == 0) {
        add_portion(ledger, &first, TEXT(""), set.count);
        return first;
    }
    struct map known_portions = {0};
    struct question question = {0};
    const struct bank_entry *entries = ledger->bank->entries.items;
    for (uint32_t index = set.last; index != NO_QUESTION; index = entries[index].earlier) {
        ledger->key.size = 0;
        pack_cells_of_question(ledger, &question, index);
        const struct text cells = buffer_text(&ledger->key);
        const uint64_t *known = map_find(&known_portions, cells);
        if (known) {
            ledger->portions.items[*known].count++;
        } else {
            add_portion(ledger, &first, cells, 1);
            map_put(&known_portions, cells, first);
        }
    }
    question_clear(&question);
    map_clear(&known_portions);
    return first;
}

/* A table may be about one set among thousands, so each is divided only when it is owed. */
static size_t find_first_portion(struct ledger *ledger, uint32_t set)
{
    const uint64_t *known = map_find(&ledger->first_portions, BYTES_OF(set));
    if (known)
        return *known;
    const size_t first = divide_set(ledger, ledger->bank->members.items[set]);
    map_put(&ledger->first_portions, BYTES_OF(set), first);
    return first;
}

/* Packs a group's cells, with `others` in the place of those that come from its questions. */
static void pack_with_others(struct ledger *ledger, struct text cells, struct text others)
{
    for (size_t i = 0; cells.size > 0; i++) {
        const struct text own = unpack_sized(&cells);
        pack_sized(&ledger->key, has_bit(ledger->from_question, i) ? unpack_sized(&others) : own);
    }
}

/* Charges whoever the group with these cells stands for, unless that is done. */
static void charge_set(struct ledger *ledger, struct text cells, uint32_t set)
{
    ledger->key.size = 0;
    pack_count(&ledger->key, set);
    pack_with_others(ledger, cells, TEXT(""));
    if (map_find(&ledger->charged, buffer_text(&ledger->key)))
        return;
    map_put(&ledger->charged, buffer_text(&ledger->key), 0);

    size_t index = find_first_portion(ledger, set);
    while (index != NO_PORTION && ledger->scores->groups.count <= ledger->most_groups) {
        const struct portion *portion = &ledger->portions.items[index];
        ledger->key.size = 0;
        pack_with_others(ledger, cells, buffer_text(&portion->cells));
        struct group *group = scores_find_group(ledger->scores, buffer_text(&ledger->key));
        if (group->marks.count == 0 && group->owed == 0)
            group->from_question = ledger->from_question;
        /* Otherwise its own replies have it charged. */
        if (group->from_question == ledger->from_question)
            group->owed += portion->count;
        index = portion->next;
    }
}

/* The groups may move meanwhile, though their cells and marks do not. */
static void charge_group(struct ledger *ledger, struct group group)
{
    const struct text cells = buffer_text(&group.cells);
    if (!ledger->bank->has_sets) {
        charge_set(ledger, cells, 0);
        return;
    }
    uint32_t last_set = UINT32_MAX;
    FOR_EACH(mark, group.marks) {
        const uint32_t set = ledger->bank->entries.items[mark->question].set;
        if (set != last_set)
            charge_set(ledger, cells, set);
        last_set = set;
    }
}

/* A group that owes questions, with the cells that it takes from them. */
struct debtor {
    size_t group;
    uint64_t from_question;
};

struct debtors {
    ARRAY(struct debtor) list;
};

/* Charges those that take just the ledger's cells from their questions, and frees the ledger. */
static void charge_debtors(struct ledger *ledger, const struct debtors *debtors)
{
    FOR_EACH(debtor, debtors->list)
        if (debtor->from_question == ledger->from_question)
            charge_group(ledger, ledger->scores->groups.items[debtor->group]);

    FOR_EACH(portion, ledger->portions)
        buffer_clear(&portion->cells);
    free(ledger->portions.items);
    map_clear(&ledger->first_portions);
    map_clear(&ledger->charged);
    buffer_clear(&ledger->key);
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

/* False if the group owes its questions itself. It may add another, which then comes last. */
static bool leave_debts(struct scores *scores, size_t index)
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
    FOR_EACH(mark, group.marks)
        group_add_mark(stand_in,
                       (struct mark){.question = mark->question, .counts_elsewhere = true},
                       group.from_question);
    return true;
}

static struct debtors list_debtors(struct scores *scores)
{
    struct debtors debtors = {0};
    for (size_t i = 0; i < scores->groups.count; i++)
        if (!leave_debts(scores, i))
            ARRAY_PUSH(debtors.list, (struct debtor){.group = i});
    FOR_EACH(debtor, debtors.list)
        debtor->from_question =
            find_cells_from_question(scores, &scores->groups.items[debtor->group]);
    return debtors;
}

bool debts_count(struct scores *scores, const struct bank *bank, struct error *error)
{
    const struct debtors debtors = list_debtors(scores);
    const size_t most_groups = scores->groups.count + bank->entries.count + MAX_ADDED_GROUPS;
    struct map done = {0};
    FOR_EACH(debtor, debtors.list) {
        if (map_find(&done, BYTES_OF(debtor->from_question)))
            continue;
        map_put(&done, BYTES_OF(debtor->from_question), 0);
        struct ledger ledger = {
            .scores = scores,
            .bank = bank,
            .from_question = debtor->from_question,
            .most_groups = most_groups,
        };
        charge_debtors(&ledger, &debtors);
    }
    map_clear(&done);
    free(debtors.list.items);
    if (scores->groups.count > most_groups)
        return fail(error, "scores_by gives over a million groups that have no rows, and only "
                           "miss questions; group by fewer columns");
    return true;
}
