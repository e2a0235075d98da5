#include "base/name.h"

#include <stdio.h>
#include <stdlib.h>
#include <unicase.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/unicode.h"
#include "base/whole.h"

enum { END_OF_NAME = -1, MAX_COMPARED = 40, NEAREST_FEW = 3 };

/* Takes the next character that counts off `name`, in lower case. */
static inline int take_letter(struct text *name)
{
    while (name->size > 0) {
        const char c = *name->bytes;
        if (is_letter(c) || is_digit(c)) {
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
            best = MIN(best, cost[i - 1][j] + 1);
            best = MIN(best, cost[i][j - 1] + 1);
            const bool is_swap =
                i > 1 && j > 1 && a->at[i - 1] == b->at[j - 2] && a->at[i - 2] == b->at[j - 1];
            if (is_swap)
                best = MIN(best, cost[i - 2][j - 2] + 1);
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
    const size_t slips_allowed = MIN(b.count / 4, 2);
    return edit_distance(&a, &b) <= slips_allowed;
}

static void withdraw(struct suggestion *suggestion, size_t index)
{
    suggestion->count--;
    memmove(&suggestion->offers[index], &suggestion->offers[index + 1],
            (suggestion->count - index) * sizeof *suggestion->offers);
}

/* Among equals, the last. */
static size_t find_farthest(const struct suggestion *suggestion)
{
    size_t farthest = 0;
    for (size_t i = 1; i < suggestion->count; i++)
        if (suggestion->offers[i].distance >= suggestion->offers[farthest].distance)
            farthest = i;
    return farthest;
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    for (size_t i = 0; i < suggestion->count; i++)
        if (strcmp(suggestion->offers[i].name, name) == 0)
            return;
    const struct letters typed = letters_of(text_of(suggestion->typed));
    const struct letters offered = letters_of(text_of(name));
    size_t distance = edit_distance(&typed, &offered);
    if (begins_with(&offered, &typed))
        distance = MIN(distance, 1);

    if (suggestion->count == MAX_LISTED_NAMES) {
        suggestion->has_more = true;
        const size_t farthest = find_farthest(suggestion);
        if (distance >= suggestion->offers[farthest].distance)
            return;
        withdraw(suggestion, farthest);
    }
    suggestion->offers[suggestion->count++] = (struct offer){.name = name, .distance = distance};
}

/* The nearest that is near enough to have been meant, or NULL. */
static const struct offer *find_meant(const struct suggestion *suggestion)
{
    const struct offer *meant = NULL;
    for (size_t i = 0; i < suggestion->count; i++) {
        const struct offer *offer = &suggestion->offers[i];
        const bool is_near = offer->distance <= (name_length(text_of(offer->name)) + 1) / 3;
        if (is_near && (!meant || offer->distance < meant->distance))
            meant = offer;
    }
    return meant;
}

const char *suggestion_phrase(struct suggestion *suggestion, const char *prefix)
{
    struct buffer phrase = {0};
    const struct offer *meant = find_meant(suggestion);
    if (meant)
        buffer_format(&phrase, "; did you mean %s%s?", prefix, meant->name);
    while (suggestion->has_more && suggestion->count > NEAREST_FEW)
        withdraw(suggestion, find_farthest(suggestion));
    const char *lead = suggestion->has_more ? "; the nearest are " : "; the choices are ";
    for (size_t i = 0; i < suggestion->count && !meant; i++)
        buffer_format(&phrase, "%s%s%s", i == 0 ? lead : ", ", prefix, suggestion->offers[i].name);
    snprintf(suggestion->phrase, sizeof suggestion->phrase, "%s", buffer_string(&phrase));
    buffer_clear(&phrase);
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

bool name_numbers_pattern(struct text name, struct text pattern, uint64_t *number)
{
    struct buffer folded_name = {0};
    struct buffer folded_pattern = {0};
    fold(&folded_name, name);
    fold(&folded_pattern, pattern);
    struct text starred = buffer_text(&folded_name);
    struct text end = buffer_text(&folded_pattern);
    const struct text start = text_take_until(&end, '*');
    const bool fits = text_has(pattern, '*') && text_take(&starred, start) &&
                      text_take_end(&starred, end) && whole_read_plain(text_trim(starred), number);
    buffer_clear(&folded_name);
    buffer_clear(&folded_pattern);
    return fits;
}

static void add_caseless(struct buffer *out, struct text name)
{
    const size_t start = out->size;
    buffer_add(out, name);
    bool is_ascii = true;
    for (size_t i = start; i < out->size; i++) {
        out->bytes[i] = to_lower(out->bytes[i]);
        if ((unsigned char)out->bytes[i] >= 0x80)
            is_ascii = false;
    }
    if (is_ascii || !text_is_utf8(name))
        return;
    size_t size;
    char *folded = memory_require(
        u8_casefold((const uint8_t *)name.bytes, name.size, NULL, UNINORM_NFC, NULL, &size));
    out->size = start;
    buffer_add(out, text_at(folded, size));
    free(folded);
}

void name_add_to_key(struct buffer *key, struct text name)
{
    const size_t start = key->size;
    add_caseless(key, text_trim(name));
    const uint32_t size = (uint32_t)(key->size - start);
    buffer_add(key, BYTES_OF(size));
}
