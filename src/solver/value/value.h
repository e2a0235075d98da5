/* The values that answers have. Each has a kind, which prints it and grades claims of it. */
#pragma once

#include "base/buffer.h"
#include "solver/value/decimal.h"

struct grader;

/* Gets the next items of a list. False stops it. */
typedef bool list_taker(void *context, const uint32_t *items, size_t count);

/* A list may be far too long to hold, so it is made afresh for each use. */
struct list {
    void (*generate)(const struct list *list, list_taker *take, void *context);
    uint64_t count;
    uint64_t arguments[3]; /* for generate() */
};

/* Begin with all zeros, and use it many times. The kind says which members count. */
struct value {
    const struct answer_kind *kind;
    uint64_t whole;
    double estimate, estimate_error; /* of a real, whatever digits it was rounded to */
    struct decimal real;
    mpq_ptr fraction;
    struct list list;
    struct buffer text;
};

/* Where values are printed, and how. */
struct printer {
    struct buffer bytes;
    struct precision precision;
    char decimal_mark, list_separator;
    /* Optional: a long value calls it as it grows, to have the bytes taken. False stops it. */
    bool (*drain)(struct printer *printer);
    void *context;
};

enum verdict {
    VERDICT_OK,
    VERDICT_WRONG,
    VERDICT_ONE_ABOVE, /* these two are wrong too, perhaps only by how things are numbered */
    VERDICT_ONE_BELOW,
    VERDICT_UNREADABLE, /* the file, and not the claim, may be at fault */
};

/* What a value looks like once it is printed. */
enum shape {
    SHAPE_NUMBER,
    SHAPE_FRACTION, /* of any length, and no number to other programs */
    SHAPE_LIST,
    SHAPE_PROSE, /* any characters, which a format may have to escape */
};

struct answer_kind {
    enum shape shape;
    bool is_rounded; /* so that digits and decimals apply */
    void (*print)(struct printer *printer, const struct value *value);
    /* Optional: ends a question with the form that its answer should take. */
    void (*ask_for_form)(struct buffer *question, struct precision precision);

    /* The rest is for a kind that can be graded. */
    bool can_be_graded;
    bool has_margin; /* a claim need only be near */
    /* The claim is a cell of `struct rows`, or part of one. */
    enum verdict (*grade)(struct grader *grader, struct text claim, const struct value *truth);
    /* Says why the last claim to be graded is not right. `name` is the answer's. */
    void (*explain)(struct grader *grader, struct text claim, const struct value *truth,
                    const char *name, struct buffer *reason);
};

/* A printer with no bytes yet, which writes 0.5 and 1 2 3. */
static inline struct printer printer_of(struct precision precision)
{
    return (struct printer){.precision = precision, .decimal_mark = '.', .list_separator = ' '};
}

static inline void value_print(struct printer *printer, const struct value *value)
{
    value->kind->print(printer, value);
}

void value_clear(struct value *value);
