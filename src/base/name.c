#include "base/name.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/unicode.h"

enum { END_OF_NAME = -1, MAX_COMPARED = 40 };

/* Takes the next character that counts off `name`, in lower case. */
static int take_letter(struct text *name)
{
    while (name->size > 0) {
        const char c = *name->bytes;
        if (is_letter(c)) {
            *name = text_from(*name, 1);
            return to_lower(c);
        }
        const struct character next = character_at(*name);
        *name = text_from(*name, next.size);
        if (c != '_' && c != '-' && !character_is_space(next) && !character_is_unseen(next))
            return (int)next.code;
    }
    return END_OF_NAME;
}

bool name_matches(struct text a, struct text b)
{
    for (;;) {
        const int letter = take_letter(&a);
        if (letter != take_letter(&b))
            return false;
        if (letter == END_OF_NAME)
            return true;
    }
}

uint64_t name_hash(struct text name)
{
    uint64_t hash = 0;
    for (int letter = take_letter(&name); letter != END_OF_NAME; letter = take_letter(&name))
        hash = (hash + (uint64_t)letter + 1) * 0x9e3779b97f4a7c15;
    return hash >> 32;
}

struct letters {
    int at[MAX_COMPARED];
    size_t count;
};

static struct letters letters_of(struct text name)
{
    struct letters letters = {0};
    while (letters.count < MAX_COMPARED) {
        const int letter = take_letter(&name);
        if (letter == END_OF_NAME)
            break;
        letters.at[letters.count++] = letter;
    }
    return letters;
}

/* Insertions, deletions, replacements and swaps of neighbours each count as one. */
static size_t edit_distance(const struct letters *a, const struct letters *b)
{
    size_t cost[MAX_COMPARED + 1][MAX_COMPARED + 1];
    for (size_t i = 0; i <= a->count; i++) {
        for (size_t j = 0; j <= b->count; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const size_t replacing = a->at[i - 1] == b->at[j - 1] ? 0 : 1;
            size_t best = cost[i - 1][j - 1] + replacing;
            best = LESSER(best, cost[i - 1][j] + 1);
            best = LESSER(best, cost[i][j - 1] + 1);
            const bool is_swap =
                i > 1 && j > 1 && a->at[i - 1] == b->at[j - 2] && a->at[i - 2] == b->at[j - 1];
            if (is_swap)
                best = LESSER(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a->count][b->count];
}

static bool begins_with(const struct letters *whole, const struct letters *part)
{
    return part->count >= 3 && part->count <= whole->count &&
           memcmp(whole->at, part->at, part->count * sizeof *part->at) == 0;
}

size_t name_length(struct text name)
{
    return letters_of(name).count;
}

bool name_resembles(struct text typed, struct text name)
{
    const struct letters a = letters_of(typed);
    const struct letters b = letters_of(name);
    const size_t slips_allowed = LESSER(b.count / 4, 2);
    return edit_distance(&a, &b) <= slips_allowed;
}

/* Each name once. The list has ", " before each, and a comma at its end. */
static void add_to_offered(struct suggestion *suggestion, const char *name)
{
    char *item = string_format(", %s,", name);
    if (!strstr(suggestion->offered, item)) {
        const size_t size = strlen(suggestion->offered);
        const size_t last_comma = size > 0 ? size - 1 : 0;
        snprintf(suggestion->offered + last_comma, sizeof suggestion->offered - last_comma, "%s",
                 item);
    }
    free(item);
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    add_to_offered(suggestion, name);
    const struct letters typed = letters_of(text_of(suggestion->typed));
    const struct letters offered = letters_of(text_of(name));
    size_t distance = edit_distance(&typed, &offered);
    if (begins_with(&offered, &typed))
        distance = LESSER(distance, 1);
    if (distance > (offered.count + 1) / 3)
        return;
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

const char *suggestion_phrase(struct suggestion *suggestion, const char *prefix)
{
    struct text choices = text_of(suggestion->offered);
    text_take(&choices, TEXT(", "));
    text_take_end(&choices, TEXT(","));
    if (suggestion->nearest)
        snprintf(suggestion->phrase, sizeof suggestion->phrase, "; did you mean %s%s?", prefix,
                 suggestion->nearest);
    else if (choices.size > 0)
        snprintf(suggestion->phrase, sizeof suggestion->phrase, "; the choices are %.*s",
                 TEXT_FORMAT(choices));
    return suggestion->phrase;
}

/* In lower case, with one plain space between words, and nothing that cannot be seen. */
static void fold(struct buffer *out, struct text name)
{
    bool is_between_words = false;
    for (struct text rest = name; rest.size > 0;) {
        const struct character next = character_at(rest);
        if (character_is_space(next)) {
            is_between_words = out->size > 0;
        } else if (!character_is_unseen(next)) {
            if (is_between_words)
                buffer_add_byte(out, ' ');
            is_between_words = false;
            for (size_t i = 0; i < next.size; i++)
                buffer_add_byte(out, to_lower(rest.bytes[i]));
        }
        rest = text_from(rest, next.size);
    }
}

bool name_is_same(struct text a, struct text b)
{
    struct buffer folded_a = {0};
    struct buffer folded_b = {0};
    fold(&folded_a, a);
    fold(&folded_b, b);
    const bool is_same = text_equal(buffer_text(&folded_a), buffer_text(&folded_b));
    buffer_clear(&folded_a);
    buffer_clear(&folded_b);
    return is_same;
}

static bool fits_stars(struct text text, struct text pattern)
{
    if (!text_has(pattern, '*'))
        return text_equal(text, pattern);
    if (!text_take(&text, text_take_until(&pattern, '*')))
        return false;
    while (text_has(pattern, '*')) {
        const struct text piece = text_take_until(&pattern, '*');
        const char *found = memmem(text.bytes, text.size, piece.bytes, piece.size);
        if (!found)
            return false;
        text = text_between(found + piece.size, text.bytes + text.size);
    }
    return text_ends_with(text, pattern);
}

bool name_fits_pattern(struct text name, struct text pattern)
{
    struct buffer folded_name = {0};
    struct buffer folded_pattern = {0};
    fold(&folded_name, name);
    fold(&folded_pattern, pattern);
    const bool fits = fits_stars(buffer_text(&folded_name), buffer_text(&folded_pattern));
    buffer_clear(&folded_name);
    buffer_clear(&folded_pattern);
    return fits;
}
