#include "value/value.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "value/real.h"

mpq_ptr value_make_fraction(struct value *value)
{
    value->kind = &fraction_kind;
    if (!value->fraction)
        mpq_init(value->fraction = memory_zeroed(1, sizeof(mpq_t)));
    return value->fraction;
}

int value_digit_count(const struct value *value)
{
    int count = value->kind == &real_kind ? value->real.count : 0;
    for (uint64_t rest = value->kind == &whole_kind ? value->whole : 0; rest > 0; rest /= 10)
        count += count > 0 || rest % 10 != 0;
    return count;
}

void value_clear(struct value *value)
{
    if (value->fraction)
        mpq_clear(value->fraction);
    free(value->fraction);
    buffer_clear(&value->text);
}

void grader_init(struct grader *grader, const char *tolerance)
{
    mpq_inits(grader->tolerance, grader->claim, grader->truth, grader->excess, grader->margin,
              NULL);
    real_read(text_of(tolerance), 0, grader->tolerance);
    grader->rough_tolerance =
        mpq_cmp_ui(grader->tolerance, UINT64_MAX, 1) < 0 ? mpq_get_d(grader->tolerance) : NAN;
}

void grader_clear(struct grader *grader)
{
    mpq_clears(grader->tolerance, grader->claim, grader->truth, grader->excess, grader->margin,
               NULL);
}

void grader_explain(struct buffer *reason, struct text claim, const char *fault, const char *name,
                    const struct value *truth, int digits)
{
    struct printer printer = {*reason, {digits}, '.', ' '};
    buffer_add_byte(&printer.bytes, '\'');
    buffer_add_excerpt(&printer.bytes, claim);
    buffer_format(&printer.bytes, "' is %s; %s is ", fault, name);
    truth->kind->print(&printer, truth);
    *reason = printer.bytes;
}
