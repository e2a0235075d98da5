#include "marking/prose/lexer.h"

#include "base/memory.h"

/* What is past either end of the text reads as a line end. */
static char byte_at(struct text text, size_t offset)
{
    if (offset >= text.size)
        return '\n';
    return text.bytes[offset];
}

static char byte_back(const struct lexer *lexer, size_t distance)
{
    if (distance > (size_t)(lexer->rest.bytes - lexer->start))
        return '\n';
    return *(lexer->rest.bytes - distance);
}

static bool is_alphanumeric(char byte)
{
    return is_letter(byte) || is_digit(byte);
}

static bool is_mark(char byte)
{
    return byte == '.' || byte == ',';
}

static bool follows_operand(const struct lexer *lexer)
{
    return lexer->last == TOKEN_NUMBER || lexer->last == TOKEN_CLOSE || lexer->last == TOKEN_MATH;
}

/* True after the f of f(3), but not after the t of \left(3), which is markup. */
static bool touches_name(const struct lexer *lexer)
{
    const bool is_name =
        lexer->last == TOKEN_WORD || lexer->last == TOKEN_MATH || lexer->last == TOKEN_NUMBER;
    return is_name && lexer->last_end == lexer->rest.bytes && is_alphanumeric(byte_back(lexer, 1));
}

static bool is_glued_on_left(const struct lexer *lexer)
{
    return touches_name(lexer) || (is_mark(byte_back(lexer, 1)) && is_digit(byte_back(lexer, 2)));
}

/*
 * `after` follows a number. Its ! only ends a sentence if words lead to it, and no formula goes on.
 */
static bool is_factorial(const struct lexer *lexer, struct text after)
{
    static const char *const emphasis[] = {"!", "*", NULL};
    if (!text_take(&after, TEXT("!")))
        return false;
    if (lexer->is_in_box || lexer->last != TOKEN_WORD)
        return true;
    while (text_take_any(&after, emphasis))
        continue;
    (void)text_take(&after, TEXT(" ")); /* if there is one */
    const char next = byte_at(after, 0);
    const bool begins_sentence = (next >= 'A' && next <= 'Z') || (unsigned char)next >= 0xf0;
    return !is_line_end(next) && !begins_sentence;
}

/* `after` is what follows a number. */
static bool is_glued_on_right(struct text after)
{
    static const char *const factors[] = {"(", "\\left(", "\\overline", ".\\overline", NULL};
    const char next = byte_at(after, 0);
    if (is_alphanumeric(next) || (is_mark(next) && is_digit(byte_at(after, 1))))
        return true;
    return text_take_any(&after, factors);
}

static bool take_item(struct lexer *lexer, struct token *token)
{
    token->literal.numerator = text_take_digits(&lexer->rest);
    return token->literal.numerator.size > 0;
}

static bool take_number(struct lexer *lexer, struct token *token)
{
    if (lexer->reads_items)
        return take_item(lexer, token);

    const char before = byte_back(lexer, 1);
    const bool ends_sentence = is_alphanumeric(before) || before == '.' || before == ')';
    if (*lexer->rest.bytes == '.' && ends_sentence)
        return false;

    struct text rest = lexer->rest;
    const bool may_have_sign = !follows_operand(lexer) && !touches_name(lexer);
    const bool is_negative = may_have_sign && literal_take_minus(&rest);
    if (may_have_sign && !is_negative)
        (void)text_take(&rest, TEXT("+")); /* it changes nothing */
    if (!literal_take(&rest, &token->literal))
        return false;
    token->literal.is_negative = is_negative;
    const bool is_whole = !token->literal.is_percent && !text_has(token->literal.numerator, '.');
    token->is_glued = is_glued_on_left(lexer) || is_glued_on_right(rest) ||
                      (is_whole && is_factorial(lexer, rest));
    lexer->rest = rest;
    return true;
}

/* Takes letters, and returns how many. */
static size_t take_letters(struct text *text)
{
    size_t count = 0;
    while (text->size > 0) {
        const struct character next = character_at(*text);
        if (!character_is_in_words(next))
            break;
        *text = text_from(*text, next.size);
        count++;
    }
    return count;
}

