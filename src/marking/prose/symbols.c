#include "marking/prose/symbols.h"

#include "base/memory.h"

enum { MAX_ATTRIBUTES_SIZE = 100 };

/* Each list ends with NULL. */
struct spellings {
    enum token_kind kind;
    const char *const *texts;
};

#define SPELLINGS(its_kind, ...)                                                                   \
    {                                                                                              \
        .kind = its_kind, .texts = (const char *const[])                                           \
        {                                                                                          \
            __VA_ARGS__, NULL                                                                      \
        }                                                                                          \
    }

/* A sign comes before any that it begins with. */
static const struct spellings signs[] = {
    SPELLINGS(TOKEN_PAUSE, "-->", "->", "==>", "=>", "--", ",", ";", "|", "∴", "∎"),
    SPELLINGS(TOKEN_MATH, "!=", "<=", ">=", "}{"),
    SPELLINGS(TOKEN_EQUALS, "==", "=", "≈", "≃", "≅", "＝"),
    SPELLINGS(TOKEN_COLON, ":", "："),
    SPELLINGS(TOKEN_OPEN, "(", "（"),
    SPELLINGS(TOKEN_CLOSE, ")", "）"),
    SPELLINGS(TOKEN_STOP, ".", "!", "?", "。"),
    SPELLINGS(TOKEN_LINE_END, "\n"),
    SPELLINGS(TOKEN_MARKUP, "$", "{", "}", "[", "]", "~", "#", "&", "\"", "'", "`", "“", "”"),
};

static const struct spellings commands[] = {
    SPELLINGS(TOKEN_MARKUP, "text", "textbf", "textit", "textrm", "texttt", "emph", "mbox",
              "mathbf", "mathrm", "mathit", "mathsf", "mathtt", "boldsymbol", "bm", "bf", "rm",
              "underline", "displaystyle", "textstyle", "large", "Large", "huge", "Huge", "LARGE",
              "textsf", "textnormal", "pmb", "bold", "left", "right", "big", "Big", "bigl", "bigr",
              "Bigl", "Bigr", "sim"),
    SPELLINGS(TOKEN_EQUALS, "approx", "simeq", "doteq", "cong"),
    SPELLINGS(TOKEN_PAUSE, "quad", "qquad", "to", "rightarrow", "Rightarrow", "longrightarrow",
              "Longrightarrow", "implies", "mapsto", "therefore", "dots", "ldots", "cdots", "begin",
              "end", "checkmark", "square", "blacksquare", "qed", "boxed", "fbox", "framebox"),
};

struct code_range {
    uint32_t first, last;
    enum token_kind kind;
};

/* The first range that has a character says what it is. Any other is a letter. */
static const struct code_range ranges[] = {
    {.first = 0, .last = 0x7f, .kind = TOKEN_MATH},
    {.first = 0xb1, .last = 0xb9, .kind = TOKEN_MATH},        /* ± ² ³ · ¹ */
    {.first = 0xbc, .last = 0xbe, .kind = TOKEN_MATH},        /* ¼ ½ ¾ */
    {.first = 0xd7, .last = 0xd7, .kind = TOKEN_MATH},        /* × */
    {.first = 0xf7, .last = 0xf7, .kind = TOKEN_MATH},        /* ÷ */
    {.first = 0x2044, .last = 0x2044, .kind = TOKEN_MATH},    /* ⁄ */
    {.first = 0x2070, .last = 0x209f, .kind = TOKEN_MATH},    /* raised and lowered digits */
    {.first = 0x2150, .last = 0x215f, .kind = TOKEN_MATH},    /* more fractions */
    {.first = 0x2200, .last = 0x230b, .kind = TOKEN_MATH},    /* operators, floors and ceilings */
    {.first = 0x2000, .last = 0x303f, .kind = TOKEN_PAUSE},   /* punctuation, arrows and shapes */
    {.first = 0xfe00, .last = 0x10ffff, .kind = TOKEN_PAUSE}, /* wide punctuation and emoji */
};

static enum token_kind classify(struct character character)
{
    if (character_is_space(character) || character_is_unseen(character))
        return TOKEN_MARKUP;
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (character.code >= ranges[i].first && character.code <= ranges[i].last)
            return ranges[i].kind;
    return TOKEN_WORD;
}

bool character_is_in_words(struct character character)
{
    if (character.code < 0x80)
        return is_letter((char)character.code);
    return classify(character) == TOKEN_WORD;
}

static struct text take_letters(struct text *text)
{
    size_t size = 0;
    while (size < text->size && is_letter(text->bytes[size]))
        size++;
    const struct text letters = text_before(*text, size);
    *text = text_from(*text, size);
    return letters;
}

static enum token_kind look_up_command(struct text name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        for (const char *const *known = commands[i].texts; *known; known++)
            if (**known == *name.bytes && text_equal(name, text_of(*known)))
                return commands[i].kind;
    return TOKEN_MATH;
}

/* The {red} of \color{red}{31}. */
static enum token_kind take_colour(struct text *text)
{
    struct text rest = *text;
    if (text_take(&rest, TEXT("{")) && take_letters(&rest).size > 0 && text_take(&rest, TEXT("}")))
        *text = rest;
    return TOKEN_MARKUP;
}

/* What follows a backslash. */
static enum token_kind take_command(struct text *text)
{
    static const char *const spacers[] = {"(", ")", "[", "]", ",", ";", ":", "!", NULL};
    const struct text name = take_letters(text);
    if (text_equal(name, TEXT("not")))
        (void)text_take(text, TEXT("=")); /* which is then no equals sign */
    if (text_ends_with(name, TEXT("color")))
        return take_colour(text);
    if (name.size > 0)
        return look_up_command(name);
    /* Before any other sign, the backslash only escapes it. */
    (void)text_take_any(text, spacers);
    return TOKEN_MARKUP;
}

/* Takes what stands between a tag's name and its end, if that has a value or a slash. */
static void take_attributes(struct text *text)
{
    const struct text near = text_before(*text, MIN(text->size, MAX_ATTRIBUTES_SIZE));
    const struct text attributes = text_before(near, text_find(near, '>'));
    const bool is_html = text_has(attributes, '"') || text_ends_with(attributes, TEXT("/"));
    if (is_html && text_starts_with(attributes, TEXT(" ")))
        *text = text_from(*text, attributes.size);
}

/* As in <b>, </answer>, <br /> or <|im_end|>. */
static bool take_tag(struct text *text)
{
    struct text rest = *text;
    if (!text_take(&rest, TEXT("<")))
        return false;
    size_t size = 0;
    while (size < rest.size &&
           (is_letter(rest.bytes[size]) || text_has(TEXT("/|_"), rest.bytes[size])))
        size++;
    const struct text name = text_before(rest, size);
    const bool raises_or_lowers = text_equal(name, TEXT("sup")) || text_equal(name, TEXT("sub"));
    if (name.size == 0 || raises_or_lowers)
        return false;
    rest = text_from(rest, size);
    take_attributes(&rest);
    if (!text_take(&rest, TEXT(">")))
        return false;
    *text = rest;
    return true;
}

enum token_kind symbol_take(struct text *text)
{
    if (text_take(text, TEXT("\\")))
        return take_command(text);
    if (take_tag(text))
        return TOKEN_MARKUP;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (text_take_any(text, signs[i].texts))
            return signs[i].kind;
    const struct character character = character_at(*text);
    *text = text_from(*text, character.size);
    return classify(character);
}
