#include "marking/claim_kind.h"

#include <strings.h>

#include "base/unicode.h"

/* Arabic, Persian, Devanagari, Bengali, Thai, and the full-width digits of East Asia. */
static bool has_other_digits(struct text text)
{
    static const uint32_t zeros[] = {0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xff10};
    while (text.size > 0) {
        const struct character next = character_at(text);
        for (size_t i = 0; i < COUNT_OF(zeros); i++)
            if (next.code >= zeros[i] && next.code <= zeros[i] + 9)
                return true;
        text = text_from(text, next.size);
    }
    return false;
}

static bool is_month(struct text word)
{
    static const char months[] = "jan feb mar apr may jun jul aug sep oct nov dec";
    for (struct text rest = text_of(months); rest.size > 0 && word.size >= 3;)
        if (strncasecmp(text_take_until(&rest, ' ').bytes, word.bytes, 3) == 0)
            return true;
    return false;
}

/* As 3/5/2026, 2026-03-05 and 5-Mar do. */
static bool looks_like_date(struct text text)
{
    size_t numbers = 0;
    size_t months = 0;
    while (text.size > 0) {
        size_t size = 0;
        while (size < text.size && !text_has(TEXT("-/. "), text.bytes[size]))
            size++;
        struct text part = text_before(text, size);
        text = text_from(text, MIN(size + 1, text.size));
        if (is_month(part))
            months++;
        else if (text_take_digits(&part).size > 0 && part.size == 0)
            numbers++;
        else
            return false;
    }
    return months == 0 ? numbers == 3 : months == 1 && numbers > 0;
}

bool claim_explain_lookalike(struct buffer *reason, struct text claim)
{
    if (has_other_digits(claim))
        buffer_add_string(reason, ", and only the plain digits 0 to 9 are read");
    else if (looks_like_date(text_trim(claim)))
        buffer_add_string(reason, ", and the claim is a date, which a spreadsheet makes of a "
                                  "fraction unless the cell is text");
    else
        return false;
    return true;
}

void claim_explain_spelling(struct buffer *reason, struct text claim)
{
    if (!claim_explain_lookalike(reason, claim) && !text_is_blank(claim))
        buffer_add_string(reason, ", and the claim is no number");
}

void claim_explain(struct buffer *reason, struct text claim, const char *fault, const char *name,
                   const struct value *truth, int digits)
{
    buffer_add_quoted(reason, claim);
    buffer_format(reason, " is %s; %s is ", fault, name);
    struct printer printer = printer_of((struct precision){.places = digits});
    printer.bytes = *reason;
    value_print(&printer, truth);
    *reason = printer.bytes;
}
