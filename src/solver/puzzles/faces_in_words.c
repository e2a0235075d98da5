#include "solver/puzzles/faces_in_words.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/wide.h"
#include "solver/value/die_notation.h"

static void add_faces(struct buffer *out, int64_t first, int64_t last)
{
    if (first == last)
        buffer_format(out, "%" PRId64, first);
    else
        buffer_format(out, "each value from %" PRId64 " to %" PRId64, first, last);
}

static bool is_constant(const struct die_notation *notation, const struct term *term)
{
    return term->lowest == term->highest && !notation_has_special_faces(notation);
}

/* Begins an item of the list that began at `start`. */
static void add_sides(struct buffer *out, size_t start, uint128 count)
{
    if (out->size > start)
        buffer_add_string(out, ", ");
    buffer_add_signed(out, (int128)count);
    buffer_add_string(out, count == 1 ? " side " : " sides ");
}

static void list_sides(struct buffer *out, const struct die_notation *notation,
                       const struct term *term)
{
    const size_t start = out->size;
    if (notation->ace) {
        add_sides(out, start, notation->ace);
        buffer_add_string(out, "marked ace");
    }
    if (notation->bust) {
        add_sides(out, start, notation->bust);
        buffer_add_string(out, "marked bust");
    }
    uint128 *sides = term_weigh_faces(notation, term);
    const int64_t count = term->highest - term->lowest + 1;
    int64_t end;
    for (int64_t first = 0; first < count; first = end) {
        end = first + 1;
        while (end < count && sides[end] == sides[first])
            end++;
        if (sides[first] == 0)
            continue;
        add_sides(out, start, sides[first]);
        buffer_add_string(out, "showing ");
        add_faces(out, term->lowest + first, term->lowest + end - 1);
    }
    free(sides);
}

static void tell_of_term(struct buffer *out, const struct die_notation *notation,
                         const struct term *term)
{
    if (is_constant(notation, term)) {
        buffer_format(out, "%" PRId64, term->copies * term->lowest);
        return;
    }
    if (term->copies > 1)
        buffer_format(out, "the sum of %" PRId64 " independent rolls of", term->copies);
    else
        buffer_add_string(out, "one roll of");
    if (term->range_count == 1 && !notation_has_special_faces(notation)) {
        buffer_format(out, " a fair die with the faces %" PRId64 " to %" PRId64, term->lowest,
                      term->highest);
        return;
    }
    buffer_add_string(out, " a die whose sides are all equally likely (");
    list_sides(out, notation, term);
    buffer_add_byte(out, ')');
}

void tell_of_die(struct buffer *out, struct text written)
{
    struct die_notation notation = {0};
    struct error error;
    const bool is_valid = die_notation_read(written, &notation, &error);
    assert(is_valid); /* the game has been set up with it */
    buffer_add_string(out, "In a game, each draw is independent of the others, and is ");
    for (size_t i = 0; i < notation.term_count; i++) {
        struct term *term = &notation.terms[i];
        const bool is_subtracted = i > 0 && term->highest < 0;
        if (is_subtracted)
            term_negate(&notation, term);
        if (i > 0)
            buffer_add_string(out, is_subtracted ? ", minus " : ", plus ");
        tell_of_term(out, &notation, term);
    }
    buffer_add_byte(out, '.');

    free(notation.ranges.items);
}

/* The last of the numbered faces from `first` on that all have one weight. */
static int last_of_like_faces(const struct die *deck, int first)
{
    mpz_t one, other;
    mpz_srcptr weight = die_weight(deck, first, one);
    int last = first;
    while (last < deck->highest && mpz_cmp(weight, die_weight(deck, last + 1, other)) == 0)
        last++;
    return last;
}

/* An item of the list that began at `start`, unless the deck has no such cards. */
static void add_cards(struct buffer *out, size_t start, const struct draws_game *game, int first,
                      int last)
{
    const uint64_t count = draws_count_cards(game, first);
    if (count == 0)
        return;
    if (out->size > start)
        buffer_add_string(out, ", ");
    buffer_format(out, "%" PRIu64 " card%s ", count, plural(count));
    if (first == FACE_BUST) {
        buffer_add_string(out, "marked bust");
    } else if (first == FACE_ACE) {
        buffer_add_string(out, "marked ace");
    } else {
        buffer_add_string(out, "worth ");
        add_faces(out, first, last);
    }
}

void tell_of_deck(struct buffer *out, const struct draws_game *game)
{
    const struct die *deck = game->faces->die;
    buffer_add_string(out, "In a game, cards are drawn one at a time, at random and without "
                           "replacement, from a deck of ");
    const size_t start = out->size;
    add_cards(out, start, game, FACE_BUST, FACE_BUST);
    add_cards(out, start, game, FACE_ACE, FACE_ACE);
    int first = 0;
    while (first <= deck->highest) {
        const int last = last_of_like_faces(deck, first);
        add_cards(out, start, game, first, last);
        first = last + 1;
    }
    buffer_add_string(out, ". If the deck runs out, the game ends at the total reached.");
}
