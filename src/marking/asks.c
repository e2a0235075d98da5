#include "marking/asks.h"

#include <inttypes.h>

#include "base/shell_words.h"
#include "base/whole.h"
#include "job/row_answers.h"

static bool read_whole(struct text name, struct text value, uint64_t least, uint64_t most,
                       uint64_t *whole, struct error *error)
{
    if (whole_read_plain(value, whole) && *whole >= least && *whole <= most)
        return true;
    return fail(error, "asks: %.*s must be a whole number from %" PRIu64 " to %" PRIu64,
                TEXT_FORMAT(text_clip(name, 60)), least, most);
}

static bool read_precision(struct asks *asks, struct text name, struct text value,
                           struct error *error)
{
    const bool fixed = text_equal(name, TEXT("decimals"));
    uint64_t places;
    if (!read_whole(name, value, fixed ? 0 : 1, MAX_PLACES, &places, error))
        return false;
    asks->has_precision = true;
    asks->precision = (struct precision){.places = (int)places, .fixed = fixed};
    return true;
}

/* NAME=VALUE, or NAME= for an argument that the question does not have. */
static bool read_pair(struct asks *asks, const struct puzzle *puzzle, struct text value,
                      struct error *error)
{
    const bool is_pair = text_has(value, '=');
    const struct text name = text_take_until(&value, '=');
    if (text_equal(name, TEXT("digits")) || text_equal(name, TEXT("decimals")))
        return read_precision(asks, name, value, error);
    const int index = puzzle_find_parameter(puzzle, name);
    if (!is_pair || index == NOT_FOUND)
        return fail(error, "asks: '%.*s' sets no parameter of %s", TEXT_FORMAT(text_clip(name, 60)),
                    puzzle->name);

    const struct parameter *parameter = &puzzle->parameters[index];
    struct argument *argument = &asks->arguments[index];
    *argument = (struct argument){.is_given = value.size > 0, .text = value};
    asks->stated |= BIT(index);
    if (!argument->is_given || parameter->kind->is_text)
        return true;
    return read_whole(name, value, parameter->least, parameter->most, &argument->whole, error);
}

static bool read_answer(struct asks *asks, const struct puzzle *puzzle, struct text name,
                        struct error *error)
{
    const int answer = answer_find(puzzle, name);
    if (answer == NOT_FOUND || answer >= puzzle->answer_count)
        return fail(error, "asks: %s has no answer '%.*s'", puzzle->name,
                    TEXT_FORMAT(text_clip(name, 60)));
    asks->answer = answer;
    asks->is_exact = !puzzle->answers[answer].kind->is_rounded;
    return true;
}

bool asks_read(struct asks *asks, const struct puzzle *puzzle, struct text cell,
               struct error *error)
{
    if (cell.size > 0 && puzzle == asks->puzzle && text_equal(cell, buffer_text(&asks->cell)))
        return true;
    *asks = (struct asks){.puzzle = puzzle, .cell = asks->cell, .words = asks->words};
    asks->cell.size = 0;
    char *room = buffer_reserve(&asks->words, cell.size);
    struct text rest = cell;
    struct text word;
    bool is_read = true;
    for (size_t count = 0; is_read && (count == 0 || !text_is_blank(rest)); count++) {
        if (!shell_take_word(&rest, room, &word))
            return fail(error, "asks: a quote is not closed");
        room += word.size;
        is_read = count == 0 ? read_answer(asks, puzzle, word, error)
                             : read_pair(asks, puzzle, word, error);
    }
    if (is_read)
        buffer_add(&asks->cell, cell);
    return is_read;
}

void asks_clear(struct asks *asks)
{
    buffer_clear(&asks->cell);
    buffer_clear(&asks->words);
}

static void write_argument(struct buffer *out, const struct query *query, int index)
{
    const struct parameter *parameter = &query->puzzle->parameters[index];
    buffer_add_byte(out, ' ');
    buffer_add_string(out, parameter->name);
    buffer_add_byte(out, '=');
    if (!query_has(query, index))
        return;
    if (parameter->kind->is_text)
        shell_add_word(out, text_trim(query_text(query, index)));
    else
        buffer_add_whole(out, query_whole(query, index));
}

void asks_write(struct buffer *out, const struct query *query, unsigned stated)
{
    const struct answer *answer = puzzle_answer(query->puzzle, query->options.main_answer);
    const struct precision precision = query->options.precision;
    buffer_add_string(out, answer->name);
    if (answer->kind->is_rounded) {
        buffer_add_string(out, precision.fixed ? " decimals=" : " digits=");
        buffer_add_whole(out, (uint64_t)precision.places);
    }
    FOR_EACH_BIT(index, stated)
        write_argument(out, query, index);
}
