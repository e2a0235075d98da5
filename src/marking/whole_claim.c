/* Claims of whole numbers, which must be equal to the answer. */
#include "base/whole.h"
#include "marking/claim_kind.h"

static bool is_unreadable(enum whole_status status)
{
    return status == WHOLE_AMBIGUOUS || status == WHOLE_ROUNDED;
}

static enum verdict grade(struct grader *grader, struct text claim, const struct value *truth)
{
    uint64_t claimed;
    if (!whole_read_plain(claim, &claimed)) {
        const enum whole_status status = whole_read(claim, grader->style, &claimed);
        if (status != WHOLE_OK)
            return is_unreadable(status) ? VERDICT_UNREADABLE : VERDICT_WRONG;
    }
    if (claimed == truth->whole)
        return VERDICT_OK;
    if (grader->style.is_rounded)
        return VERDICT_UNREADABLE;
    if (claimed > truth->whole)
        return claimed - truth->whole == 1 ? VERDICT_ONE_ABOVE : VERDICT_WRONG;
    return truth->whole - claimed == 1 ? VERDICT_ONE_BELOW : VERDICT_WRONG;
}

static void explain(struct grader *grader, struct text claim, const struct value *truth,
                    const char *name, struct buffer *reason)
{
    uint64_t claimed;
    const enum whole_status status = whole_read(claim, grader->style, &claimed);
    if (is_unreadable(status))
        whole_explain(reason, claim, status, 0, UINT64_MAX);
    else
        claim_explain(reason, claim, "wrong", name, truth, 0);
    if (status == WHOLE_MALFORMED)
        claim_explain_spelling(reason, claim);
}

const struct claim_kind whole_claim = {.grade = grade, .explain = explain};
