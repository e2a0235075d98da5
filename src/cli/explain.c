/* explain: one query, for a person. Its arguments are read as the defaults of a task with no rows.
 */
#include <inttypes.h>

#include "cli/commands.h"
#include "table/arguments.h"

enum { NAME_WIDTH = 16, VALUE_WIDTH = PAGE_WIDTH - NAME_WIDTH - 3 };

struct explanation {
    const struct puzzle *puzzle;
    struct topic *topic;
    struct query query;
    struct page page;
    bool refused;
};

static bool read_task(struct options *options, struct task *task, struct error *error)
{
    options_set(options, "puzzle", options->operands.items[0]);
    options_set(options, "input", "-");
    options_set(options, "output", "-");
    for (size_t i = 1; i < options->operands.count; i++)
        if (!options_add_entry(options, "defaults", options->operands.items[i], error))
            return false;
    const struct node map = {NODE_MAP, .items = options->task.items, .count = options->task.count};
    if (!task_read(task, &map, &options->pool, error))
        return false;
    if (!task->puzzle)
        return fail(error, "explain takes one puzzle, not mixed");
    for (int i = 0; task->puzzle->parameters[i].name; i++)
        if (topic_needs(task->request.topics, i))
            return fail(error, "%s needs %s=VALUE", task->puzzle->name,
                        task->puzzle->parameters[i].name);
    return true;
}

static void add_title(struct explanation *explanation)
{
    struct buffer *out = &explanation->page.text;
    buffer_add_string(out, explanation->puzzle->name);
    size_t line_start = 0;
    for (int i = 0; explanation->puzzle->parameters[i].name; i++) {
        const char *name = explanation->puzzle->parameters[i].name;
        const uint64_t argument = explanation->query.arguments[i];
        if (argument == NO_ARGUMENT)
            continue;
        if (out->size - line_start + strlen(name) + MAX_DIGITS + 2 > PAGE_WIDTH) {
            buffer_add_string(out, "\n ");
            line_start = out->size - 1;
        }
        buffer_format(out, " %s=%" PRIu64, name, argument);
    }
    buffer_add_byte(out, '\n');
}

/* A decimal is folded, since each digit was asked for. A long fraction is only described. */
static void add_value(struct buffer *out, struct text value, bool fold)
{
    if (value.size > VALUE_WIDTH && !fold) {
        buffer_format(out, "(%zu characters: solve --answers fraction has them)\n", value.size);
        return;
    }
    while (value.size > VALUE_WIDTH) {
        size_t cut = VALUE_WIDTH;
        while (cut > 0 && value.bytes[cut] != ' ')
            cut--;
        buffer_format(out, "%.*s\n  %*s", (int)(cut > 0 ? cut : VALUE_WIDTH), value.bytes,
                      NAME_WIDTH, "");
        value = text_from(value, cut > 0 ? cut + 1 : VALUE_WIDTH);
    }
    buffer_format(out, "%.*s\n", TEXT_FORMAT(value));
}

static bool has_arguments_for(const struct explanation *explanation, int answer)
{
    const struct parameter *parameters = explanation->puzzle->parameters;
    for (int i = 0; parameters[i].name; i++)
        if (parameters[i].only_for & ANSWER_BIT(answer) &&
            explanation->query.arguments[i] == NO_ARGUMENT)
            return false;
    return true;
}

/* Fails if an argument is out of range. An answer that is only too dear shows its reason. */
static bool add_answer(struct explanation *explanation, int index, struct error *error)
{
    const struct puzzle *puzzle = explanation->puzzle;
    const bool is_fraction = puzzle->answers[index].kind == ANSWER_FRACTION;
    struct query *query = &explanation->query;
    struct solution solution = {0};
    struct buffer value = {0};
    query->wanted = ANSWER_BIT(index);
    const bool solved = puzzle->solve(query, &solution);
    if (solved)
        solution_write(&value, &solution, puzzle, index, query->precision);
    else
        refusal_describe(&value, &solution.refusal, query);
    explanation->refused |= !solved && !is_fraction;

    buffer_format(&explanation->page.text, "  %-*s", NAME_WIDTH, puzzle->answers[index].name);
    add_value(&explanation->page.text, buffer_text(&value), !solved || !is_fraction);
    const int culprit = solved ? NOT_FOUND : solution.refusal.parameter;
    const bool valid =
        culprit == NOT_FOUND ||
        fail(error, "%s: %s", puzzle->parameters[culprit].name, buffer_string(&value));
    buffer_clear(&value);
    solution_clear(&solution);
    return valid;
}

static bool explain(struct explanation *explanation, struct error *error)
{
    const struct puzzle *puzzle = explanation->puzzle;
    for (int i = 0; puzzle->parameters[i].name; i++)
        explanation->query.arguments[i] = topic_fallback(explanation->topic, i);
    add_title(explanation);
    for (int i = 0; puzzle->answers[i].name; i++)
        if (has_arguments_for(explanation, i) && !add_answer(explanation, i, error))
            return false;
    if (puzzle->explain)
        puzzle->explain(&explanation->query, &explanation->page);
    return true;
}

enum exit_status command_explain(struct options *options)
{
    struct task task;
    struct error error;
    if (!read_task(options, &task, &error)) {
        console_say_error(NULL, &error);
        return EXIT_INVALID;
    }
    const uint64_t limit = options->has_memo_limit ? options->memo_limit : DEFAULT_MEMO_LIMIT;
    struct memo_view memo = {.memo = options->no_memo ? NULL : memo_create(limit)};
    struct explanation explanation = {
        .puzzle = task.puzzle,
        .topic = task.request.topics,
        .query = {.precision = task.precision, .max_steps = task.max_steps, .memo = &memo},
        .page = {.unicode = options->unicode},
    };
    const bool valid = explain(&explanation, &error);
    memo_view_clear(&memo);
    memo_destroy(memo.memo);
    if (!valid) {
        buffer_clear(&explanation.page.text);
        console_say_error(NULL, &error);
        return EXIT_INVALID;
    }
    const enum exit_status status = console_print(&explanation.page.text);
    return status == EXIT_ALL_ANSWERED && explanation.refused ? EXIT_BAD_ROWS : status;
}
