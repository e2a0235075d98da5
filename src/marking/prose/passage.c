#include "marking/prose/passage.h"

#include "base/memory.h"
#include "base/name.h"
#include "marking/prose/lexer.h"

struct cursor {
    struct lexer lexer;
    enum token_kind before;
    struct token here, next;
    size_t depth;       /* of the brackets that are open on this line */
    const char *opened; /* the outermost of them */
    bool is_in_formula; /* that one holds the arguments of a function or an operator */
    bool follows_number, holds_math, holds_remark; /* and these are of it too */
};

static void track_brackets(struct cursor *cursor)
{
    const struct token *here = &cursor->here;
    if (here->kind == TOKEN_OPEN && cursor->depth == 0) {
        cursor->opened = here->text.bytes;
        cursor->is_in_formula = here->is_glued || cursor->before == TOKEN_MATH;
        cursor->follows_number = cursor->before == TOKEN_NUMBER;
        cursor->holds_math = false;
        cursor->holds_remark = false;
    }
    if (here->kind == TOKEN_MATH)
        cursor->holds_math = true;
    if (here->kind == TOKEN_WORD || here->kind == TOKEN_EQUALS)
        cursor->holds_remark = true;
    if (here->kind == TOKEN_OPEN)
        cursor->depth++;
    else if (here->kind == TOKEN_CLOSE && cursor->depth > 0)
        cursor->depth--;
    else if (here->kind == TOKEN_LINE_END)
        cursor->depth = 0;
}

static void advance(struct cursor *cursor)
{
    cursor->before = cursor->here.kind;
    cursor->here = cursor->next;
    cursor->next = lexer_next(&cursor->lexer);
    track_brackets(cursor);
}

static void begin(struct cursor *cursor, struct text passage, bool is_list, bool is_box)
{
    *cursor = (struct cursor){
        .lexer = {
            .start = passage.bytes, .rest = passage, .reads_items = is_list, .is_in_box = is_box}};
    cursor->next = lexer_next(&cursor->lexer);
    advance(cursor);
}

static bool is_at_word(const struct cursor *cursor, const char *word)
{
    return cursor->here.kind == TOKEN_WORD && name_matches(cursor->here.text, text_of(word));
}

/* The words end with NULL. */
static bool is_at_any(const struct cursor *cursor, const char *const *words)
{
    for (; *words; words++)
        if (is_at_word(cursor, *words))
            return true;
    return false;
}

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

static struct found_value take_number(struct cursor *cursor)
{
    const struct token *number = &cursor->here;
    struct found_value found = {.text = number->text, .literal = number->literal};
    if (!number->is_glued && !binds(cursor->before) && !binds(cursor->next.kind))
        found.rank = rank_here(cursor);
    advance(cursor);
    return found;
}

