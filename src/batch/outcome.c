#include "batch/outcome.h"

#include <stdlib.h>

void tally_add(struct tally *total, const struct tally *part)
{
    total->rows += part->rows;
    total->bad += part->bad;
    total->wrong += part->wrong;
    total->one_above += part->one_above;
    total->one_below += part->one_below;
    total->memo_hits += part->memo_hits;
    total->memo_misses += part->memo_misses;
}

void outcome_remark(struct outcome *outcome, enum remark_kind kind, uint64_t line, char *text)
{
    ARRAY_PUSH(outcome->remarks, (struct remark){kind, line, text});
}

void outcome_clear(struct outcome *outcome)
{
    FOR_EACH(remark, outcome->remarks)
        free(remark->text);
    free(outcome->remarks.items);
    memset(&outcome->remarks, 0, sizeof outcome->remarks);
    outcome->tally = (struct tally){0};
}
