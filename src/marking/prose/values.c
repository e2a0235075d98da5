#include "marking/prose/values.h"

#include "base/memory.h"

static enum rank rank_here(const struct cursor *cursor)
{
    if (cursor->depth == 0)
        return RANK_PLAIN;
    return cursor->is_in_formula ? RANK_NONE : RANK_IN_BRACKETS;
}

static bool binds(enum token_kind neighbour)
{
    return neighbour == TOKEN_MATH || neighbour == TOKEN_NUMBER;
}

/* For the number that the cursor has just passed: the 4 of "4 d.p.", or the 31 of "31 or more". */
static bool was_precision_or_bound(const struct cursor *cursor)
{
    static const char *const units[] = {"significant", "sig",     "sigfigs",  "figures",
                                        "sf",          "decimal", "decimals", "digit",
                                        "digits",      "places",  "dp",       NULL};
    static const char *const directions[] = {"more", "less", "fewer", "higher", "lower", NULL};
    if (token_is_any(&cursor->here, WORDS("d", "s")))
        return text_equal(cursor->next.text, TEXT("."));
    if (token_is_any(&cursor->here, WORDS("or")))
        return token_is_any(&cursor->next, directions);
    return token_is_any(&cursor->here, units);
}

/* The same for the 31 of "31 does not survive". */
static bool was_denied(const struct cursor *cursor)
{
    if (token_is_any(&cursor->here, WORDS("is", "does")))
        return token_is_any(&cursor->next, WORDS("not"));
    return token_is_any(&cursor->here, WORDS("isn't", "doesn't"));
}

static struct found_value take_number(struct cursor *cursor)
{
    const struct token *number = &cursor->here;
    struct found_value found = {.text = number->text, .literal = number->literal};
    if (!number->is_glued && !binds(cursor->before) && !binds(cursor->next.kind))
        found.rank = rank_here(cursor);
    cursor_advance(cursor);
    if (was_precision_or_bound(cursor) || was_denied(cursor))
        found.rank = RANK_NONE;
    return found;
}

static bool is_within_list(const struct cursor *cursor)
{
    switch (cursor->here.kind) {
    case TOKEN_NUMBER:
    case TOKEN_PAUSE:
    case TOKEN_MATH:
        return true;
    case TOKEN_LINE_END:
        return cursor->before != TOKEN_LINE_END;
    default:
        return token_is_any(&cursor->here, WORDS("and", "then", "finally"));
    }
}

static struct found_value take_list(struct cursor *cursor)
{
    const struct text first = cursor->here.text;
    struct found_value found = {.rank = rank_here(cursor), .text = first};

    /* A list may run down the page, but not on from the end of "with k = 3". */
    const bool ends_phrase = cursor->before == TOKEN_EQUALS || cursor->before == TOKEN_WORD;
    const size_t most = ends_phrase && cursor->next.kind == TOKEN_LINE_END ? 1 : SIZE_MAX;
    size_t count = 0;
    for (; count < most && is_within_list(cursor); cursor_advance(cursor)) {
        const struct text item = cursor->here.text;
        if (cursor->here.kind != TOKEN_NUMBER)
            continue;
        found.text = text_between(first.bytes, item.bytes + item.size);
        count++;
    }

    /* A pair is as likely a range, as in "seats 1-7". */
    if (count <= 2)
        found.rank = MIN(found.rank, count == 1 ? RANK_LONE_ITEM : RANK_IN_BRACKETS);
    return found;
}

struct found_value value_take(struct cursor *cursor)
{
    const enum lead lead = cursor_find_lead(cursor);
    struct found_value found = cursor->lexer.reads_items ? take_list(cursor) : take_number(cursor);
    found.is_pointed_at = lead == LEAD_POINTS;
    if (lead == LEAD_DENIES)
        found.rank = RANK_NONE;
    return found;
}
