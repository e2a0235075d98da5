/* Printing and grading text. */
#include "value/value.h"

static void print(struct printer *printer, const struct value *value)
{
    buffer_add(&printer->bytes, buffer_text(&value->text));
}

static enum verdict grade(struct grader *grader, struct text claim, const struct value *truth)
{
    (void)grader;
    return text_equal(text_trim(claim), buffer_text(&truth->text)) ? VERDICT_OK : VERDICT_WRONG;
}

static void explain(struct grader *grader, struct text claim, const struct value *truth,
                    const char *name, struct buffer *reason)
{
    (void)grader;
    grader_explain(reason, claim, "wrong", name, truth, 0);
}

const struct kind text_kind = {SHAPE_TEXT, print, grade, explain};
