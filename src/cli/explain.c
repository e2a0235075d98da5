/* explain: one query, for a person. Its arguments are read as the defaults of a task. */
#include "cli/commands.h"
#include "cli/session.h"
#include "solver/solver.h"

enum { LEAST_NAME_WIDTH = 16 };

/* Nobody should wait long for what they may not have come for. */
enum { EXTRA_STEPS = 100000000 };

struct explanation {
    struct query query;
    struct value values[MAX_QUERY_ANSWERS];
    struct memo_view memo;
    struct page page;
    size_t name_width;
    bool lacks_answer;
};

static void add_title(struct buffer *out, const struct query *query)
{
    buffer_add_string(out, query->puzzle->name);
    size_t line_start = 0;
    for (int i = 0; i < query->puzzle->parameter_count; i++) {
        const struct parameter *parameter = &query->puzzle->parameters[i];
        const bool is_idle_default =
            parameter->by_default.is_given && !parameter_serves(parameter, query->wanted);
        if (!query_has(query, i) || is_idle_default)
            continue;
        const size_t value_room = MAX(MAX_DIGITS, query_text(query, i).size);
        const size_t room = strlen(" =") + strlen(parameter->name) + value_room;
        if (out->size - line_start + room > PAGE_WIDTH) {
            buffer_add_string(out, "\n ");
            line_start = out->size - 1;
        }
        buffer_format(out, " %s=", parameter->name);
        if (parameter->kind->is_text)
            buffer_add_excerpt(out, text_trim(query_text(query, i)));
        else
            buffer_add_whole(out, query_whole(query, i));
    }
    buffer_add_byte(out, '\n');
}

/* Takes a line's worth off a longer text: up to a space, if there is one. */
static struct text take_fold(struct text *text, size_t width)
{
    size_t space = width;
    while (space > 0 && text->bytes[space] != ' ')
        space--;
    const struct text line = text_before(*text, space > 0 ? space : width);
    *text = text_from(*text, space > 0 ? space + 1 : width);
    return line;
}

static size_t value_width_of(const struct explanation *explanation)
{
    return PAGE_WIDTH - explanation->name_width - 3;
}

static void add_folded(struct explanation *explanation, struct text text)
{
    struct buffer *out = &explanation->page.text;
    while (text.size > value_width_of(explanation)) {
        const struct text line = take_fold(&text, value_width_of(explanation));
        buffer_format(out, "%.*s\n  %*s", TEXT_FORMAT(line), (int)explanation->name_width, "");
    }
    buffer_format(out, "%.*s\n", TEXT_FORMAT(text));
}

/* A decimal is folded, since each digit was asked for. A long fraction is only described. */
static void add_value(struct explanation *explanation, const char *name, const struct value *value)
{
    struct printer printer = printer_of(explanation->query.options.precision);
    value_print(&printer, value);
    if (value->kind->shape == SHAPE_FRACTION && printer.bytes.size > value_width_of(explanation))
        buffer_format(&explanation->page.text, "(%zu characters: solve --answers %s has them)\n",
                      printer.bytes.size, name);
    else
        add_folded(explanation, buffer_text(&printer.bytes));
    buffer_clear(&printer.bytes);
}

/* Fails if an argument is at fault. An answer that is only too dear shows its reason. */
static bool add_answer(struct explanation *explanation, int index, bool is_extra,
                       struct error *error)
{
    struct query query = explanation->query;
    struct query_options options = query.options;
    if (is_extra)
        options.max_steps = explanation->page.extra_steps;
    query_change(&query, BIT(index), options);
    struct refusal refusal;
    const bool is_answered = query_answer(&query, explanation->values, &refusal);
    if (!is_answered && refusal.parameter != NOT_FOUND)
        return fail(error, "%s: %s", query.puzzle->parameters[refusal.parameter].name,
                    refusal.reason);

    struct buffer *out = &explanation->page.text;
    const char *name = puzzle_answer(query.puzzle, index)->name;
    buffer_format(out, "  %-*s", (int)explanation->name_width, name);
    if (is_answered)
        add_value(explanation, name, &explanation->values[index]);
    else
        add_folded(explanation, text_of(refusal.reason));
    if (!is_answered && !is_extra)
        explanation->lacks_answer = true;
    return true;
}