/* Takes the 's of it's, or the -based of one-based. */
static bool take_ending(struct text *text, const char *const *joints)
{
    struct text rest = *text;
    if (!text_take_any(&rest, joints) || take_letters(&rest) == 0)
        return false;
    *text = rest;
    return true;
}

static bool begins_with_word(struct text text)
{
    const bool is_short_word = text_has(TEXT("aAI"), byte_at(text, 0)) && byte_at(text, 1) == ' ';
    if (is_short_word)
        text = text_from(text, 2);
    return is_letter(byte_at(text, 0)) && is_letter(byte_at(text, 1));
}

/* A lone letter is a word in "a 60% chance", "31 i think", "i.e.", "é o 31" and "\text{ m}". */
static bool is_variable(const struct lexer *lexer, struct text letter)
{
    const uint32_t code = character_at(letter).code;
    const bool is_greek = code >= 0x370 && code <= 0x3ff;
    if (code >= 0x80)
        return is_greek;

    struct text after = lexer->rest;
    if (text_ends_with(text_between(lexer->start, letter.bytes), TEXT("\\text{ ")))
        return false;
    if (text_take(&after, TEXT(".")))
        return !is_letter(byte_at(after, 0));
    if (!text_take(&after, TEXT(" ")))
        return true;
    const bool leads_to_number = lexer->last == TOKEN_WORD && is_digit(byte_at(after, 0));
    return !text_has(TEXT("aAI"), *letter.bytes) && !begins_with_word(after) && !leads_to_number;
}

static bool is_arithmetic(struct text word)
{
    static const char *const words[] = {"plus",     "minus",   "negative", "times", "divided",
                                        "mod",      "modulo",  "squared",  "cubed", "factorial",
                                        "thousand", "million", "billion"};
    if (word.size < strlen("mod"))
        return false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (*word.bytes == *words[i] && text_equal(word, text_of(words[i])))
            return true;
    return false;
}

static enum token_kind take_word(struct lexer *lexer)
{
    static const char *const apostrophes[] = {"'", "’", NULL};
    static const char *const joints[] = {"'", "’", "-", NULL};
    struct text *rest = &lexer->rest;
    const char *start = rest->bytes;
    const bool is_one_letter = take_letters(rest) == 1 && !take_ending(rest, apostrophes);
    if (is_one_letter && is_variable(lexer, text_between(start, rest->bytes)))
        return TOKEN_MATH;
    while (take_ending(rest, joints))
        continue;
    return is_arithmetic(text_between(start, rest->bytes)) ? TOKEN_MATH : TOKEN_WORD;
}

/* `after` follows the dash. It is punctuation in "31 - the last" and "Survivor - 31". */
static enum token_kind classify_dash(const struct lexer *lexer, struct text after)
{
    const bool begins_formula = lexer->last == TOKEN_EQUALS || byte_back(lexer, 1) == '$';
    if (lexer->is_in_box || begins_formula || !text_take(&after, TEXT(" ")))
        return TOKEN_MATH;
    (void)text_take(&after, TEXT("**")); /* if the word is bold */
    return begins_with_word(after) || !follows_operand(lexer) ? TOKEN_PAUSE : TOKEN_MATH;
}

/* Stars multiply if they stand evenly between two operands. Any others only emphasize. */
static enum token_kind take_stars(struct lexer *lexer)
{
    const bool is_spaced_on_left = byte_back(lexer, 1) == ' ';
    size_t count = 0;
    while (text_take(&lexer->rest, TEXT("*")))
        count++;
    const bool is_spaced_on_right = byte_at(lexer->rest, 0) == ' ';
    if (is_spaced_on_left != is_spaced_on_right)
        return TOKEN_MARKUP;

    const char next = byte_at(lexer->rest, is_spaced_on_right ? 1 : 0);
    if (count > 1)
        return follows_operand(lexer) && is_digit(next) ? TOKEN_MATH : TOKEN_MARKUP;
    const bool has_left = follows_operand(lexer) || lexer->last == TOKEN_WORD;
    const bool has_right = is_alphanumeric(next) || next == '(' || next == '\\';
    return has_left && has_right ? TOKEN_MATH : TOKEN_MARKUP;
}

