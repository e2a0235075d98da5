#include "solver/value/hand.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "solver/value/face.h"
#include "solver/value/scanner.h"

/* As cards are marked. */
static bool take_letter(struct scanner *scanner, int64_t *face)
{
    static const char *const tens[] = {"t", "j", "q", "k"};
    *face = FACE_ACE;
    if (scanner_take(scanner, "ace") || scanner_take(scanner, "a"))
        return true;
    *face = 10;
    for (size_t i = 0; i < COUNT_OF(tens); i++)
        if (scanner_take(scanner, tens[i]))
            return true;
    return false;
}

static bool take_face(struct scanner *scanner, struct hand *hand)
{
    int64_t face;
    if (!take_letter(scanner, &face) &&
        !scanner_take_number(scanner, quantity_of_faces("a face, ace, or one of A T J Q K"), &face))
        return false;
    if (hand->count == MAX_HAND)
        return fail(scanner->error, "it is past the limit of 64 faces");

    hand->faces[hand->count++] = (int16_t)face;
    hand->total += face == FACE_ACE ? 1 : (uint64_t)face;
    if (face == FACE_ACE)
        hand->has_ace = true;
    return true;
}

static bool take_faces(struct scanner *scanner, struct hand *hand)
{
    while (!scanner_is_at_end(scanner)) {
        if (!take_face(scanner, hand))
            return false;
        scanner_take(scanner, ",");
    }
    return true;
}

bool hand_read(struct text text, struct hand *hand, struct error *error)
{
    hand_empty(hand);
    if (text.size == 0)
        return true;

    struct buffer visible = {0};
    buffer_add_visible(&visible, text);
    struct scanner scanner = {.rest = buffer_text(&visible), .error = error};
    const bool is_valid = take_faces(&scanner, hand);
    buffer_clear(&visible);
    if (!is_valid)
        error_add_subject(error, text);
    return is_valid;
}

uint64_t hand_count_face(const struct hand *hand, int face, size_t count)
{
    uint64_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (hand->faces[i] == face)
            found++;
    return found;
}
