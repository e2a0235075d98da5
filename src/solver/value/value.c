/* The kinds of answer: how each is printed, and how a question asks for it. */
#include "solver/value/value.h"

#include <float.h>
#include <stdlib.h>

#include "solver/value/decimal.h"

void value_clear(struct value *value)
{
    if (value->fraction)
        mpq_clear(value->fraction);
    free(value->fraction);
    buffer_clear(&value->text);
}

struct buffer *value_make_text(struct value *value)
{
    value->kind = &text_answer;
    value->text.size = 0;
    return &value->text;
}

mpq_ptr value_make_fraction(struct value *value)
{
    value->kind = &fraction_answer;
    if (!value->fraction) {
        value->fraction = memory_zeroed(1, sizeof(mpq_t));
        mpq_init(value->fraction);
    }
    return value->fraction;
}

void value_set_rounded(struct value *value, mpq_srcptr exact, struct precision precision)
{
    value->kind = &real_answer;
    value->estimate = mpq_get_d(exact);
    value->estimate_error = value->estimate * DBL_EPSILON + DBL_MIN;
    decimal_round_exact(&value->real, exact, precision);
}

static void print_whole(struct printer *printer, const struct value *value)
{
    buffer_add_whole(&printer->bytes, value->whole);
}

static void print_text(struct printer *printer, const struct value *value)
{
    buffer_add(&printer->bytes, buffer_text(&value->text));
}

static void print_real(struct printer *printer, const struct value *value)
{
    char *out = buffer_reserve(&printer->bytes, DECIMAL_MAX_SIZE);
    out = decimal_write(out, &value->real, printer->precision, printer->decimal_mark);
    buffer_end_at(&printer->bytes, out);
}

static void print_fraction(struct printer *printer, const struct value *value)
{
    const size_t numerator_size = mpz_sizeinbase(mpq_numref(value->fraction), 10);
    const size_t denominator_size = mpz_sizeinbase(mpq_denref(value->fraction), 10);
    char *out = buffer_reserve(&printer->bytes, numerator_size + denominator_size + sizeof "-/");
    mpq_get_str(out, 10, value->fraction);
    printer->bytes.size += strlen(out);
}

static void ask_for_decimal(struct buffer *question, struct precision precision)
{
    const char *unit = precision.fixed ? "decimal place" : "significant digit";
    buffer_format(question,
                  " Give the answer as a decimal, rounded to %d %s%s, with a tie going to the "
                  "even digit.",
                  precision.places, unit, plural((uint64_t)precision.places));
}

static void ask_for_fraction(struct buffer *question, struct precision precision)
{
    (void)precision;
    buffer_add_string(
        question,
        " Give the answer as a fraction in lowest terms, or as a whole number if it is one.");
}

const struct answer_kind whole_answer = {.shape = SHAPE_NUMBER, .print = print_whole};
const struct answer_kind text_answer = {.shape = SHAPE_PROSE, .print = print_text};

const struct answer_kind real_answer = {
    .shape = SHAPE_NUMBER,
    .is_rounded = true,
    .print = print_real,
    .ask_for_form = ask_for_decimal,
};

const struct answer_kind fraction_answer = {
    .shape = SHAPE_FRACTION,
    .print = print_fraction,
    .ask_for_form = ask_for_fraction,
};
