/* Replies are long and claims come late, so each search begins at the end. */
#include "marking/prose/prose.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "marking/list_claim.h"
#include "marking/prose/box.h"
#include "marking/prose/markers.h"
#include "marking/prose/thoughts.h"

/* The last sentence that has values of the highest rank. */
static struct sentence read_passage(struct text passage, bool is_list)
{
    struct cursor cursor;
    struct sentence best = {0};
    cursor_begin(&cursor, passage, is_list, false);
    while (cursor.here.kind != TOKEN_END) {
        const struct sentence sentence = sentence_read(&cursor);
        if (sentence.rank >= best.rank)
            best = sentence;
    }
    return best;
}

/* No number depends on what lies beyond a space between two words, unless they are in a tag. */
static bool is_between_words(struct text text, size_t offset)
{
    if (text.bytes[offset] != ' ' || offset + 2 >= text.size)
        return false;
    size_t start = offset;
    while (start > 0 && is_letter(text.bytes[start - 1]))
        start--;
    if (offset - start < 2 || text_ends_with(text_before(text, start), TEXT("<")))
        return false;
    return is_letter(text.bytes[offset + 1]) && is_letter(text.bytes[offset + 2]);
}

static bool ends_sentence(struct text text, size_t offset)
{
    const bool is_before_space = offset + 1 < text.size && text.bytes[offset + 1] == ' ';
    return text.bytes[offset] == '.' && is_before_space;
}

/*
 * Takes the last sentence that has a digit off the prose, with all that follows. Of the words
 * before its first number, it returns only those that may lead to that.
 */
static struct text take_last_passage(struct text *prose)
{
    const struct text text = *prose;
    size_t start = 0, end = text.size;
    size_t depth = 0, spare_words = 0;
    bool has_digit = false;
    for (; prose->size > 0; prose->size--) {
        const size_t i = prose->size - 1;
        const char byte = text.bytes[i];
        if (byte > '9')
            continue;
        const bool is_escaped = i > 0 && text.bytes[i - 1] == '\\';
        if (is_digit(byte) || byte == '(') {
            start = 0;
            spare_words = 0;
        }
        if (byte == ' ') {
            if (has_digit && spare_words < LEADING_WORDS && is_between_words(text, i) &&
                ++spare_words == LEADING_WORDS)
                start = i;
        } else if (is_digit(byte)) {
            has_digit = true;
        } else if (byte == ')' && !is_escaped) {
            depth++;
        } else if (byte == '(' && !is_escaped && depth > 0) {
            depth--;
        } else if (byte == '\n' || (depth == 0 && ends_sentence(text, i))) {
            if (has_digit)
                break;
            end = i + 1;
            depth = 0;
        }
    }
    return has_digit ? text_from(text_before(text, end), MAX(start, prose->size)) : TEXT("");
}

static struct sentence read_last_sentence(struct text prose)
{
    struct sentence best = {0};
    while (best.rank != RANK_PLAIN && prose.size > 0) {
        const struct sentence sentence = read_passage(take_last_passage(&prose), false);
        if (sentence.rank > best.rank)
            best = sentence;
    }
    return best;
}

static struct found_value find_claim(struct text prose, bool is_list)
{
    const struct text box = box_find_last(prose);
    if (box.size > 0)
        return box_read(box, is_list);
    const struct sentence marked = markers_read_last(prose, is_list);
    if (marked.has_number)
        return marked.claim;
    /* A list may run over many lines, so no sentence can be told from its end. */
    const struct sentence last = is_list ? read_passage(prose, true) : read_last_sentence(prose);
    return last.claim;
}

/* The list lies in the prose. */
static void write_list(struct buffer *out, struct text list, struct text prose)
{
    while (list.size > 0) {
        if (out->size > 0)
            buffer_add_byte(out, ' ');
        if (list_text_ends_in_sign(text_between(prose.bytes, list.bytes)))
            buffer_add_byte(out, '-');
        buffer_add(out, text_take_digits(&list));
        while (list.size > 0 && !is_digit(*list.bytes))
            list = text_from(list, 1);
    }
}

struct text prose_extract(struct text prose, enum shape shape, struct buffer *scratch)
{
    const bool is_list = shape == SHAPE_LIST;
    const struct found_value claim = find_claim(thoughts_drop(prose), is_list);
    scratch->size = 0;
    if (claim.rank != RANK_NONE && is_list)
        write_list(scratch, claim.text, prose);
    else if (claim.rank != RANK_NONE)
        literal_write(scratch, &claim.literal);
    return buffer_text(scratch);
}
