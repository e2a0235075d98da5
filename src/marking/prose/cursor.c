#include "marking/prose/cursor.h"

#include <strings.h>

#include "base/memory.h"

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

void cursor_add_word(struct cursor *cursor, struct text word)
{
    cursor->words[cursor->word_count % LEADING_WORDS] = word;
    cursor->word_count++;
}

/* For the token that is being passed. A colon or a line end may stand between "is" and its value.
 */
static void track_words(struct cursor *cursor)
{
    const enum token_kind kind = cursor->here.kind;
    const bool is_in_arguments = cursor->depth > 0 && cursor->is_in_formula;
    const bool breaks_off = kind == TOKEN_STOP || (kind == TOKEN_PAUSE && !is_in_arguments);
    if (breaks_off || (kind == TOKEN_WORD && cursor->before != TOKEN_WORD))
        cursor->word_count = 0;
    if (kind == TOKEN_WORD)
        cursor_add_word(cursor, cursor->here.text);
}

void cursor_advance(struct cursor *cursor)
{
    track_words(cursor);
    cursor->before = cursor->here.kind;
    cursor->here = cursor->next;
    cursor->next = lexer_next(&cursor->lexer);
    track_brackets(cursor);
}

void cursor_begin(struct cursor *cursor, struct text passage, bool is_list, bool is_box)
{
    *cursor = (struct cursor){
        .lexer = {
            .start = passage.bytes, .rest = passage, .reads_items = is_list, .is_in_box = is_box}};
    cursor->next = lexer_next(&cursor->lexer);
    cursor_advance(cursor);
}

bool word_is_any(struct text word, const char *const *words)
{
    const char first = to_lower(*word.bytes);
    for (; *words; words++)
        if (**words == first && strlen(*words) == word.size &&
            strncasecmp(word.bytes, *words, word.size) == 0)
            return true;
    return false;
}

static bool denies(struct text word, struct text before)
{
    static const char *const words[] = {"not",   "never", "nor",   "cannot",  "than",       "above",
                                        "below", "over",  "under", "exceeds", "confidence", NULL};
    if (text_ends_with(word, TEXT("n't")) || text_ends_with(word, TEXT("n’t")))
        return true;
    if (word_is_any(word, WORDS("least", "most")))
        return word_is_any(before, WORDS("at"));
    return word_is_any(word, words);
}

/* From 0 for the last. One that is not known is a full stop. */
static struct text word_back(const struct cursor *cursor, size_t distance)
{
    if (distance >= MIN(cursor->word_count, LEADING_WORDS))
        return TEXT(".");
    return cursor->words[(cursor->word_count - 1 - distance) % LEADING_WORDS];
}

enum lead cursor_find_lead(const struct cursor *cursor)
{
    static const char *const pointers[] = {"is", "was", "it's", "it’s", "equals", "so", NULL};
    /* These point too, but the words before them may still deny. */
    static const char *const nouns[] = {"seat",   "position", "number", "player",
                                        "person", "place",    "be",     NULL};
    static const char *const fillers[] = {
        "about",     "approximately", "around", "roughly", "exactly",
        "therefore", "thus",          "the",    "in",      "at",
        "or",        "equal",         "to",     NULL};
    enum lead lead = LEAD_NONE;
    for (size_t distance = 0; distance < MIN(cursor->word_count, LEADING_WORDS); distance++) {
        const struct text word = word_back(cursor, distance);
        const struct text before = word_back(cursor, distance + 1);
        const bool is_of_variable =
            before.size == 1 && is_letter(*before.bytes); /* "when k is 3" */
        if (word_is_any(word, pointers))
            return is_of_variable ? LEAD_NONE : LEAD_POINTS;
        if (denies(word, before))
            return LEAD_DENIES;
        if (word_is_any(word, nouns))
            lead = LEAD_POINTS;
        else if (!word_is_any(word, fillers))
            break;
    }
    return lead;
}
