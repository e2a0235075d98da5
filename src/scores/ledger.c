#include "scores/ledger.h"

#include <stdlib.h>

static bool goes_on_with(const struct ledger *ledger, struct text cells)
{
    const struct ledger_entry *last = ARRAY_LAST(ledger->entries);
    if (!last)
        return false;
    const size_t start = ledger->keys.size - last->caseless_size - last->cells_size;
    return text_equal(text_at(buffer_text(&ledger->keys).bytes + start, last->cells_size), cells);
}

struct counts *ledger_enter(struct ledger *ledger, struct text cells)
{
    if (!goes_on_with(ledger, cells)) {
        buffer_add(&ledger->keys, cells);
        const size_t start = ledger->keys.size;
        cells_pack_caseless(&ledger->keys, cells);
        ARRAY_PUSH(ledger->entries,
                   (struct ledger_entry){.cells_size = cells.size,
                                         .caseless_size = ledger->keys.size - start,
                                         .from_question = UINT64_MAX});
    }
    return &ledger->entries.items[ledger->entries.count - 1].counts;
}

void ledger_add_mark(struct ledger *ledger, struct mark mark, uint64_t from_question)
{
    struct ledger_entry *entry = &ledger->entries.items[ledger->entries.count - 1];
    entry->mark_count++;
    entry->from_question &= from_question;
    ARRAY_PUSH(ledger->marks, mark);
}

void ledger_post(const struct ledger *ledger, struct scores *scores)
{
    const char *key = buffer_text(&ledger->keys).bytes;
    size_t next_mark = 0;
    FOR_EACH(entry, ledger->entries) {
        const struct text cells = text_at(key, entry->cells_size);
        const struct text caseless = text_at(key + cells.size, entry->caseless_size);
        key += cells.size + caseless.size;
        struct group *group = scores_find_caseless(scores, cells, caseless);
        group->counts.rows += entry->counts.rows;
        group->counts.ok += entry->counts.ok;
        group->counts.wrong += entry->counts.wrong;
        group->counts.bad += entry->counts.bad;
        for (size_t i = 0; i < entry->mark_count; i++)
            group_add_mark(group, ledger->marks.items[next_mark++], entry->from_question);
    }
}

void ledger_clear(struct ledger *ledger)
{
    free(ledger->entries.items);
    buffer_clear(&ledger->keys);
    free(ledger->marks.items);
}