/* For the signs whose meaning depends on what is beside them. TOKEN_END for any other. */
static enum token_kind classify_by_place(const struct lexer *lexer)
{
    const char before = byte_back(lexer, 1);
    const char after = byte_at(lexer->rest, 1);
    switch (*lexer->rest.bytes) {
    case '_':
        return is_alphanumeric(before) && (is_alphanumeric(after) || after == '{') ? TOKEN_MATH
                                                                                   : TOKEN_MARKUP;
    case ':':
        return is_digit(before) && is_digit(after) ? TOKEN_MATH : TOKEN_COLON;
    case '!':
    case '|':
        return lexer->is_in_box && lexer->last != TOKEN_WORD && after != '=' ? TOKEN_MATH
                                                                             : TOKEN_END;
    case '[':
        return touches_name(lexer) ? TOKEN_MATH : TOKEN_MARKUP;
    case '>': /* which may begin a quotation */
        return before == '\n' && after == ' ' && !lexer->is_in_box ? TOKEN_MARKUP : TOKEN_END;
    default:
        return TOKEN_END;
    }
}

static enum token_kind take_sign(struct lexer *lexer)
{
    if (*lexer->rest.bytes == '*')
        return take_stars(lexer);

    struct text after = lexer->rest;
    const bool is_dash = literal_take_minus(&after) && !text_has(TEXT("->"), byte_at(after, 0));
    if (is_dash) {
        const enum token_kind kind = classify_dash(lexer, after);
        lexer->rest = after;
        return kind;
    }

    const enum token_kind kind = classify_by_place(lexer);
    if (kind == TOKEN_END)
        return symbol_take(&lexer->rest);
    lexer->rest = text_from(lexer->rest, 1);
    return kind;
}

/* As in 1-indexed, which is a word. */
static bool take_compound(struct text *text)
{
    struct text rest = *text;
    if (text_take_digits(&rest).size == 0 || !text_take(&rest, TEXT("-")) ||
        take_letters(&rest) < 3)
        return false;
    *text = rest;
    return true;
}

/* The quick way for most words: two or more plain letters, with a space or a stop after them. */
static bool take_plain_word(struct text *text)
{
    size_t size = 0;
    while (size < text->size && is_letter(text->bytes[size]))
        size++;
    const char after = byte_at(*text, size);
    if (size < 2 || (after != ' ' && !is_mark(after)) || is_arithmetic(text_before(*text, size)))
        return false;
    *text = text_from(*text, size);
    return true;
}

static enum token_kind take_token(struct lexer *lexer, struct token *token)
{
    if (lexer->rest.size == 0)
        return TOKEN_END;
    if (text_take(&lexer->rest, TEXT(" ")))
        return TOKEN_MARKUP;
    if (take_plain_word(&lexer->rest))
        return TOKEN_WORD;
    if (is_mark(*lexer->rest.bytes) && !is_digit(byte_at(lexer->rest, 1))) {
        const bool is_stop = *lexer->rest.bytes == '.';
        lexer->rest = text_from(lexer->rest, 1);
        return is_stop ? TOKEN_STOP : TOKEN_PAUSE;
    }
    if (character_is_in_words(character_at(lexer->rest)))
        return take_word(lexer);
    if (take_compound(&lexer->rest))
        return TOKEN_WORD;
    if (take_number(lexer, token))
        return TOKEN_NUMBER;
    token->is_glued = *lexer->rest.bytes == '(' && touches_name(lexer);
    return take_sign(lexer);
}

struct token lexer_next(struct lexer *lexer)
{
    struct token token = {.kind = TOKEN_MARKUP};
    const char *start = lexer->rest.bytes;
    while (token.kind == TOKEN_MARKUP) {
        start = lexer->rest.bytes;
        token.kind = take_token(lexer, &token);
    }
    token.text = text_between(start, lexer->rest.bytes);
    lexer->last = token.kind;
    lexer->last_end = lexer->rest.bytes;
    return token;
}
