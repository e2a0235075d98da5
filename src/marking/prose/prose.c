/* Replies are long and claims come late, so each search begins at the end. */
#include "marking/prose/prose.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "marking/list_claim.h"
#include "marking/prose/passage.h"

#define NO_PASSAGE SIZE_MAX

static const char *end_of(struct text text)
{
    return text.bytes + text.size;
}

/* Empty if a thought is never closed. */
static struct text without_thoughts(struct text prose)
{
    static const char *const endings[] = {">", "ing>", NULL};
    if (!text_has(prose, '<'))
        return prose;
    struct text unsearched = prose;
    for (;;) {
        const char *word = text_find_last(unsearched, TEXT("think"));
        if (!word)
            return prose;
        struct text after = text_between(word + strlen("think"), end_of(prose));
        unsearched = text_between(prose.bytes, word);
        if (!text_take_any(&after, endings))
            continue;
        if (text_ends_with(unsearched, TEXT("</")))
            return after;
        if (text_ends_with(unsearched, TEXT("<")))
            return TEXT("");
    }
}

/* What is within the braces that the text begins with. One that is never closed has the rest. */
static struct text within_braces(struct text text)
{
    size_t depth = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.bytes[i] == '{')
            depth++;
        if (text.bytes[i] == '}')
            depth--;
        if (depth == 0)
            return text_from(text_before(text, i), 1);
    }
    return text_from(text, 1);
}

/* What a box holds, given all that follows its command. With no braces, that must be a number. */
static struct text contents_of_box(struct text text)
{
    text = text_trim_start(text);
    if (text_starts_with(text, TEXT("{")))
        return text_trim(within_braces(text));
    if (text.size == 0 || !is_digit(*text.bytes))
        return TEXT("");
    size_t size = 0;
    while (size < text.size && !text_has(TEXT(" \n$"), text.bytes[size]))
        size++;
    return text_before(text, size);
}

/* An empty box is none. */
static struct text find_last_box(struct text prose, struct text command)
{
    for (;;) {
        const char *found = text_find_last(prose, command);
        if (!found)
            return TEXT("");
        const struct text box = contents_of_box(text_between(found + command.size, end_of(prose)));
        if (box.size > 0)
            return box;
        prose = text_between(prose.bytes, found);
    }
}

static struct text find_box(struct text prose)
{
    if (!text_has(prose, '\\'))
        return TEXT("");
    const struct text boxed = find_last_box(prose, TEXT("\\boxed"));
    const struct text later = boxed.size > 0 ? text_between(boxed.bytes, end_of(prose)) : prose;
    const struct text framed = find_last_box(later, TEXT("\\fbox"));
    return framed.size > 0 ? framed : boxed;
}

/* Each cue is read only as far as the next, or a reply made of cues would take quadratic time. */
static struct found_value find_last_cued(struct text prose, struct text word, enum cue cue,
                                         bool is_list)
{
    struct text unsearched = prose;
    const char *limit = end_of(prose);
    for (;;) {
        const char *start = text_find_last(unsearched, word);
        if (!start)
            return (struct found_value){.rank = RANK_NONE};
        unsearched = text_between(prose.bytes, start);
        struct text passage = text_between(start + word.size, limit);
        const bool ends_tag = cue == CUE_WORD && text_take(&passage, TEXT(">"));
        limit = passage.bytes;
        if (ends_tag && !text_ends_with(unsearched, TEXT("<")))
            continue;
        const struct found_value found =
            passage_find_cued(passage, ends_tag ? CUE_TAG : cue, is_list);
        if (found.rank != RANK_NONE)
            return found;
    }
}

static struct found_value find_cued(struct text prose, bool is_list)
{
    const struct found_value named = find_last_cued(prose, TEXT("answer"), CUE_WORD, is_list);
    if (named.rank != RANK_NONE)
        prose = text_between(named.text.bytes, end_of(prose));
    if (!text_has(prose, '#'))
        return named;
    const struct found_value marked = find_last_cued(prose, TEXT("####"), CUE_HASHES, is_list);
    return marked.rank != RANK_NONE ? marked : named;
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

/* The start of the shortest suffix that has a digit, and can be read alone. */
static size_t find_last_passage(struct text prose)
{
    bool has_digit = false;
    size_t depth = 0;
    COUNT_DOWN(i, prose.size) {
        const char byte = prose.bytes[i];
        const bool is_escaped = i > 0 && prose.bytes[i - 1] == '\\';
        if (is_digit(byte))
            has_digit = true;
        else if (byte == ')' && !is_escaped)
            depth++;
        else if (byte == '(' && !is_escaped && depth > 0)
            depth--;
        else if (byte == '\n')
            depth = 0;
        if (has_digit && depth == 0 && (byte == '\n' || is_between_words(prose, i)))
            return i;
    }
    return has_digit ? 0 : NO_PASSAGE;
}

static struct found_value find_last_number(struct text prose)
{
    struct found_value best = {.rank = RANK_NONE};
    while (best.rank != RANK_PLAIN) {
        const size_t start = find_last_passage(prose);
        if (start == NO_PASSAGE)
            break;
        const struct found_value found = passage_find_last(text_from(prose, start), false);
        if (found.rank > best.rank)
            best = found;
        prose = text_before(prose, start);
    }
    return best;
}

static struct found_value find_claim(struct text prose, bool is_list)
{
    const struct text box = find_box(prose);
    if (box.size > 0)
        return passage_find_boxed(box, is_list);
    const struct found_value cued = find_cued(prose, is_list);
    if (cued.rank > RANK_FORMULA)
        return cued;
    /* "The answer is 2^4" takes back whatever came before it. */
    if (cued.rank == RANK_FORMULA)
        prose = text_between(cued.text.bytes, end_of(prose));
    return is_list ? passage_find_last(prose, true) : find_last_number(prose);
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
    const struct found_value claim = find_claim(without_thoughts(prose), is_list);
    scratch->size = 0;
    if (claim.rank != RANK_NONE && is_list)
        write_list(scratch, claim.text, prose);
    else if (claim.rank != RANK_NONE)
        literal_write(scratch, &claim.literal);
    return buffer_text(scratch);
}