static bool is_within_list(const struct cursor *cursor)
{
    static const char *const conjunctions[] = {"and", "then", "finally", NULL};
    switch (cursor->here.kind) {
    case TOKEN_NUMBER:
    case TOKEN_PAUSE:
    case TOKEN_MATH:
        return true;
    case TOKEN_LINE_END:
        return cursor->before != TOKEN_LINE_END;
    default:
        return is_at_any(cursor, conjunctions);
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
    for (; count < most && is_within_list(cursor); advance(cursor)) {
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

/* Passes over the number at the cursor, or the list that it begins. */
static struct found_value take_value(struct cursor *cursor)
{
    return cursor->lexer.reads_items ? take_list(cursor) : take_number(cursor);
}

/* Passes over a token that is no number. It withdraws the 3 of (3)^2, once it sees the ^. */
static void pass_over(struct cursor *cursor, struct found_value *best)
{
    const bool ends_operand = cursor->here.kind == TOKEN_CLOSE && cursor->next.kind == TOKEN_MATH;
    if (ends_operand && best->rank == RANK_IN_BRACKETS && best->text.bytes > cursor->opened)
        best->rank = RANK_NONE;
    advance(cursor);
}

struct found_value passage_find_last(struct text passage, bool is_list)
{
    struct cursor cursor;
    struct found_value best = {.rank = RANK_NONE};
    begin(&cursor, passage, is_list, false);
    while (cursor.here.kind != TOKEN_END) {
        if (cursor.here.kind != TOKEN_NUMBER) {
            pass_over(&cursor, &best);
            continue;
        }
        const struct found_value found = take_value(&cursor);
        if (found.rank >= best.rank)
            best = found;
    }
    return best;
}

/* What a box has had since its last equals sign. */
struct side {
    struct found_value value;
    bool is_product;
    size_t outside_count, inside_count; /* of its numbers or lists, with regard to brackets */
};

static void add_to_side(struct side *side, struct cursor *cursor)
{
    const bool is_outside = cursor->depth == 0;
    const struct found_value found = take_value(cursor);
    if (is_outside)
        side->outside_count++;
    else
        side->inside_count++;
    if (is_outside || side->outside_count == 0)
        side->value = found;
}

/* True at the end of the brackets in 3 (n + 1) or (1 - p) 3. */
static bool closes_factor(const struct cursor *cursor)
{
    if (cursor->here.kind != TOKEN_CLOSE || !cursor->holds_math || cursor->holds_remark)
        return false;
    return cursor->follows_number || cursor->next.kind == TOKEN_NUMBER;
}

struct found_value passage_find_boxed(struct text box, bool is_list)
{
    struct cursor cursor;
    struct side side = {0};
    begin(&cursor, box, is_list, true);
    while (cursor.here.kind != TOKEN_END) {
        const enum token_kind kind = cursor.here.kind;
        const bool ends_label = kind == TOKEN_COLON && cursor.before != TOKEN_NUMBER;
        if (cursor.depth == 0 && (kind == TOKEN_EQUALS || ends_label))
            side = (struct side){0};
        if (closes_factor(&cursor))
            side.is_product = true;
        if (cursor.depth == 0 && side.outside_count > 0 && is_at_word(&cursor, "or"))
            return (struct found_value){.rank = RANK_NONE};
        if (kind == TOKEN_NUMBER)
            add_to_side(&side, &cursor);
        else
            pass_over(&cursor, &side.value);
    }
    const size_t count = side.outside_count > 0 ? side.outside_count : side.inside_count;
    if (count != 1 || side.is_product)
        side.value.rank = RANK_NONE;
    return side.value;
}

static bool take_is_or_colon(struct cursor *cursor)
{
    const bool has_is = is_at_word(cursor, "is");
    if (has_is)
        advance(cursor);
    return has_is || cursor->here.kind == TOKEN_COLON;
}

static bool may_lead_to_value(const struct cursor *cursor)
{
    static const char *const fillers[] = {"therefore",     "thus",   "exactly",
                                          "approximately", "about",  "position",
                                          "seat",          "number", NULL};
    const enum token_kind kind = cursor->here.kind;
    return kind == TOKEN_COLON || kind == TOKEN_LINE_END || kind == TOKEN_EQUALS ||
           kind == TOKEN_OPEN || kind == TOKEN_PAUSE || is_at_any(cursor, fillers);
}

static bool ends_line(enum token_kind kind)
{
    return kind == TOKEN_END || kind == TOKEN_LINE_END;
}

/* True for the 1 of "1. Count the seats" or "#### 1 Setup", which the cursor has just passed. */
static bool was_label(const struct cursor *cursor, struct text number, enum cue cue)
{
    const bool has_mark = cursor->here.kind == TOKEN_STOP || cursor->here.kind == TOKEN_CLOSE;
    const bool line_goes_on = !ends_line(has_mark ? cursor->next.kind : cursor->here.kind);
    if (cue == CUE_HASHES)
        return line_goes_on;
    (void)text_take_digits(&number); /* to see what else it has */
    return number.size == 0 && has_mark && line_goes_on;
}

/* In 62/2 = 30 + 1 = 31, the claim is the 31. */
static struct found_value follow_equation(struct cursor *cursor, struct found_value found)
{
    if (cursor->here.kind != TOKEN_EQUALS)
        return found;
    while (cursor->here.kind == TOKEN_EQUALS || binds(cursor->here.kind)) {
        if (cursor->here.kind != TOKEN_NUMBER) {
            advance(cursor);
            continue;
        }
        const struct found_value equal = take_value(cursor);
        if (equal.rank != RANK_NONE)
            found = equal;
    }
    return found;
}

struct found_value passage_find_cued(struct text passage, enum cue cue, bool is_list)
{
    const struct found_value none = {.rank = RANK_NONE};
    const struct found_value formula = {.rank = RANK_FORMULA, .text = passage};
    struct cursor cursor;
    begin(&cursor, passage, is_list, false);
    if (cue == CUE_WORD && !take_is_or_colon(&cursor))
        return none;
    while (may_lead_to_value(&cursor))
        advance(&cursor);
    const bool may_be_label = cue == CUE_HASHES || cursor.before == TOKEN_LINE_END;
    if (cursor.here.kind == TOKEN_MATH && !may_be_label)
        return formula;
    if (cursor.here.kind != TOKEN_NUMBER)
        return none;

    struct found_value found = take_value(&cursor);
    const bool is_question = text_equal(cursor.here.text, TEXT("?"));
    if (is_question || found.rank == RANK_LONE_ITEM)
        return none;
    if (may_be_label && was_label(&cursor, found.text, cue))
        return none;
    found = follow_equation(&cursor, found);
    const bool is_hedged = is_at_word(&cursor, "or") && cursor.next.kind == TOKEN_NUMBER;
    pass_over(&cursor, &found);
    return found.rank == RANK_NONE || is_hedged ? formula : found;
}
