#include "solver/value/scanner.h"

#include <strings.h>

#include "base/buffer.h"
#include "solver/value/face.h"

bool scanner_is_at_end(struct scanner *scanner)
{
    scanner->rest = text_trim_start(scanner->rest);
    return scanner->rest.size == 0;
}

bool scanner_sees_digit(struct scanner *scanner)
{
    return !scanner_is_at_end(scanner) && is_digit(*scanner->rest.bytes);
}

bool scanner_take(struct scanner *scanner, const char *word)
{
    const size_t size = strlen(word);
    scanner->rest = text_trim_start(scanner->rest);
    if (scanner->rest.size < size || strncasecmp(scanner->rest.bytes, word, size) != 0)
        return false;
    scanner->rest = text_from(scanner->rest, size);
    return true;
}

bool scanner_take_number(struct scanner *scanner, struct quantity quantity, int64_t *number)
{
    if (!scanner_sees_digit(scanner))
        return scanner_fail_to_find(scanner, quantity.name);
    const struct text digits = text_take_digits(&scanner->rest);
    uint64_t value = 0;
    for (size_t i = 0; i < digits.size; i++) {
        value = value * 10 + (uint64_t)(digits.bytes[i] - '0');
        if (value > (uint64_t)quantity.most)
            return fail(scanner->error, "%.*s is too large for %s; the limit is %s",
                        TEXT_FORMAT(text_clip(digits, 24)), quantity.name, quantity.most_in_words);
    }
    *number = (int64_t)value;

    /* A column of floats has 6.0 for 6. */
    if (text_equal(scanner->rest, TEXT(".0")))
        scanner->rest = text_from(scanner->rest, scanner->rest.size);
    return true;
}

struct quantity quantity_of_faces(const char *name)
{
    return (struct quantity){.name = name, .most = MAX_FACE, .most_in_words = "10,000"};
}

bool scanner_fail_to_find(struct scanner *scanner, const char *wanted)
{
    if (scanner_is_at_end(scanner))
        return fail(scanner->error, "wanted %s at the end", wanted);
    return fail(scanner->error, "wanted %s at '%.*s'", wanted,
                TEXT_FORMAT(text_clip(scanner->rest, 12)));
}

void error_add_subject(struct error *error, struct text text)
{
    struct buffer quoted = {0};
    buffer_add_quoted(&quoted, text);
    const struct error cause = *error;
    error_set(error, NOWHERE, "in %s, %.200s", buffer_string(&quoted), cause.message);
    buffer_clear(&quoted);
}
