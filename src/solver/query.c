/* A query's defaults and checks, which stand between every caller and the puzzles. */
#include <mpfr.h>

#include "solver/puzzle.h"

/* Among the bits of the required parameters: one that is never given. */
#define NEEDS_CARE BIT(MAX_PARAMETERS)

bool solver_allows_threads(void)
{
    return mpfr_buildopt_tls_p();
}

void solver_end_thread(void)
{
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
}

/* What is wrong with the query apart from its arguments, or NULL. */
static const char *find_fault(const struct query *query)
{
    const struct query_options *options = &query->options;
    const struct precision precision = options->precision;
    if (!query->puzzle)
        return "the query has no puzzle";
    if (!options->memo)
        return "the query has no view of a memo";
    if (precision.places < (precision.fixed ? 0 : 1) || precision.places > MAX_PLACES)
        return "the precision is out of range";
    const bool has_main_answer =
        options->main_answer >= 0 && options->main_answer < query->puzzle->answer_count;
    if (!has_main_answer || (query->wanted & ~puzzle_offers(query->puzzle)) != 0)
        return "the puzzle has no such answer";
    return NULL;
}

static void set_wanted(struct query *query, unsigned wanted)
{
    query->wanted = wanted;
    query->required = NEEDS_CARE;
    if (find_fault(query))
        return;
    /* No question is asked that could not be answered. */
    if (query_wants(query, ANSWER_QUESTION))
        query->wanted |= BIT(query->options.main_answer);
    else if (wanted != 0)
        query->required = 0;
    for (int i = 0; i < query->puzzle->parameter_count; i++)
        if (parameter_is_required(&query->puzzle->parameters[i], query->wanted))
            query->required |= BIT(i);
}

static void set_default(struct query *query, int parameter)
{
    const struct argument *by_default = &query->puzzle->parameters[parameter].by_default;
    query->wholes[parameter] = by_default->whole;
    query->texts[parameter] = by_default->text.size > 0 ? by_default->text : TEXT("");
    query->given &= ~BIT(parameter);
    if (by_default->is_given)
        query->given |= BIT(parameter);
}

void query_init(struct query *query, struct query_options options)
{
    *query = (struct query){.required = NEEDS_CARE, .options = options};
}

void query_begin(struct query *query, const struct puzzle *puzzle, unsigned wanted)
{
    query->puzzle = puzzle;
    query->takes_whole = 0;
    query->given = 0;
    for (int i = 0; puzzle && i < puzzle->parameter_count; i++) {
        set_default(query, i);
        if (!puzzle->parameters[i].kind->is_text)
            query->takes_whole |= BIT(i);
    }
    set_wanted(query, wanted);
}

void query_change(struct query *query, unsigned wanted, struct query_options options)
{
    query->options = options;
    set_wanted(query, wanted);
}

bool query_set(struct query *query, int parameter, struct argument argument)
{
    if (!query->puzzle || parameter < 0 || parameter >= query->puzzle->parameter_count)
        return false;
    if (!argument.is_given) {
        set_default(query, parameter);
        return true;
    }
    if (bits_have(query->takes_whole, parameter))
        return query_set_whole(query, parameter, argument.whole);
    query->texts[parameter] = argument.text.bytes ? argument.text : TEXT("");
    query->given |= BIT(parameter);
    return true;
}

int query_find_missing(const struct query *query, unsigned answers)
{
    for (int i = 0; query->puzzle && i < query->puzzle->parameter_count; i++)
        if (parameter_is_required(&query->puzzle->parameters[i], answers) && !query_has(query, i))
            return i;
    return NOT_FOUND;
}

static bool check(const struct query *query, struct refusal *refusal)
{
    const char *fault = find_fault(query);
    if (fault)
        return refuse(refusal, NOT_FOUND, "%s", fault);
    if ((query->required & ~query->given & ~NEEDS_CARE) != 0)
        return refuse(refusal, query_find_missing(query, query->wanted), "is needed");
    return true;
}

/* With no answers, no puzzle reads the arguments that are text. */
static bool check_texts(const struct query *query, struct refusal *refusal)
{
    FOR_EACH_BIT(parameter, query->given & ~query->takes_whole) {
        struct error error;
        if (!query->puzzle->parameters[parameter].kind->check(query_text(query, parameter), &error))
            return refuse(refusal, parameter, "%s", error.message);
    }
    return true;
}

static bool write_question(const struct query *query, struct value *question,
                           struct refusal *refusal)
{
    const struct query_options *options = &query->options;
    struct buffer *out = value_make_text(question);
    if (!query->puzzle->ask(query, out, refusal))
        return false;
    const struct answer_kind *kind = query->puzzle->answers[options->main_answer].kind;
    if (kind->ask_for_form)
        kind->ask_for_form(out, options->precision);
    if (options->instruction)
        buffer_format(out, " %s", options->instruction);
    return true;
}

bool query_answer_with_care(const struct query *query, struct value *values,
                            struct refusal *refusal)
{
    if (!check(query, refusal))
        return false;
    if (query->wanted == 0)
        return check_texts(query, refusal);
    bool is_answered = query->puzzle->solve(query, values, refusal);
    if (is_answered && query_wants(query, ANSWER_QUESTION))
        is_answered = write_question(query, &values[ANSWER_QUESTION], refusal);
    memo_view_next(query->options.memo);
    return is_answered;
}

bool query_word(const struct query *query, struct buffer *out, struct refusal *refusal)
{
    struct query asked = *query;
    set_wanted(&asked, BIT(ANSWER_QUESTION));
    return check(&asked, refusal) && asked.puzzle->ask(&asked, out, refusal);
}

void query_explain(const struct query *query, struct page *page)
{
    const bool wants_any = (query->wanted & OWN_ANSWERS) != 0;
    page->decimals = MIN(MAX(page->decimals, 0), PAGE_MAX_DECIMALS);
    if (wants_any && check(query, &(struct refusal){0}) && query->puzzle->explain)
        query->puzzle->explain(query, page);
}
