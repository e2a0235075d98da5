#include "scores/scores.h"

#include <stdlib.h>

#include "base/name.h"
#include "base/packing.h"

/* A packed mark has its kind above its question, where those of 1.3 have 0. */
enum { KIND_SHIFT = 32 };

enum { MAX_GROUPS = 2000000, MAX_CELLS_SIZE = 256 << 20 };

void cells_pack_caseless(struct buffer *out, struct text cells)
{
    while (cells.size > 0)
        name_add_to_key(out, unpack_sized(&cells));
}

/* It is shown as it was first spelled, but trimmed. Returns its index. */
static size_t add_group(struct scores *scores, struct text cells, struct text caseless)
{
    struct group group = {0};
    while (cells.size > 0)
        pack_sized(&group.cells, text_trim(unpack_sized(&cells)));
    scores->cells_size += group.cells.size;
    map_put(&scores->by_cells, caseless, scores->groups.count);
    ARRAY_PUSH(scores->groups, group);
    return scores->groups.count - 1;
}

struct group *scores_find_caseless(struct scores *scores, struct text cells, struct text caseless)
{
    const uint64_t *known = map_find(&scores->by_cells, caseless);
    const size_t index = known ? *known : add_group(scores, cells, caseless);
    return &scores->groups.items[index];
}

struct group *scores_find_group(struct scores *scores, struct text cells)
{
    scores->caseless.size = 0;
    cells_pack_caseless(&scores->caseless, cells);
    return scores_find_caseless(scores, cells, buffer_text(&scores->caseless));
}

void group_add_mark(struct group *group, struct mark mark, uint64_t from_question)
{
    if (group->marks.count == 0)
        group->from_question = from_question;
    group->from_question &= from_question;
    ARRAY_PUSH(group->marks, mark);
}

bool scores_check_size(const struct scores *scores, struct error *error)
{
    if (scores->groups.count <= MAX_GROUPS && scores->cells_size <= MAX_CELLS_SIZE)
        return true;
    return fail(error, "the table of scores is past the limit of 2,000,000 groups, or of 256 MiB "
                       "in their names; name fewer columns in scores_by");
}

static void add_label(struct scores *scores, struct group_label label)
{
    label.name = text_at(pool_adopt(&scores->pool, text_duplicate(label.name)), label.name.size);
    ARRAY_PUSH(scores->labels, label);
}

void scores_label(struct scores *scores, const struct grouping *grouping)
{
    if (scores->labels.count > 0)
        return;
    FOR_EACH(by, grouping->by)
        add_label(scores, by->label);
}

static void pack_group(struct buffer *out, const struct group *group)
{
    pack_sized(out, buffer_text(&group->cells));
    pack_count(out, group->counts.rows);
    pack_count(out, group->counts.ok);
    pack_count(out, group->counts.wrong);
    pack_count(out, group->counts.bad);
    pack_count(out, group->from_question);
    pack_count(out, group->marks.count);
    FOR_EACH(mark, group->marks) {
        pack_count(out, (uint64_t)mark->kind << KIND_SHIFT | mark->question);
        pack_count(out, mark->ok);
        pack_count(out, mark->claims);
    }
}

static void add_packed_group(struct scores *scores, struct text *packed, const struct bank *bank)
{
    struct group *group = scores_find_group(scores, unpack_sized(packed));
    group->counts.rows += unpack_count(packed);
    group->counts.ok += unpack_count(packed);
    group->counts.wrong += unpack_count(packed);
    group->counts.bad += unpack_count(packed);
    const uint64_t from_question = unpack_count(packed);
    for (uint64_t left = unpack_count(packed); left > 0 && packed->size > 0; left--) {
        struct mark mark = {0};
        const uint64_t question = unpack_count(packed);
        mark.question = (uint32_t)question;
        mark.kind = (enum mark_kind)((question >> KIND_SHIFT) % MARK_ELSEWHERE);
        mark.ok = (uint32_t)unpack_count(packed);
        mark.claims = (uint32_t)unpack_count(packed);
        if (bank && mark.question < bank->entries.count)
            group_add_mark(group, mark, from_question);
    }
}

void scores_pack(const struct scores *scores, struct buffer *out)
{
    pack_count(out, scores->labels.count);
    FOR_EACH(label, scores->labels) {
        pack_sized(out, label->name);
        pack_count(out, (uint64_t)(label->bank_column - NOT_FOUND));
        pack_count(out, label->is_magnitude);
        pack_count(out, label->needs_row);
    }
    FOR_EACH(group, scores->groups)
        pack_group(out, group);
}

void scores_add_packed(struct scores *scores, struct text packed, const struct bank *bank)
{
    const bool has_labels = scores->labels.count > 0;
    for (uint64_t left = unpack_count(&packed); left > 0 && packed.size > 0; left--) {
        struct group_label label;
        label.name = unpack_sized(&packed);
        label.bank_column = (int)(unpack_count(&packed) % (MAX_COLUMNS + 1)) + NOT_FOUND;
        label.is_magnitude = unpack_count(&packed) != 0;
        label.needs_row = unpack_count(&packed) != 0;
        if (!has_labels)
            add_label(scores, label);
    }
    while (packed.size > 0)
        add_packed_group(scores, &packed, bank);
}

void scores_clear(struct scores *scores)
{
    FOR_EACH(group, scores->groups) {
        buffer_clear(&group->cells);
        free(group->marks.items);
    }
    free(scores->groups.items);
    free(scores->labels.items);
    map_clear(&scores->by_cells);
    buffer_clear(&scores->scratch);
    buffer_clear(&scores->caseless);
    pool_clear(&scores->pool);
    *scores = (struct scores){0};
}
