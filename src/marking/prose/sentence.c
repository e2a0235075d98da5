#include "marking/prose/sentence.h"

#include "base/memory.h"
#include "io/real.h"

/* The values of the highest rank so far. */
struct candidates {
    struct found_value last; /* which is not counted yet, since what follows may change it */
    enum { JOINED_BY_NOTHING, JOINED_BY_EQUALS, JOINED_BY_OR } link; /* of that to the next */

    size_t count, pointed_count;
    struct found_value any, pointed;
    bool offers_choice;
};

static void count_last(struct candidates *candidates)
{
    if (candidates->last.rank == RANK_NONE)
        return;
    candidates->count++;
    candidates->any = candidates->last;
    if (!candidates->last.is_pointed_at)
        return;
    candidates->pointed_count++;
    candidates->pointed = candidates->last;
}

static bool read_literal(mpq_ptr value, long *last_place, const struct literal *literal)
{
    struct buffer spelling = {0};
    literal_write(&spelling, literal);
    /* A power of ten could take far longer to work out than to read. */
    const struct text text = buffer_text(&spelling);
    const bool is_read =
        !text_find_last(text, TEXT("e")) && real_read_with_place(text, 0, value, last_place);
    buffer_clear(&spelling);
    return is_read;
}

/* As in "0.7328, or about 73%", which offers no choice. */
static bool are_one_value(const struct literal *a, const struct literal *b)
{
    if (a->is_percent == b->is_percent && (a->denominator.size > 0) == (b->denominator.size > 0))
        return false;
    mpq_t x, y;
    mpq_inits(x, y, NULL);
    long place_of_x, place_of_y;
    bool are_one = read_literal(x, &place_of_x, a) && read_literal(y, &place_of_y, b);
    if (are_one && MAX(place_of_x, place_of_y) != NO_PLACE) {
        mpq_sub(x, x, y);
        mpq_abs(x, x);
        rational_shift(x, -MAX(place_of_x, place_of_y));
        are_one = mpq_cmp_ui(x, 1, 2) <= 0;
    }
    mpq_clears(x, y, NULL);
    return are_one;
}

static bool is_separator(const struct token *token)
{
    return token->kind == TOKEN_PAUSE || token_is_any(token, WORDS("and", "to"));
}

static bool is_at_or(const struct cursor *cursor)
{
    const bool has_pause = cursor->here.kind == TOKEN_PAUSE || cursor->here.kind == TOKEN_OPEN;
    return token_is_any(has_pause ? &cursor->next : &cursor->here, WORDS("or"));
}

/* The cursor has just passed the value. */
static void offer(struct candidates *candidates, struct found_value found,
                  const struct cursor *cursor)
{
    if (found.rank == RANK_NONE)
        return;
    if (candidates->link == JOINED_BY_OR && !candidates->offers_choice) {
        candidates->offers_choice = !are_one_value(&candidates->last.literal, &found.literal);
        candidates->link = JOINED_BY_NOTHING;
        return;
    }
    if (found.rank < candidates->last.rank)
        return;
    if (found.rank > candidates->last.rank)
        *candidates = (struct candidates){0};
    else if (candidates->link != JOINED_BY_EQUALS)
        count_last(candidates);

    /* In "the order is 3, 6, 9", nothing points at the 3. */
    if (is_separator(&cursor->here) && cursor->next.kind == TOKEN_NUMBER)
        found.is_pointed_at = false;
    candidates->last = found;
    candidates->link = JOINED_BY_NOTHING;
    if (cursor->here.kind == TOKEN_EQUALS)
        candidates->link = JOINED_BY_EQUALS;
    else if (is_at_or(cursor))
        candidates->link = JOINED_BY_OR;
}

/* For a token that is no number. */
static void pass_over(struct candidates *candidates, struct cursor *cursor)
{
    if (value_was_operand(cursor, &candidates->last))
        *candidates = (struct candidates){0};
    const bool is_in_words = cursor->here.kind == TOKEN_WORD || cursor->here.kind == TOKEN_PAUSE;
    if (is_in_words && cursor->depth == 0 && candidates->link == JOINED_BY_EQUALS)
        candidates->link = JOINED_BY_NOTHING;
    cursor_advance(cursor);
}

static bool is_at_end(const struct cursor *cursor)
{
    const struct token *here = &cursor->here;
    if (here->kind == TOKEN_LINE_END)
        return cursor->before != TOKEN_EQUALS;
    if (here->kind != TOKEN_STOP)
        return here->kind == TOKEN_END;
    const struct text next = cursor->next.text;
    const bool is_within_word = next.size > 0 && next.bytes == here->text.bytes + 1 &&
                                is_letter(*next.bytes) && *next.bytes >= 'a';
    return cursor->depth == 0 && !is_within_word;
}

struct sentence sentence_read(struct cursor *cursor)
{
    struct sentence sentence = {0};
    struct candidates candidates = {0};
    while (!is_at_end(cursor)) {
        if (cursor->here.kind != TOKEN_NUMBER) {
            pass_over(&candidates, cursor);
            continue;
        }
        sentence.has_number = true;
        offer(&candidates, value_take(cursor), cursor);
    }
    const bool is_question = text_equal(cursor->here.text, TEXT("?"));
    cursor_advance(cursor);
    cursor->word_count = 0;
    /* A student's "31?" still claims it, unless something else does. */
    sentence.rank =
        is_question && candidates.last.rank != RANK_NONE ? RANK_LONE_ITEM : candidates.last.rank;
    count_last(&candidates);
    if (candidates.offers_choice)
        return sentence;
    if (candidates.count == 1)
        sentence.claim = candidates.any;
    else if (candidates.pointed_count == 1)
        sentence.claim = candidates.pointed;
    return sentence;
}
