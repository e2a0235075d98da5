#include "marking/prose/markers.h"

/* Takes what makes a marker of the word that the cursor follows. False if it is none. */
typedef bool marker_test(struct text before, struct cursor *cursor);

/* True for the start of a line, or for "final", before any markup. */
static bool begins_heading(struct text before)
{
    while (before.size > 0 && text_has(TEXT("#*_ "), before.bytes[before.size - 1]))
        before.size--;
    return before.size == 0 || text_ends_with(before, TEXT("\n")) ||
           text_ends_with(before, TEXT("inal"));
}

/* "This answer" was given already, and "the 0-indexed answer" is a step on the way. */
static bool is_another_answer(struct text before)
{
    static const char *const endings[] = {"his ", "hat ", "0-indexed ", "0-based ", NULL};
    for (const char *const *ending = endings; *ending; ending++)
        if (text_ends_with(before, text_of(*ending)))
            return true;
    return false;
}

static bool makes_marker_of_answer(struct text before, struct cursor *cursor)
{
    if (text_ends_with(before, TEXT("<")) && text_equal(cursor->here.text, TEXT(">"))) {
        cursor_advance(cursor);
        return true;
    }
    if (token_is_any(&cursor->here, WORDS("is"))) {
        cursor_advance(cursor);
        return !is_another_answer(before);
    }
    if (cursor->here.kind == TOKEN_LINE_END)
        return begins_heading(before);
    return cursor->here.kind == TOKEN_COLON;
}

/* They also begin a heading, so a number must be all that their line has. */
static bool makes_marker_of_hashes(struct text before, struct cursor *cursor)
{
    (void)before;
    const bool ends_line = cursor->next.kind == TOKEN_END || cursor->next.kind == TOKEN_LINE_END;
    return cursor->here.kind == TOKEN_NUMBER && ends_line;
}

/* As in "Answer:\n1. Count the seats". */
static bool is_at_first_step(const struct cursor *cursor)
{
    const bool is_label = cursor->next.kind == TOKEN_STOP || cursor->next.kind == TOKEN_CLOSE;
    const bool line_goes_on = text_starts_with(cursor->lexer.rest, TEXT(" "));
    return cursor->before == TOKEN_LINE_END && text_equal(cursor->here.text, TEXT("1")) &&
           is_label && line_goes_on;
}

static struct sentence read_after_marker(struct cursor *cursor)
{
    while (cursor->here.kind == TOKEN_COLON || cursor->here.kind == TOKEN_LINE_END)
        cursor_advance(cursor);
    if (is_at_first_step(cursor))
        return (struct sentence){0};
    cursor->word_count = 0;
    cursor_add_word(cursor, TEXT("is"));
    const struct sentence sentence = sentence_read(cursor);
    return sentence.rank == RANK_LONE_ITEM ? (struct sentence){0} : sentence;
}

/*
 * Each marker is read only as far as the next, or a reply made of them would take quadratic time.
 * If one counts, the prose is cut to what follows it.
 */
static struct sentence take_last(struct text *prose, struct text word, marker_test *makes_marker,
                                 bool is_list)
{
    const char *end = prose->bytes + prose->size;
    const char *limit = end;
    struct text before = *prose;
    for (;;) {
        const char *start = text_find_last(before, word);
        if (!start)
            return (struct sentence){0};
        before = text_between(prose->bytes, start);
        struct cursor cursor;
        cursor_begin(&cursor, text_between(start + word.size, limit), is_list, false);
        limit = start;
        if (!makes_marker(before, &cursor))
            continue;
        const struct sentence sentence = read_after_marker(&cursor);
        if (sentence.has_number) {
            *prose = text_between(start, end);
            return sentence;
        }
    }
}

struct sentence markers_read_last(struct text prose, bool is_list)
{
    const struct sentence named =
        take_last(&prose, TEXT("answer"), makes_marker_of_answer, is_list);
    if (!text_has(prose, '#'))
        return named;
    const struct sentence hashed = take_last(&prose, TEXT("####"), makes_marker_of_hashes, is_list);
    return hashed.has_number ? hashed : named;
}
