#include "marking/prose/box.h"

/* Stands for what a box holds if it is never closed, or is one of two. */
#define NO_VALUE TEXT("...")

/* What is within the braces that the text begins with. */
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
    return NO_VALUE;
}

/* What a box holds, given all that follows its command. With no braces, that must be a number. */
static struct text contents_of_box(struct text text)
{
    if (text_take(&text, TEXT("|>")))
        return text_trim(text_take_until(&text, '<'));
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

static struct text without_markup_at_end(struct text text)
{
    while (text.size > 0 && text_has(TEXT(" $,()\\"), text.bytes[text.size - 1]))
        text.size--;
    return text;
}

/* For what precedes the second box of "\boxed{16} or \boxed{31}". */
static bool offers_another(struct text before)
{
    before = without_markup_at_end(before);
    return text_take_end(&before, TEXT("or")) &&
           text_ends_with(without_markup_at_end(before), TEXT("}"));
}

/* An empty box is none. If there is one, the prose is cut to what follows its command. */
static struct text take_last_box(struct text *prose, struct text command)
{
    const char *end = prose->bytes + prose->size;
    struct text unsearched = *prose;
    while (text_has(unsearched, *command.bytes)) {
        const char *found = text_find_last(unsearched, command);
        if (!found)
            break;
        const struct text after = text_between(found + command.size, end);
        const struct text box = contents_of_box(after);
        unsearched = text_between(prose->bytes, found);
        if (box.size > 0) {
            *prose = after;
            return offers_another(unsearched) ? NO_VALUE : box;
        }
    }
    return TEXT("");
}

struct text box_find_last(struct text prose)
{
    static const char *const commands[] = {"\\boxed", "\\fbox", "<|begin_of_box", NULL};
    struct text last = TEXT("");
    for (const char *const *command = commands; *command; command++) {
        const struct text box = take_last_box(&prose, text_of(*command));
        if (box.size > 0)
            last = box;
    }
    return last;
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
    const struct found_value found = value_take(cursor);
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

struct found_value box_read(struct text box, bool is_list)
{
    struct cursor cursor;
    struct side side = {0};
    cursor_begin(&cursor, box, is_list, true);
    while (cursor.here.kind != TOKEN_END) {
        const enum token_kind kind = cursor.here.kind;
        const bool ends_label = kind == TOKEN_COLON && cursor.before != TOKEN_NUMBER;
        if (cursor.depth == 0 && (kind == TOKEN_EQUALS || ends_label))
            side = (struct side){0};
        if (closes_factor(&cursor))
            side.is_product = true;
        if (cursor.depth == 0 && side.outside_count > 0 && token_is_any(&cursor.here, WORDS("or")))
            return (struct found_value){.rank = RANK_NONE};
        if (value_was_operand(&cursor, &side.value))
            side.value.rank = RANK_NONE;
        if (kind == TOKEN_NUMBER)
            add_to_side(&side, &cursor);
        else
            cursor_advance(&cursor);
    }
    const size_t count = side.outside_count > 0 ? side.outside_count : side.inside_count;
    if (count != 1 || side.is_product)
        side.value.rank = RANK_NONE;
    return side.value;
}
