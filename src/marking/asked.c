#include "marking/asked.h"

#include "binding/arguments.h"

/* A question that begins with so many of our bytes is taken to be ours. */
enum { TELLING_SIZE = 60 };

static bool word_question(struct buffer *out, const struct question *question, int answer)
{
    const struct columns *columns = &question->header->columns;
    struct result_row row = question_as_row(question);
    struct memo_view memo = {0};
    struct query query;
    query_init(&query,
               (struct query_options){.precision.places = 1, .memo = &memo, .main_answer = answer});
    struct refusal refusal;
    const struct binding *binding = arguments_choose(columns, &row);
    if (binding)
        arguments_start(&query, binding);
    const bool is_worded = binding && arguments_read(columns, binding, &row, &query) &&
                           query_word(&query, out, &refusal);
    memo_view_clear(&memo);
    buffer_clear(&row.reason);
    return is_worded;
}

static bool asks_for_digits(struct text form, const struct answer_kind *kind, int least)
{
    struct buffer wanted = {0};
    bool is_found = false;
    for (int digits = least; digits <= MAX_PLACES && !is_found; digits++) {
        wanted.size = 0;
        kind->ask_for_form(&wanted, (struct precision){.places = digits});
        is_found = text_starts_with(form, buffer_text(&wanted));
    }
    buffer_clear(&wanted);
    return is_found;
}

static struct mismatch compare(struct text theirs, struct text ours, const struct answer_kind *kind,
                               const struct settings *settings)
{
    const int digits = settings->marking.correct_digits;
    if (!text_starts_with(theirs, text_clip(ours, TELLING_SIZE)))
        return (struct mismatch){0};
    if (!text_take(&theirs, ours))
        return (struct mismatch){.text = "the first asks something other than what is marked; give "
                                         "answers and defaults as they were when they were made",
                                 .is_stated = settings->marking.states_answer};
    if (kind->is_rounded && digits > 0 && !asks_for_digits(theirs, kind, digits))
        return (struct mismatch){.text =
                                     "the first does not ask for as many digits as a claim needs; "
                                     "give digits as it was when they were made, or a tolerance",
                                 .is_stated = settings->marking.states_rule};
    return (struct mismatch){0};
}

struct mismatch asked_find_mismatch(const struct bank *bank, const struct settings *settings)
{
    const int column = name_index_find(&bank->index, TEXT("question"), NOT_FOUND);
    if (column == NOT_FOUND || settings->marking.claims.count > 1 ||
        settings->queries.puzzle_count > 1)
        return (struct mismatch){0};
    const int answer = settings->marking.claims.count > 0 ? settings->marking.claims.items->answer
                                                          : settings->queries.main_answer;
    struct question question = {0};
    question_unpack(&question, bank, 0);
    struct buffer ours = {0};
    struct mismatch mismatch = {0};
    if (word_question(&ours, &question, answer))
        mismatch = compare(question_cell(&question, column), buffer_text(&ours),
                           puzzle_answer(settings->queries.puzzle, answer)->kind, settings);
    buffer_clear(&ours);
    question_clear(&question);
    return mismatch;
}