static bool has_all_for(const struct query *query, int answer)
{
    const unsigned choices = query->puzzle->answers[answer].needs_one_of;
    bool has_choice = choices == 0;
    FOR_EACH_BIT(parameter, choices)
        if (query_has(query, parameter))
            has_choice = true;
    return has_choice && query_find_missing(query, BIT(answer)) == NOT_FOUND;
}

/* A list is left out, since it is drawn below the answers. */
static unsigned choose_answers(const struct query *query)
{
    unsigned chosen = 0;
    for (int i = 0; i < query->puzzle->answer_count; i++)
        if (query->puzzle->answers[i].kind->shape != SHAPE_LIST && has_all_for(query, i))
            chosen |= BIT(i);
    return chosen;
}

static void lay_out(struct explanation *explanation)
{
    const struct query *query = &explanation->query;
    explanation->name_width = LEAST_NAME_WIDTH;
    FOR_EACH_BIT(index, query->wanted) {
        const size_t width = strlen(query->puzzle->answers[index].name) + 2;
        explanation->name_width = MAX(explanation->name_width, width);
    }
    explanation->page.has_decimals = query->options.precision.fixed;
    explanation->page.decimals = MIN(query->options.precision.places, PAGE_MAX_DECIMALS);
}

static bool explain(struct explanation *explanation, const struct settings *settings,
                    struct error *error)
{
    const struct puzzle *puzzle = settings->queries.puzzle;
    if (settings->queries.puzzle_count > 1)
        return fail(error, "explain takes one puzzle, not %s", puzzle->name);
    struct query *query = &explanation->query;
    query_init(query, settings_options(&settings->queries, &explanation->memo));
    query_begin(query, puzzle, 0);
    for (int i = 0; i < puzzle->parameter_count; i++)
        query_set(query, i, settings->queries.puzzles->parameters[i].by_default);
    query_change(query, choose_answers(query), query->options);
    if (query->wanted == 0)
        return fail(error, "%s needs %s=VALUE", puzzle->name,
                    puzzle->parameters[query_find_missing(query, BIT(0))].name);
    lay_out(explanation);
    add_title(&explanation->page.text, query);
    FOR_EACH_BIT(index, query->wanted) {
        const bool is_alone = query->wanted == BIT(index);
        const bool is_extra = puzzle->answers[index].is_extra && !is_alone;
        if (!add_answer(explanation, index, is_extra, error))
            return false;
    }
    query_explain(query, &explanation->page);
    return true;
}

static enum exit_status print_explanation(const struct settings *settings, struct memo *memo,
                                          const struct options *options)
{
    const bool has_max_steps = node_find(&options->task, "max_steps") != NULL;
    struct explanation explanation = {
        .memo.memo = memo,
        .page.unicode = options->unicode,
        .page.extra_steps = has_max_steps ? settings->queries.max_steps : EXTRA_STEPS,
    };
    struct error error;
    enum exit_status status;
    if (explain(&explanation, settings, &error))
        status = console_print(&explanation.page.text);
    else
        status = console_refuse(&error);
    if (status == EXIT_ALL_ANSWERED && explanation.lacks_answer)
        status = EXIT_BAD_ROWS;

    buffer_clear(&explanation.page.text);
    for (int i = 0; i < MAX_QUERY_ANSWERS; i++)
        value_clear(&explanation.values[i]);
    memo_view_clear(&explanation.memo);
    return status;
}

enum exit_status command_explain(struct options *options)
{
    struct error error;
    options_set(options, "puzzle", options->operands.items[0]);
    for (size_t i = 1; i < options->operands.count; i++)
        if (!options_add_entry(options, "defaults", options->operands.items[i], &error))
            return console_refuse(&error);
    struct job job;
    if (!session_load_flags(options, &job))
        return EXIT_INVALID;

    struct runtime runtime = {0};
    session_configure(&runtime, options, &job);
    const enum exit_status status = print_explanation(&job.tasks->settings, runtime.memo, options);
    memo_destroy(runtime.memo);
    job_clear(&job);
    return status;
}
